import { Uncheckable } from '../../core/errors';

const MOST_WORDS = 10_000;
const MOST_CHARACTERS = 4_000_000;
const LONGEST_RANGE = 10_000_000;
/** One number is as harmful as the next, so the start of a long range speaks for all of it. */
const RANGE_SAMPLE = 26;

const exploded = (): Error => new Uncheckable('its braces expand to too many words');

function rangeOf(body: string): string[] | undefined {
  const [, from, to] = /^(-?\d{1,18}|[a-z])\.\.(-?\d{1,18}|[a-z])(?:\.\.-?\d{1,9})?$/i.exec(body) ?? [];
  if (!from || !to || /\d/.test(from) !== /\d/.test(to)) return undefined;
  const isNumeric = /\d/.test(from);
  const [first, last] = [from, to].map((end) => (isNumeric ? Number(end) : end.charCodeAt(0))) as [number, number];
  if (Math.abs(last - first) > LONGEST_RANGE) throw exploded();
  return Array.from({ length: Math.min(RANGE_SAMPLE, Math.abs(last - first) + 1) }, (_, index) => {
    const value = first + Math.sign(last - first) * index;
    return isNumeric ? String(value).padStart(from.startsWith('0') ? from.length : 0, '0') : String.fromCharCode(value);
  });
}

/** Every head with every tail. */
export function product(heads: readonly string[], tails: readonly string[]): string[] {
  const size = (words: readonly string[]): number => words.reduce((sum, word) => sum + word.length, 0);
  const count = heads.length * tails.length;
  if (count > MOST_WORDS || (count > 1 && size(heads) * tails.length + size(tails) * heads.length > MOST_CHARACTERS))
    throw exploded();
  return heads.flatMap((head) => tails.map((tail) => head + tail));
}

/** Expands source text such as `{a,b{1..3}}`. Quotes and expansions stay in the words as they were written. */
export function expandBraces(source: string): string[] {
  const open: { before: string[]; choices: string[] }[] = [];
  let words = [''];
  const tokens = source.match(/\\[^]|'[^']*'?|"[^"]*"?|\$\{[^}]*\}?|[^\\'"{},$]+|[^]/g) ?? [];
  if (tokens.length > MOST_WORDS) throw exploded();
  for (const token of tokens) {
    const group = open.at(-1);
    if (token === '{') {
      open.push({ before: words, choices: [] });
      words = [''];
    } else if (token === ',' && group) {
      group.choices = product([''], group.choices.concat(words));
      words = [''];
    } else if (token === '}' && group) {
      open.pop();
      const alone = (): string[] => words.flatMap((word) => rangeOf(word) ?? `\\{${word}\\}`);
      words = product(group.before, group.choices.length > 0 ? group.choices.concat(words) : alone());
    } else words = product(words, [token]);
  }
  return words;
}
