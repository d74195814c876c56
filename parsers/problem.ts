import type { Span } from '../core/gate';

export interface SyntaxProblem {
  message: string;
  span: Span;
}

export const problemAt = (message: string, start: number, length = 1): SyntaxProblem => ({
  message,
  span: { start, end: start + length },
});
