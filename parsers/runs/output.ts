import { printable } from '../../core/text';
import { oneOf, type Pattern, screened } from '../phrases';
import type { Check } from './model';
import { COVERAGE_FAILED, LINE_FAILED, type Sign, SIGNS } from './signs';

/** The last line of each sort that the output holds about one check. */
export interface Shown {
  failed?: string;
  failing?: string;
  passed?: string;
  empty?: string;
  count?: number;
  /** The first lines that name what failed. */
  failures?: string[];
}

export interface Reading {
  checks: Map<Check, Shown>;
  lineFailed?: string;
  coverageFailed: boolean;
  /** The commands that task runners say they start. */
  echoed: string[];
}

const LONGEST_LINE = 300;
const MOST_FAILURES = 50;
const MOST_ECHOES = 20;
const NAMES_FAILURE = screened({
  id: 'output: names a failure',
  pattern: oneOf([/^(?:(?:--- )?FAIL(?:ED)?|ERROR):?\s+[^\s(]/, /^● /, /^not ok /, /\S (?:FAILED|ERROR)\b/]),
});
// Task runners, monorepo tools and maven put a label before each line.
const PREFIX =
  /^(?:\[(?!\S+ [\da-f]{7})[\w:. -]{1,40}\] |[@\w/.-]{1,60}[: ](?:test|lint|build|typecheck)[\w:-]{0,30}: )/;
const ECHO = /^[>$] (?!\S+@\S+ |Task )(.+)/;

function note(line: string, signs: Sign[], checks: Reading['checks']): void {
  let isCounted = false;
  for (const { check, sort, pattern } of signs) {
    // A line may fail two checks, but its passes count once.
    const match: RegExpExecArray | null = sort === 'passed' && isCounted ? null : pattern.exec(line);
    if (!match) continue;
    const shown = checks.get(check) ?? {};
    checks.set(check, shown);
    shown[sort] = line;
    isCounted ||= sort === 'passed';
    const count = sort === 'passed' ? match.slice(1).find(Boolean) : undefined;
    if (count) shown.count = (shown.count ?? 0) + Number(count);
    if (check === 'test' && NAMES_FAILURE.test(line) && (shown.failures ??= []).length < MOST_FAILURES)
      shown.failures.push(line);
  }
}

const linesOf = (output: string): string[] =>
  output
    .split(/[\r\n]+/)
    .map((raw) => printable(raw.slice(0, LONGEST_LINE)).trim().replace(PREFIX, '').trimStart())
    .filter(Boolean);

/** What a command's output says about each kind of check. */
export function readOutput(output: string): Reading {
  const lines = linesOf(output);
  const whole = lines.join('\n');
  const signs = SIGNS.filter(({ pattern }) => pattern.mayMatch(whole));
  const firstLineOf = (pattern: Pattern): string | undefined =>
    pattern.mayMatch(whole) ? lines.find((line) => pattern.test(line)) : undefined;
  const checks: Reading['checks'] = new Map();
  for (const line of lines) note(line, signs, checks);
  return {
    checks,
    lineFailed: firstLineOf(LINE_FAILED),
    coverageFailed: firstLineOf(COVERAGE_FAILED) !== undefined,
    echoed: lines.flatMap((line) => ECHO.exec(line)?.[1] ?? []).slice(0, MOST_ECHOES),
  };
}
