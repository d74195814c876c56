import { oneOf, type Pattern, screened } from '../../phrases';
import type { Check } from '../model';
import { OTHER_TOOLS } from './other-tools';
import { TEST_RUNNERS } from './test-runners';
import type { Wording } from './wording';

/** One program's way to say one sort of thing about a check. */
export interface Sign {
  check: Check;
  sort: keyof Wording;
  pattern: Pattern;
}

const SORTS = ['failed', 'failing', 'passed', 'empty'] as const;

const signsOf = (program: string, check: Check, wording: Wording): Sign[] =>
  SORTS.filter((sort) => wording[sort]).map((sort) => ({
    check,
    sort,
    pattern: screened({ id: `output of ${program}: ${sort}`, pattern: oneOf(wording[sort]!) }),
  }));

export const SIGNS: Sign[] = [
  ...Object.entries(TEST_RUNNERS).flatMap(([program, wording]) => signsOf(program, 'test', wording)),
  ...Object.entries(OTHER_TOOLS).flatMap(([program, wording]) => signsOf(program, wording.check, wording)),
];

/** Something on the line failed, though a pipe or `|| true` may hide the exit status. */
export const LINE_FAILED = screened({
  id: 'output: line failed',
  pattern: oneOf([
    /^npm (?:ERR!|error) /,
    /ELIFECYCLE/,
    /^error Command failed/,
    /^g?make(?:\[\d+\])?: \*\*\*/,
    /^ERROR task failed/,
    /^error: [Rr]ecipe .* failed/,
    /^BUILD FAIL/,
    /: (?:command )?not found$/,
    /command not found: /,
    /: No module named \S+$/,
    /^(?:exit(?: code| status)?|rc|status)[:= ]+[1-9]\d*$/,
  ]),
  flags: 'i',
});

/** Every test passed, and the run failed for another reason. */
export const COVERAGE_FAILED = screened({
  id: 'output: coverage failed',
  pattern: oneOf([/coverage.{0,80}(?:threshold|not reached)/, /threshold.{0,80}not met/]),
  flags: 'i',
});
