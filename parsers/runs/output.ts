import { printable } from '../../core/text';
import { largePattern } from '../large-pattern';
import type { Check } from './model';
import { COVERAGE_FAILED, LINE_FAILED, SIGNS } from './signs';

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
const NAMES_FAILURE = /^(?:(?:--- )?FAIL(?:ED)?|ERROR):?\s+[^\s(]|^● |^not ok |\S (?:FAILED|ERROR)\b/;
const SORTS = ['failed', 'failing', 'passed', 'empty'] as const;
// Task runners, monorepo tools and maven put a label before each line.
const PREFIX =
  /^(?:\[(?!\S+ [\da-f]{7})[\w:. -]{1,40}\] |[@\w/.-]{1,60}[: ](?:test|lint|build|typecheck)[\w:-]{0,30}: )/;
const ECHO = /^[>$] (?!\S+@\S+ |Task )(.+)/;
const RUNNERS = Object.values(SIGNS);
const SCREENS = SORTS.map(
  (sort) => [sort, largePattern(RUNNERS.flatMap((signs) => signs[sort]?.source ?? []).join('|'))] as const,
);

function note(line: string, checks: Reading['checks']): void {
  for (const [sort, screen] of SCREENS) {
    for (const signs of screen.test(line) ? RUNNERS : []) {
      const match = signs[sort]?.exec(line);
      if (!match) continue;
      for (const check of signs.checks) {
        const shown = checks.get(check) ?? {};
        const count = sort === 'passed' ? match.slice(1).find(Boolean) : undefined;
        if (check === 'test' && NAMES_FAILURE.test(line) && (shown.failures ??= []).length < MOST_FAILURES)
          shown.failures.push(line);
        checks.set(check, { ...shown, [sort]: line, ...(count && { count: (shown.count ?? 0) + Number(count) }) });
      }
      // A line may fail two checks, but its passes count once.
      if (sort === 'passed') break;
    }
  }
}

/** What a command's output says about each kind of check. */
export function readOutput(output: string): Reading {
  const reading: Reading = { checks: new Map(), coverageFailed: false, echoed: [] };
  for (const raw of output.split(/[\r\n]+/)) {
    const line = printable(raw.slice(0, LONGEST_LINE)).trim().replace(PREFIX, '').trimStart();
    if (line === '') continue;
    note(line, reading.checks);
    if (LINE_FAILED.test(line)) reading.lineFailed ??= line;
    reading.coverageFailed ||= COVERAGE_FAILED.test(line);
    const echoed = ECHO.exec(line)?.[1];
    if (echoed && reading.echoed.length < 20) reading.echoed.push(echoed);
  }
  return reading;
}
