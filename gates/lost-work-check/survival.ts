// How much of the user's text is left in another. Layout and punctuation do not count, so a formatter loses nothing.

/** Below this share, what is left is chance: an import, or a closing line. */
const SHARE_THAT_SURVIVES = 0.1;
const MOST_LINES_MATCHED_LOOSELY = 30;
/** They stand in most lines of code, and so tell no line from another. */
const KEYWORDS = new Set(
  'export const let var function return import from def self this public static void'.split(' '),
);

const wordsOf = (line: string): string[] => line.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The lines that hold a word, each as its words. */
export const linesOf = (text: string | undefined): string[] =>
  (text ?? '')
    .split('\n')
    .map((line) => wordsOf(line).join(' '))
    .filter(Boolean);

export function linesAdded(text: string | undefined, base: string | undefined): string[] {
  const known = new Set(linesOf(base));
  return linesOf(text).filter((line) => !known.has(line));
}

/** Whether most of a line's own letters are in one of `others`, as after a rename or a changed value. */
function isReworded(line: string, others: Set<string>[]): boolean {
  const words = line.split(' ').filter((word) => !KEYWORDS.has(word));
  const lettersIn = (other: Set<string>): number => words.filter((word) => other.has(word)).join('').length;
  return others.some((other) => lettersIn(other) * 2 > words.join('').length);
}

export function survivesIn(lines: string[], others: string[]): boolean {
  const exact = new Set(others);
  const enough = Math.floor(lines.length * SHARE_THAT_SURVIVES) + 1;
  if (lines.filter((line) => exact.has(line)).length >= enough) return true;
  if (lines.length > MOST_LINES_MATCHED_LOOSELY) return false;
  const [flowed, wordSets] = [` ${others.join(' ')} `, others.map((other) => new Set(other.split(' ')))];
  return lines.filter((line) => flowed.includes(` ${line} `) || isReworded(line, wordSets)).length >= enough;
}

/** A stricter test, for other files: among many, a few lines always match. */
export const mostlyIn = (lines: string[], others: ReadonlySet<string>): boolean =>
  lines.filter((line) => others.has(line)).length * 2 > lines.length;
