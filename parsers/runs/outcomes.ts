import type { StepOf } from '../../core/evidence';
import type { Run } from '../shell';
import type { Check, Invocation, Verdict } from './model';
import type { Reading, Shown } from './output';

/** One check that a command line asks for. */
export interface Planned extends Invocation {
  run: Run;
  /** A later program on the line may be what failed. */
  isFollowed: boolean;
}

/** A compiler's errors fail whatever needs the compiler. */
const ALSO_FAILS: Partial<Record<Check, Check[]>> = {
  test: ['build', 'types'],
  build: ['types'],
  lint: ['build'],
  types: ['build'],
};

const failureIn = (shown: Shown | undefined): string | undefined => shown?.failed ?? shown?.failing;

function byOutput(one: Planned, all: Planned[], exitedWell: boolean, { checks }: Reading): Verdict | undefined {
  const shown = checks.get(one.check) ?? {};
  const isOwn = (check: Check): boolean => !all.some((other) => other.check === check && !other.implied);
  const borrowed = shown.passed || one.implied ? [] : (ALSO_FAILS[one.check] ?? []).filter(isOwn);
  const failure = exitedWell
    ? shown.failed
    : (failureIn(shown) ?? borrowed.map((check) => failureIn(checks.get(check))).find(Boolean));
  // A second attempt on the same line, as after a hook that rewrote files.
  const isRetried = (one.check === 'commit' || one.check === 'push') && shown.passed;
  if (failure && !isRetried)
    return { outcome: 'failed', telling: failure, passed: shown.count, failures: shown.failures };
  if (shown.passed) return { outcome: 'passed', telling: shown.passed, passed: shown.count };
  return shown.empty ? { outcome: 'empty', telling: shown.empty } : undefined;
}

/** Blames a failed line on one check, where the output names none. */
function culpritOf(planned: Planned[], verdicts: (Verdict | undefined)[], reading: Reading): number {
  if (reading.coverageFailed || [...reading.checks.values()].some(failureIn)) {
    const isExplained =
      reading.coverageFailed ||
      verdicts.some((verdict, index) => verdict?.outcome === 'failed' && !planned[index]!.implied);
    if (isExplained) return -1;
  }
  const candidates = [...planned.keys()].filter((index) => !planned[index]!.implied);
  // Of checks joined by &&, the last either failed or never ran.
  return (
    candidates.findLast((index) => verdicts[index]?.outcome !== 'passed') ??
    (candidates.length === 1 ? candidates[0]! : -1)
  );
}

/** How each check of one line went. Undefined for one that never started. */
export function verdictsOf(planned: Planned[], step: StepOf<'ran'>, reading: Reading): (Verdict | undefined)[] {
  const { exitCode, output, cut, unfinished } = step;
  const exitedWell = ({ run }: Planned): boolean => exitCode === 0 && !run.masked && run.onlyAfter !== 'failure';
  const verdicts = planned.map((one) => byOutput(one, planned, exitedWell(one), reading));
  const hasPrinted = verdicts.map(Boolean);
  const blamed = culpritOf(planned, verdicts, reading);
  const culprit = planned[blamed];
  if (culprit && verdicts[blamed]?.outcome !== 'empty' && !exitedWell(culprit)) {
    const isOwnStatus = Boolean(exitCode) && !culprit.run.masked && !culprit.isFollowed;
    if (isOwnStatus || (reading.lineFailed && verdicts[blamed]?.outcome !== 'passed'))
      verdicts[blamed] = { outcome: 'failed', telling: reading.lineFailed ?? `exit code ${exitCode}` };
  }
  const failed = planned.find((one, index) => verdicts[index]?.outcome === 'failed' && !one.implied);
  return planned.map((one, index): Verdict | undefined => {
    const verdict = verdicts[index];
    const comesLater = failed !== undefined && planned.indexOf(failed) < index && failed.run !== one.run;
    if (!verdict && comesLater && one.run.onlyAfter === 'success' && failed.run.masked !== 'pipe') return undefined;
    // What was cut off or has not been printed yet may hold a failure.
    if (verdict) return verdict.outcome === 'empty' && (cut || unfinished) ? { outcome: 'unknown' } : verdict;
    const isSilent = exitCode === 0 && one.run.output === 'pipe' && one.check !== 'test' && output.trim() === '';
    // Gradle and maven have one closing line for all that they ran.
    if (one.stack === 'jvm' && !one.implied && reading.lineFailed)
      return { outcome: 'failed', telling: reading.lineFailed };
    const next = planned.findIndex((other, at) => at > index && other.run !== one.run);
    const ledOn = !one.run.masked && planned[next]?.run.onlyAfter === 'success' && hasPrinted[next];
    const isBuilt = one.stack === 'jvm' && reading.checks.get('build')?.passed;
    return { outcome: exitedWell(one) || isSilent || isBuilt || ledOn ? 'passed' : 'unknown' };
  });
}
