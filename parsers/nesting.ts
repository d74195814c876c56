// Parsers recurse, and a native one takes the process down with it, so depth is measured first.
import { Uncheckable } from '../core/errors';
import { LIMITS } from '../core/limits';

/** oxc overflows its stack near 3,400 levels of its costliest construct. */
const MOST_NATIVE_LEVELS = 2500;

const [OPENS, CLOSES, SEPARATES, CHAINS, LINE_FEED, SPACE, LETTER] = [1, 2, 3, 4, 5, 6, 7];
const ROLES = new Uint8Array(128).fill(LETTER, 48, 123);
for (const [role, characters] of ['([{', ')]}', ',;', '!~+-*/%&|^?:=<>.`@', '\n', ' \t\r'].entries()) {
  for (const character of characters) ROLES[character.charCodeAt(0)] = role + 1;
}

/**
 * Throws past the limit on brackets. Otherwise it estimates how deep the syntax tree can be, since a long chain such
 * as `a + b + …` or `if … else if …` nests too. Strings and comments count, which errs on the safe side.
 */
function estimateDepth(text: string): number {
  const outerChains: number[] = [];
  let [outer, chain, deepest, previous] = [0, 0, 0, 0];
  let [endsStatement, separated] = [false, false];
  for (let index = 0; index < text.length; index++) {
    const role = ROLES[text.charCodeAt(index) & 127]!;
    if (role === LETTER) {
      if (endsStatement && !text.startsWith('else', index)) chain = 0;
      else if (previous !== LETTER) chain++;
      endsStatement = false;
    } else if (role === OPENS) {
      if (endsStatement) chain = 0;
      if (outerChains.push(chain) > LIMITS.bracketNesting)
        throw new Uncheckable('its brackets nest more than 1,000 deep');
      outer += chain + 1;
      chain = 0;
      endsStatement = false;
    } else if (role === CLOSES) {
      chain = outerChains.pop() ?? -1;
      outer -= ++chain;
    } else if (role === CHAINS) {
      // After a separator, `-1` or `/* …` starts anew. After a line break, `.then` or `+ b` goes on.
      chain = separated ? 1 : chain + 1;
      endsStatement = false;
    } else if (role === SEPARATES || (role === LINE_FEED && previous !== CHAINS)) endsStatement = true;
    if (outer + chain > deepest) deepest = outer + chain;
    if (role !== SPACE && role !== LINE_FEED) separated = role === SEPARATES;
    previous = role;
  }
  return deepest;
}

export function refuseDeepNesting(text: string): void {
  if (text.length > LIMITS.bracketNesting) estimateDepth(text);
}

/** Refuses deep brackets too. */
export const isSafeForNativeParser = (text: string): boolean =>
  text.length <= LIMITS.bracketNesting || estimateDepth(text) <= MOST_NATIVE_LEVELS;
