// Puts one session's report together, from its history and its evidence.
import type { GuardedSession } from '../../core/decision';
import type { Evidence } from '../../core/evidence';
import type { HostId } from '../../core/hosts';
import { isOutsideProject, projectPath } from '../../core/paths';
import { compareText } from '../../core/result';
import type { ChangedFile, HistoryEntry, OpenItem, SessionReport } from '../../core/session-report';
import { plural } from '../../core/text';
import type { World } from '../../core/world';
import type { Checkpoint } from '../../workspace/checkpoints/model';
import { checksOf, claimsOf } from './evidence';
import { openItemsOf, type Recheck } from './open';
import { timelineOf, type Turn, turnsOf } from './turns';

export interface SessionRecord {
  session: string;
  host: HostId;
  history: HistoryEntry[];
  evidence: Evidence;
  world: World;
  /** Only of a session that the hooks really saw. */
  live?: { guarded: GuardedSession; checkpoints: Checkpoint[]; recheck: Recheck };
}

const NEEDS: [kind: OpenItem['kind'], words: (count: number) => string][] = [
  ['lost-work', () => 'lost work'],
  ['finding', (count) => plural(count, 'open finding')],
  ['denied-call', (count) => plural(count, 'denied call')],
  ['unchecked', (count) => `${count} unchecked`],
];

/** Each is a clause that says how the guard fell short. */
function gapsIn({ history, evidence }: SessionRecord): string[] {
  // What starts with a tag is the host's own, and reaches no hook.
  const typed = evidence.steps.filter((step) => step.kind === 'prompt' && !step.text.startsWith('<')).length;
  const missed = typed - history.filter(({ kind }) => kind === 'prompt').length;
  return [
    ...(missed > 0 ? [`it did not see ${plural(missed, 'prompt')}`] : []),
    ...(history.some(({ warnOnly }) => warnOnly) ? ['it was in warn mode, and stopped nothing'] : []),
  ];
}

function verdictOf(
  open: readonly OpenItem[],
  guard: SessionReport['guard'],
): Pick<SessionReport, 'verdict' | 'needsUser'> {
  const needs = NEEDS.flatMap(([kind, words]) => {
    const count = open.filter((item) => item.kind === kind).length;
    return count > 0 ? [words(count)] : [];
  });
  const gaps = guard?.gaps ?? [];
  const nothing = gaps.length > 0 ? 'Nothing open was found.' : 'Nothing needs you.';
  const first = needs.length > 0 ? `${guard ? 'Needs you' : 'Would have needed you'}: ${needs.join(', ')}.` : nothing;
  const second =
    gaps.length > 0 ? `The guard was not on throughout: ${gaps.join('; ')}.` : 'The guard was on throughout.';
  return { verdict: guard ? `${first} ${second}` : first, needsUser: needs.length + gaps.length > 0 };
}

function filesOf(turns: readonly Turn[], { evidence, world }: SessionRecord): ChangedFile[] {
  const changes = new Map<string, ChangedFile['change']>();
  for (const { path, change } of turns.flatMap(({ lastStop }) => lastStop?.files ?? [])) {
    const first = changes.get(path);
    changes.set(path, first === 'added' && change === 'changed' ? first : change);
  }
  // No stop lists an ignored file, or those of a turn that has not ended.
  for (const step of evidence.steps) {
    const path = step.kind === 'wrote' ? projectPath(world.root, step.path) : undefined;
    if (step.kind === 'wrote' && !changes.has(path!) && !isOutsideProject(path!)) {
      changes.set(path!, step.before === null ? 'added' : 'changed');
    }
  }
  return [...changes].sort(([a], [b]) => compareText(a, b)).map(([path, change]) => ({ path, change }));
}

export async function reportOf(record: SessionRecord): Promise<SessionReport> {
  const { session, host, history, evidence, world, live } = record;
  const turns = turnsOf(history);
  const open = await openItemsOf(turns, live?.recheck ?? (async (issue) => issue), live && world.now());
  const gaps = gapsIn(record);
  const { first, last, calls } = live?.guarded ?? {};
  const guard = live && { throughout: gaps.length === 0, gaps, first: first!, last: last!, calls: calls! };
  return {
    session,
    host,
    project: world.root,
    ...verdictOf(open, guard),
    guard,
    open,
    claims: claimsOf(turns, evidence, world),
    files: filesOf(turns, record),
    checks: checksOf(evidence, world),
    timeline: timelineOf(turns, live?.checkpoints ?? []),
  };
}
