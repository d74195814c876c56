// The wording that the terminal and the page share.
import { HOSTS } from '../../core/hosts';
import type { CheckSummary, OpenItem, SessionReport, TimelineEvent, TurnSummary } from '../../core/session-report';
import { plural } from '../../core/text';

export const OPEN_LABELS: Record<OpenItem['kind'], string> = {
  'lost-work': 'lost work',
  finding: 'unresolved',
  'denied-call': 'denied',
  unchecked: 'unchecked',
  note: 'note',
};

export const RESULTS: Record<CheckSummary['result'], string> = {
  passed: 'passed',
  failed: 'failed',
  empty: 'ran no tests',
  unknown: 'result unknown',
};

export const ENDINGS: Record<TurnSummary['ending'], string> = {
  clean: 'clean',
  open: 'left open',
  unjudged: 'not judged',
};

export const NO_EVIDENCE = 'No such command ran.';

export const sinceOf = ({ changedSince }: CheckSummary): string =>
  changedSince ? `${changedSince} changed since` : 'nothing changed since';

export const clockOf = (time: string): string => time.slice(11, 16);

const EVENT_NOUNS: Record<TimelineEvent['kind'], string> = {
  denied: 'denial',
  asked: 'question',
  approved: 'approval',
  held: 'hold',
  told: 'notice',
  checkpoint: 'checkpoint',
};

/** Such as "1 denial, 2 checkpoints". */
export const countsOf = (events: readonly TimelineEvent[]): string =>
  Object.entries(EVENT_NOUNS)
    .map(([kind, noun]) => [events.filter((event) => event.kind === kind).length, noun] as const)
    .flatMap(([count, noun]) => (count > 0 ? [plural(count, noun)] : []))
    .join(', ');

export function aboutOf({ host, session, guard, timeline }: SessionReport): string {
  const hostName = HOSTS[host].name;
  const span = guard && `${guard.first.slice(0, 10)} ${clockOf(guard.first)} to ${clockOf(guard.last)} UTC`;
  const judged = guard && `${plural(guard.calls, 'call')} judged`;
  return [`${hostName} session ${session}`, span, plural(timeline.length, 'turn'), judged].filter(Boolean).join(' · ');
}
