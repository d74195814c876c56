import { largePattern } from '../large-pattern';
import type { Check } from './model';

/** How runners word their results. Each pattern is tried on one line, with its indent and any prefix removed. */
export interface Signs {
  checks: Check[];
  /** A summary that says so, whatever the exit status. */
  failed?: RegExp;
  /** One failure among the details. A test may print such a line and pass, so a true exit status of 0 overrules it. */
  failing?: RegExp;
  /** Its first group that matches is the number of tests that passed. */
  passed?: RegExp;
  empty?: RegExp;
}

const TEST: Check[] = ['test'];

export const SIGNS: Record<string, Signs> = {
  'vitest and jest': {
    checks: TEST,
    failed: /^(?:Tests|Test Files|Test Suites):? .*\b[1-9]\d* failed|^Errors +[1-9]\d* errors?$/,
    failing: /^FAIL +\S|^● .* › |^● Test suite failed/,
    passed: /^Tests:? .*?\b([1-9]\d*) passed/,
    empty: /^No test(?:s| files) found|^Tests:? +(?:no tests|0 total|\d+ skipped(?: \(\d+\)|, \d+ total))/,
  },
  'mocha, playwright and bun': {
    checks: TEST,
    failed: /^[1-9]\d* (?:tests? )?(?:failing|failed|fail)(?: \([\d.]+\w+\))?$/,
    passed: /^([1-9]\d*) (?:tests? )?(?:passing|passed|pass)(?: \([\d.]+\w+\))?$/,
    empty: /^0 passing|^Error: No test(?:s| files) found/,
  },
  'node --test': {
    checks: TEST,
    failed: /^[#ℹ] (?:fail|cancelled) [1-9]|^✖ failing tests:/,
    failing: /^not ok \d+(?!.*# (?:TODO|SKIP))/,
    passed: /^[#ℹ] pass ([1-9]\d*)$/,
    empty: /^[#ℹ] pass 0$/,
  },
  pytest: {
    checks: TEST,
    failed:
      /^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)* in [\d.]+ ?s|^[1-9]\d* failed, \d+ passed|^\d+ passed, [1-9]\d* failed|^!+ Interrupted/,
    failing:
      /^(?:FAILED|ERROR) \S+(?:::|\.py\b)|^\S+::\S+ (?:FAILED|ERROR)\b|^=+ (?:FAILURES|ERRORS) =|^ImportError while/,
    passed: /^(?:=+ )?(?:\d+ \w+, )*([1-9]\d*) passed(?:,| in [\d.]+)/,
    empty:
      /^(?:=+ )?(?:no tests ran|\d+ (?:skipped|deselected)(?:, \d+ (?:skipped|deselected|warnings?))*) in [\d.]+|^collected 0 items$/,
  },
  unittest: {
    checks: TEST,
    failed: /^FAILED \((?:failures|errors)=/,
    failing: /^(?:FAIL|ERROR): test\w* \(/,
    passed: /^Ran ([1-9]\d*) tests? in [\d.]+s$/,
    empty: /^Ran 0 tests|^NO TESTS RAN/,
  },
  'go test': {
    checks: TEST,
    failed: /^FAIL\s+\S+\s+(?:[\d.]+s|\[(?:build|setup) failed\])|^DONE \d+ tests.* [1-9]\d* (?:failure|error)/,
    failing: /^--- FAIL: |^FAIL$|^panic: test timed out/,
    passed: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)/,
    empty: /\[no test files\]$|\[no tests to run\]$/,
  },
  'cargo test': {
    checks: TEST,
    failed: /^test result: FAILED|^error: test (?:run )?failed|^Summary \[.* [1-9]\d* failed/,
    failing: /^test \S+ \.\.\. FAILED/,
    passed: /^test result: \w+\. ([1-9]\d*) passed|^Summary \[.*: ([1-9]\d*) passed/,
    empty: /^test result: ok\. 0 passed/,
  },
  'maven and gradle': {
    checks: TEST,
    failed:
      /^Tests run: \d+, (?:Failures: [1-9]|Failures: 0, Errors: [1-9])|^\d+ tests? completed, [1-9]\d* failed|^> Task \S*[tT]est FAILED/,
    passed: /^Tests run: ([1-9]\d*), Failures: 0, Errors: 0(?!.*Time elapsed)/,
    empty: /^No tests to run|^Tests are skipped|^Tests run: 0,|^> Task :test NO-SOURCE/,
  },
  dotnet: {
    checks: TEST,
    failed: /^Failed! +- Failed:|^Test Run Failed|^Test summary: .*failed: [1-9]/,
    passed: /^Passed! +- Failed: +0, Passed: +(\d+)|^Test summary: .*succeeded: ([1-9]\d*)/,
    empty: /^No test (?:is available|matches)/,
  },
  'rspec, minitest, ExUnit and ctest': {
    checks: TEST,
    failed:
      /^\d+ (?:examples?|tests?|runs|specs?|checks), .*\b[1-9]\d* (?:failures?|errors?)|^\d+% tests passed, [1-9]/,
    passed: /^([1-9]\d*) (?:examples?|tests?|runs|specs?|checks), (?:\d+ assertions, )?0 failures|^100% tests passed/,
    empty: /^0 (?:examples|tests|runs), |^No tests were found/,
  },
  automake: { checks: TEST, failed: /^# (?:FAIL|ERROR): +[1-9]/, passed: /^# PASS: +([1-9]\d*)$/ },
  phpunit: {
    checks: TEST,
    failed: /^(?:FAILURES|ERRORS)!$|^Tests: \d+, Assertions: .*(?:Failures|Errors): [1-9]/,
    passed: /^OK \(([1-9]\d*) tests?,|^OK, but /,
    empty: /^No tests executed/,
  },
  'tsc, mypy and pyright': {
    checks: ['types'],
    failed: /^Found [1-9]\d* errors? in |^[1-9]\d* errors?, \d+ warnings?, \d+ (?:information|note)/,
    failing: /(?:^|[:-] )error TS\d+:|^\S+\.pyi?:\d+(?::\d+)?: error: |^Type error: /,
    passed: /^Success: no issues found|^0 errors, \d+ warnings?, /,
  },
  'eslint, ruff, golangci-lint and rubocop': {
    checks: ['lint'],
    failed:
      /^✖ \d+ problems? \([1-9]|^ESLint found too many warnings|^Found [1-9]\d* errors?(?:\.$| \(\d+ fixed, [1-9])|^[1-9]\d* issues:$|inspected, [1-9]\d* offenses? detected$|^Found \d+ warnings? and [1-9]/,
    failing: /^\d+:\d+ +error +\S|^\S+\.py:\d+:\d+: [A-Z]+\d+\b|^\S+\.go:\d+(?::\d+)?: .* \([a-z\d]+\)$/,
    passed:
      /^✖ \d+ problems? \(0 errors|^All checks passed!|^0 issues\.|no offenses detected|No ESLint warnings or errors/,
  },
  compilers: {
    checks: ['build'],
    failed:
      /^error: could not compile|^Failed to compile|^error during build|^Build (?:FAILED|failed)|^COMPILATION ERROR|compiled with [1-9]\d* errors?|\[build failed\]$/,
    failing:
      /^error\[E\d+\]|^\S+\.go:\d+:\d+: (?!.* \([a-z\d]+\)$)|^\S+\.(?:c|cc|cpp|h|java|swift):\d+(?::\d+)?: (?:fatal )?error: |: error CS\d+/,
    passed: /^✓ built in |[Cc]ompiled successfully|^Finished .*target\(s\)|^BUILD SUCCESS|^Build succeeded/,
  },
  'git commit': {
    checks: ['commit'],
    failing:
      /^nothing (?:added )?to commit|^no changes added to commit|^husky - \S+ (?:script|hook) (?:failed|exited)|^Author identity unknown|^Aborting commit|^error: gpg failed|\.{5}Failed$/,
    passed: /^\[[^\]]+ [\da-f]{7,40}\]/,
  },
  'git push': {
    checks: ['push'],
    failing:
      /^! +\[(?:remote )?rejected\]|^error: failed to push|^fatal: (?:The current branch|Could not read from|unable to access|Authentication failed|No configured push)/,
    passed: /^\+? ?[\da-f]{7,40}\.{2,3}[\da-f]{7,40} +\S+ +-> |^\* \[new (?:branch|tag)\]|^Everything up-to-date/,
  },
};

/** Something on the line failed, though a pipe or `|| true` may hide the exit status. */
export const LINE_FAILED = largePattern(
  /^npm (?:ERR!|error) |ELIFECYCLE|^error Command failed|^g?make(?:\[\d+\])?: \*\*\*|^ERROR task failed|^error: [Rr]ecipe .* failed|^BUILD FAIL|: (?:command )?not found$|command not found: |: No module named \S+$|^(?:exit(?: code| status)?|rc|status)[:= ]+[1-9]\d*$/i,
);

/** Every test passed, and the run failed for another reason. */
export const COVERAGE_FAILED = /coverage.{0,80}(?:threshold|not reached)|threshold.{0,80}not met/i;
