import type { Span } from '../gate';

/**
 * How a secret gives itself away.
 *
 * - `token` and `private-key`: by its own format.
 * - `password`: by its place in a connection string.
 * - `assigned`: by the name that it is given, or the flag that it follows.
 * - `prose`: like `assigned`, in a place where an ordinary word may stand too.
 */
export type SecretKind = 'token' | 'private-key' | 'password' | 'assigned' | 'prose';

/** The span is that of the value alone, without a provider's prefix. */
export interface Secret extends Span {
  kind: SecretKind;
  /** For messages, as in "a Stripe key". */
  title: string;
}

/** In the pattern, the last group that takes part is the value, and ends the match. */
export type Shape = [kind: SecretKind, title: string, pattern: RegExp];

export function* secretsOfShape(text: string, [kind, title, pattern]: Shape): Generator<Secret> {
  for (const match of text.matchAll(pattern)) {
    const end = match.index + match[0].length;
    yield { kind, title, start: end - match.findLast((group) => group !== undefined)!.length, end };
  }
}
