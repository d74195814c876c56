/** What a text must hold for a pattern to match in it: a literal, all of some screens, or any of them. */
export type Screen = string | { all: Screen[] } | { any: Screen[] };

export type TextTest = (text: string) => boolean;

/** Every text holds the empty literal. */
export const OPEN: Screen = '';

const SEARCHES_BEFORE_COMPILING = 60;
const MANY_LITERALS = 4;

const escaped = (literal: string): string => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** One expression is quicker than many searches, but only a long scan earns back its compiling. */
function holdsAnyOf(literals: string[]): TextTest {
  let searches = 0;
  let expression: RegExp | undefined;
  return (text) => {
    if (literals.length >= MANY_LITERALS && ++searches > SEARCHES_BEFORE_COMPILING)
      return (expression ??= new RegExp(literals.map(escaped).join('|'))).test(text);
    for (let index = 0; index < literals.length; index++) if (text.includes(literals[index]!)) return true;
    return false;
  };
}

export function testerOf(screen: Screen): TextTest {
  if (typeof screen === 'string') return (text) => text.includes(screen);
  if ('all' in screen) {
    // Most texts fail the first part, so the later ones are seldom made.
    const testers: TextTest[] = [];
    return (text) => screen.all.every((part, index) => (testers[index] ??= testerOf(part))(text));
  }
  const holdsLiteral = holdsAnyOf(screen.any.filter((part) => typeof part === 'string'));
  const others = screen.any.filter((part) => typeof part !== 'string').map(testerOf);
  return others.length === 0 ? holdsLiteral : (text) => holdsLiteral(text) || others.some((passes) => passes(text));
}

/** The screen with each literal cut down to its longest word, in lower case. */
export function wordsOnly(screen: Screen): Screen {
  if (typeof screen === 'string') {
    const words = screen.split(/[^a-z\d]+/i);
    return words.reduce((longest, word) => (word.length > longest.length ? word : longest)).toLowerCase();
  }
  return 'all' in screen ? { all: screen.all.map(wordsOnly) } : { any: [...new Set(screen.any.map(wordsOnly))] };
}
