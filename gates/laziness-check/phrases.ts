/**
 * A pattern, behind fragments of which a match must hold one. V8 compiles a pattern on first use in every process, at
 * up to milliseconds each, and the fragments spare that for nearly every comment.
 */
export type Phrase = [fragments: string, pattern: RegExp];

const fragmentLists = new Map<string, string[]>();

export function mayHold(text: string, [fragments]: Phrase): boolean {
  if (!fragmentLists.has(fragments)) fragmentLists.set(fragments, fragments.split('|'));
  return fragmentLists.get(fragments)!.some((fragment) => text.includes(fragment));
}

export function firstMatch(text: string, phrases: readonly Phrase[]): RegExpExecArray | undefined {
  for (const phrase of phrases) {
    const match = mayHold(text, phrase) && phrase[1].exec(text);
    if (match) return match;
  }
  return undefined;
}

/** Alternatives, written with spaces around each `|` for the reader. */
export const any = (words: string): string => `(?:${words.replace(/\s+\| /g, '|')})`;

/** A word that ends in `+` stands for its plural too. */
export const wordSet = (words: string): Set<string> =>
  new Set(
    words.split(/\s+/).flatMap((word) => (word.endsWith('+') ? [word.slice(0, -1), `${word.slice(0, -1)}s`] : [word])),
  );

export const wordsIn = (text: string): string[] => text.match(/[\w']+/g) ?? [];

export const holdsAny = (text: string, set: Set<string>): boolean => wordsIn(text).some((word) => set.has(word));
