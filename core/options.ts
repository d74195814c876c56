// What the command line and the API both accept. The package's type declarations are made from this and `result.ts`.
import type { Severity } from './result';

export const FORMATS = ['human', 'json', 'claude', 'sarif', 'github', 'gitlab', 'junit'] as const;
export type Format = (typeof FORMATS)[number];

export interface CheckOptions {
  /** Files, folders or globs. The default is the current folder, or with `staged` and `since` the whole change. */
  paths?: readonly string[];
  /** What relative paths start from, and where the project is looked for. */
  cwd?: string;
  /** Names of the gates to run. The default is all that are switched on. */
  gates?: readonly string[];
  /** Judge only what the index adds to HEAD. */
  staged?: boolean;
  /** Judge only what the index adds to the merge base with this ref. */
  since?: string;
  /** False also reports what the baseline accepts. */
  baseline?: boolean;
  onProgress?(done: number, total: number): void;
}

export interface Presentation {
  /** For `human`. The default is none. */
  colour?: boolean;
  /** For `junit`: the lowest severity that is a failure. The default is `auto_fix`. */
  failOn?: Severity;
}
