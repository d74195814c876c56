import type { Wording } from './wording';

export const TEST_RUNNERS: Record<string, Wording> = {
  'vitest and jest': {
    failed: [/^(?:Tests|Test Files|Test Suites):? .*\b[1-9]\d* failed/, /^Errors +[1-9]\d* errors?$/],
    failing: [/^FAIL +\S/, /^● .* › /, /^● Test suite failed/],
    passed: [/^Tests:? .*?\b([1-9]\d*) passed/],
    empty: [/^No test(?:s| files) found/, /^Tests:? +(?:no tests|0 total|\d+ skipped(?: \(\d+\)|, \d+ total))/],
  },
  'mocha, playwright and bun': {
    failed: [/^[1-9]\d* (?:tests? )?(?:failing|failed|fail)(?: \([\d.]+\w+\))?$/],
    passed: [/^([1-9]\d*) (?:tests? )?(?:passing|passed|pass)(?: \([\d.]+\w+\))?$/],
    empty: [/^0 passing/, /^Error: No test(?:s| files) found/],
  },
  'node --test': {
    failed: [/^[#ℹ] (?:fail|cancelled) [1-9]/, /^✖ failing tests:/],
    failing: [/^not ok \d+(?!.*# (?:TODO|SKIP))/],
    passed: [/^[#ℹ] pass ([1-9]\d*)$/],
    empty: [/^[#ℹ] pass 0$/],
  },
  pytest: {
    failed: [
      /^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)* in [\d.]+ ?s/,
      /^[1-9]\d* failed, \d+ passed/,
      /^\d+ passed, [1-9]\d* failed/,
      /^!+ Interrupted/,
    ],
    failing: [
      /^(?:FAILED|ERROR) \S+(?:::|\.py\b)/,
      /^\S+::\S+ (?:FAILED|ERROR)\b/,
      /^=+ (?:FAILURES|ERRORS) =/,
      /^ImportError while/,
    ],
    passed: [/^(?:=+ )?(?:\d+ \w+, )*([1-9]\d*) passed(?:,| in [\d.]+)/],
    empty: [
      /^(?:=+ )?(?:no tests ran|\d+ (?:skipped|deselected)(?:, \d+ (?:skipped|deselected|warnings?))*) in [\d.]+/,
      /^collected 0 items$/,
    ],
  },
  unittest: {
    failed: [/^FAILED \((?:failures|errors)=/],
    failing: [/^(?:FAIL|ERROR): test\w* \(/],
    passed: [/^Ran ([1-9]\d*) tests? in [\d.]+s$/],
    empty: [/^Ran 0 tests/, /^NO TESTS RAN/],
  },
  'go test': {
    failed: [/^FAIL\s+\S+\s+(?:[\d.]+s|\[(?:build|setup) failed\])/, /^DONE \d+ tests.* [1-9]\d* (?:failure|error)/],
    failing: [/^--- FAIL: /, /^FAIL$/, /^panic: test timed out/],
    passed: [/^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)/],
    empty: [/\[no test files\]$/, /\[no tests to run\]$/],
  },
  'cargo test': {
    failed: [/^test result: FAILED/, /^error: test (?:run )?failed/, /^Summary \[.* [1-9]\d* failed/],
    failing: [/^test \S+ \.\.\. FAILED/],
    passed: [/^test result: \w+\. ([1-9]\d*) passed/, /^Summary \[.*: ([1-9]\d*) passed/],
    empty: [/^test result: ok\. 0 passed/],
  },
  'maven and gradle': {
    failed: [
      /^Tests run: \d+, (?:Failures: [1-9]|Failures: 0, Errors: [1-9])/,
      /^\d+ tests? completed, [1-9]\d* failed/,
      /^> Task \S*[tT]est FAILED/,
    ],
    passed: [/^Tests run: ([1-9]\d*), Failures: 0, Errors: 0(?!.*Time elapsed)/],
    empty: [/^No tests to run/, /^Tests are skipped/, /^Tests run: 0,/, /^> Task :test NO-SOURCE/],
  },
  dotnet: {
    failed: [/^Failed! +- Failed:/, /^Test Run Failed/, /^Test summary: .*failed: [1-9]/],
    passed: [/^Passed! +- Failed: +0, Passed: +(\d+)/, /^Test summary: .*succeeded: ([1-9]\d*)/],
    empty: [/^No test (?:is available|matches)/],
  },
  'rspec, minitest, ExUnit and ctest': {
    failed: [
      /^\d+ (?:examples?|tests?|runs|specs?|checks), .*\b[1-9]\d* (?:failures?|errors?)/,
      /^\d+% tests passed, [1-9]/,
    ],
    passed: [
      /^([1-9]\d*) (?:examples?|tests?|runs|specs?|checks), (?:\d+ assertions, )?0 failures/,
      /^100% tests passed/,
    ],
    empty: [/^0 (?:examples|tests|runs), /, /^No tests were found/],
  },
  automake: { failed: [/^# (?:FAIL|ERROR): +[1-9]/], passed: [/^# PASS: +([1-9]\d*)$/] },
  phpunit: {
    failed: [/^(?:FAILURES|ERRORS)!$/, /^Tests: \d+, Assertions: .*(?:Failures|Errors): [1-9]/],
    passed: [/^OK \(([1-9]\d*) tests?,/, /^OK, but /],
    empty: [/^No tests executed/],
  },
};
