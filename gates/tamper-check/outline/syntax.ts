import type { Span } from '../../../core/gate';

/** What an assertion demands, in any library: `toBe` of `total` and `3`. The operands are source text. */
export interface Demand {
  check: string;
  operands: string[];
  negated?: boolean;
}

export interface Mark extends Span {
  kind: 'skip' | 'focus';
  /** The test still runs under some condition. */
  hedged?: boolean;
  /** It records a known bug or a test yet to be written, which in a new test takes nothing away. */
  foretells?: boolean;
}

export interface Declaration extends Span {
  kind: 'test' | 'suite' | 'helper';
  name: string;
}

/** What one language's reader finds in a test file. The spans tell what belongs to what. */
export class Syntax {
  declarations: Declaration[] = [];
  marks: Mark[] = [];
  assertions: (Span & { demands: Demand[] })[] = [];
  /** Code that runs only under a condition. */
  branches: Span[] = [];
  /** Code whose failure nobody would see: it never runs, or its errors are caught and dropped. */
  muffled: Span[] = [];
  comments: Span[] = [];
}

/** Functions that assert something, going by their names. */
export const ASSERTING_NAME = /^_?(?:assert|expect|check|verify|validate|ensure|must|should)(?:[A-Z_]|$)/;
