import { maskSecrets } from '../../core/secrets';
import { printable, shorten } from '../../core/text';
import { oneOf, screened } from '../../parsers/phrases';

const ROOM = 1700;
const MOST_LINES = 40;
const MOST_EARLIER_LINES = 6;
const LONGEST_LINE = 200;

/** What package managers add to every failure, and stack frames outside the project. */
const NOISE = screened({
  id: 'verify output: noise',
  pattern: oneOf([
    /^\s*$/,
    /^npm (?:ERR!|error|notice) (?:$|code|errno|path|location|command|workspace|A complete log|Lifecycle|New |Changelog|To update)/,
    /^info Visit /,
    /^\s+at .*(?:node_modules|node:internal)/,
  ]),
});
const FAILURE = screened({
  id: 'verify output: failure',
  pattern: oneOf([
    /\bFAIL(?:ED)?\b/,
    /^\s{0,20}(?:not ok|[✗✕×✖●]) /,
    /\berror(?: TS\d+|\[E\d+\])?:/,
    /\bAssertionError\b/,
    /\bpanicked at\b/,
  ]),
});

/** The last lines of a command's output. Where a long report follows the failures, those are kept too. */
export function usefulEnd(output: string): string {
  const lines = output
    .split('\n')
    // A progress bar redraws its line, and only the last drawing shows.
    .map((line) => printable(line.trimEnd().split('\r').at(-1)!.slice(0, 1000)))
    .filter((line) => !NOISE.test(line));
  const lastOf = (some: string[], most: number, room: number): string[] => {
    let used = 0;
    const shown = maskSecrets(some.slice(-most).join('\n'))
      .split('\n')
      .map((line) => shorten(line, LONGEST_LINE));
    return shown
      .reverse()
      .filter((line) => (used += line.length + 1) <= room)
      .reverse();
  };
  const end = lastOf(lines, MOST_LINES, ROOM * 0.75);
  const skipped = lines.slice(0, -end.length);
  if (skipped.length === 0) return end.join('\n');
  const failures = lastOf(
    skipped.filter((line) => FAILURE.test(line)),
    MOST_EARLIER_LINES,
    ROOM * 0.25,
  );
  return [...failures, '…', ...end].join('\n').trim();
}
