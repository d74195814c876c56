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
