/**
 * A pattern, behind fragments of which a match must hold one. V8 compiles a pattern on first use in every process, at
 * up to milliseconds each, and the fragments spare that for nearly every comment.
 */
export type Phrase = [fragments: string, pattern: RegExp];

const SEARCHES_BEFORE_COMPILING = 60;

type Finder = (text: string) => boolean;

/** One pattern is quicker than many searches, but only a long scan earns back its compiling. */
function compilingLater(search: Finder, source: () => string): Finder {
  let searches = 0;
  let pattern: RegExp | undefined;
  return (text) =>
    ++searches <= SEARCHES_BEFORE_COMPILING ? search(text) : (pattern ??= new RegExp(source())).test(text);
}

/** Tells whether a text holds any of the fragments. */
export function finderOf(fragments: string): Finder {
  const list = fragments.split('|');
  return compilingLater(
    (text) => list.some((fragment) => text.includes(fragment)),
    () => fragments.replace(/[\\^$.*+?()[\]{}]/g, '\\$&'),
  );
}

/** Tells whether a text holds any of the words, whole. */
export const wordFinderOf = (words: Set<string>): Finder =>
  compilingLater(
    (text) => holdsAny(text, words),
    () => `(?<![\\w'])(?:${[...words].join('|')})(?![\\w'])`,
  );

const finders = new Map<string, Finder>();

export function mayHold(text: string, phrase: Phrase): boolean {
  let holds = finders.get(phrase[0]);
  if (!holds) finders.set(phrase[0], (holds = finderOf(phrase[0])));
  return holds(text);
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

let lastText = '';
let lastWords: readonly string[] = [];

/** One text is asked about many times in a row. */
export function wordsIn(text: string): readonly string[] {
  if (text !== lastText) {
    lastText = text;
    lastWords = text.match(/[\w']+/g) ?? [];
  }
  return lastWords;
}

export const holdsAny = (text: string, set: Set<string>): boolean => wordsIn(text).some((word) => set.has(word));
