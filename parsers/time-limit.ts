import { createContext, Script } from 'node:vm';
import { codeOf } from '../core/errors';

const FIRST_TRY_MS = 15;
const SECOND_TRY_MS = 150;
const TOTAL_MS = 1000;

/**
 * Runs tests that may never end, such as a user's regular expressions. One that runs out of time gives undefined.
 * Every test has a short try before any has a long one, so that slow ones do not starve the rest.
 */
export function runWithinLimit(tests: readonly (() => boolean)[]): (boolean | undefined)[] {
  const results: (boolean | undefined)[] = tests.map(() => undefined);
  if (tests.length === 0) return results;
  const deadline = Date.now() + TOTAL_MS;
  let next = 0;
  const runRest = (): void => {
    while (next < tests.length) {
      const index = next++;
      results[index] ??= tests[index]!();
    }
  };
  // Only a script's timeout can interrupt a regular expression.
  const [script, context] = [new Script('runRest()'), createContext({ runRest })];
  for (const timeout of [FIRST_TRY_MS, SECOND_TRY_MS]) {
    for (next = 0; next < tests.length && results.includes(undefined) && Date.now() < deadline;) {
      try {
        script.runInContext(context, { timeout });
      } catch (error) {
        // Backtracking can also run out of stack.
        if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !(error instanceof RangeError)) throw error;
      }
    }
  }
  return results;
}
