import type { Severity } from './result';

/** One row of the decision log. */
export interface Decision {
  time: string;
  project: string;
  session: string;
  event: string;
  decision: 'deny' | 'ask' | 'block' | 'hold' | 'advise' | 'approved';
  /** The command or the path that was judged. */
  subject?: string;
  issues: { id: string; severity: Severity; file?: string; line?: number; message: string }[];
}

/** A session in which the hooks ran, whether or not they found anything. */
export interface GuardedSession {
  session: string;
  project: string;
  /** Its id in the registry of hosts. */
  host: string;
  transcript?: string;
  /** ISO 8601, in UTC. */
  first: string;
  last: string;
  /** How many tool calls, and how many ends of a turn, were judged. */
  calls: number;
  stops: number;
}
