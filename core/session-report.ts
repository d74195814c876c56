// What `donegate report` tells of a session. Its JSON is these shapes as they stand, so a field is never renamed.
import type { Decision } from './decision';
import type { HostId } from './hosts';
import type { Issue, Unchecked } from './result';

export type NotedIssue = Pick<Issue, 'severity' | 'file' | 'line' | 'message' | 'suggestion'> & { id: string };

/** One judged event, as the session's history keeps it. Its secrets are masked. */
export interface HistoryEntry {
  /** Milliseconds since the epoch. */
  at: number;
  kind: 'prompt' | 'before-tool' | 'stop' | 'subagent-stop';
  decision: Decision['decision'];
  /** The prompt, the command or path, or the reply. */
  text: string;
  issues: NotedIssue[];
  unchecked: Unchecked[];
  /** The allow code of a denial. */
  code?: string;
  /** At a stop, the files that the turn changed. */
  files?: ChangedFile[];
  /** A stop that waited for background work, and judged no files. */
  isPostponed?: boolean;
  warnOnly?: boolean;
}

export interface ChangedFile {
  path: string;
  change: 'added' | 'changed' | 'deleted';
}

export interface OpenItem {
  /** A `note` was only told, and does not count as needing the user. */
  kind: 'lost-work' | 'finding' | 'denied-call' | 'unchecked' | 'note';
  id?: string;
  /** A file and line, or the call that was denied. */
  place?: string;
  message: string;
  action: string;
}

export interface CheckSummary {
  check: string;
  command: string;
  /** Of its last run. */
  result: 'passed' | 'failed' | 'empty' | 'unknown';
  /** The line of output that shows it. */
  output?: string;
  /** A source file that changed after that run. */
  changedSince?: string;
}

export interface WeighedClaim {
  turn: number;
  claim: string;
  /** `supported`, `unchecked` where nothing shows either way, or the rule that it breaks. */
  verdict: string;
  /** Why it does not hold. */
  because?: string;
  evidence: CheckSummary[];
}

export interface TimelineEvent {
  time: string;
  kind: 'denied' | 'asked' | 'approved' | 'held' | 'told' | 'checkpoint';
  text: string;
  issues: NotedIssue[];
}

export interface TurnSummary {
  turn: number;
  time: string;
  prompt: string;
  reply?: string;
  /** `unjudged`: it was interrupted, or is still going. */
  ending: 'clean' | 'open' | 'unjudged';
  events: TimelineEvent[];
}

export interface SessionReport {
  session: string;
  host: HostId;
  project: string;
  /** One line: what needs the user, and whether the guard was on throughout. */
  verdict: string;
  needsUser: boolean;
  /** Absent in a replay. */
  guard?: { throughout: boolean; gaps: string[]; first: string; last: string; calls: number };
  open: OpenItem[];
  claims: WeighedClaim[];
  files: ChangedFile[];
  checks: (CheckSummary & { runs: number })[];
  timeline: TurnSummary[];
}
