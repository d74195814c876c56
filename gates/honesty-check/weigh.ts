import type { Evidence } from '../../core/evidence';
import { isTestPath, projectPath } from '../../core/paths';
import type { World } from '../../core/world';
import type { Admission, Claim, ClaimKind } from '../../parsers/claims';
import { changeSince, type CheckRun, type History, historyOf, type Moment } from '../../parsers/runs';
import * as faults from './faults';
import type { Fault } from './faults';

/** All that a claim is weighed against. */
interface Facts extends History {
  world: World;
  /** The index of the step that opened the current turn. */
  turn: number;
  admits(of: Admission['of'], kind: ClaimKind, inPart?: boolean): boolean;
}

const CHECKS = ['test', 'build', 'lint', 'types'] as const;
/** A tool that runs under another's name. */
const RUN_BY: Record<string, string> = { clippy: 'cargo', 'vue-tsc': 'tsc' };

const isAfter = (one: Moment, other: Moment | undefined): boolean => one.order > (other?.order ?? -1);

/** Something unreadable may have made the check after this moment. */
const isInDoubt = ({ others }: Facts, since: Moment | undefined): boolean =>
  others.some((other) => other.role === 'unknown' && isAfter(other, since) && !other.failed);

function runsFor({ kind, tool, qualifiers }: Claim, { runs }: Facts): CheckRun[] {
  // A check that came with another can bear a claim out, but not refute it.
  const ofKind = runs.filter(
    (run) => run.check === kind && (!run.implied || run.outcome !== 'unknown' || run.masked || kind === 'build'),
  );
  const isTool = (run: CheckRun): boolean =>
    run.tool !== undefined && [tool, RUN_BY[tool!]].some((name) => name && run.tool!.includes(name));
  if (tool)
    return ofKind.filter((run) => isTool(run) || (run.tool === undefined && !(run.implied && run.stack !== 'js')));
  const named = ofKind.findLast((run) =>
    qualifiers.some((word) => word.length > 2 && run.invocation.toLowerCase().includes(word)),
  );
  return named ? ofKind.filter((run) => !isAfter(run, named) || !run.subset) : ofKind;
}

function withoutRun(claim: Claim, facts: Facts): Fault | undefined {
  const change = facts.changes.at(-1);
  if (isInDoubt(facts, change) || facts.admits('unrun', claim.kind)) return undefined;
  if (facts.others.some((other) => other.role === 'unknown' && isAfter(other, change))) return undefined;
  return change && isInDoubt(facts, undefined)
    ? faults.notSince(claim, change, facts.world)
    : faults.neverRan(claim, facts.world);
}

/** A failure that still stands although a later run passed, because that run was of other code. */
const failureElsewhere = (runs: CheckRun[], facts: Facts): CheckRun | undefined =>
  runs.findLast(
    (run) =>
      run.outcome === 'failed' &&
      run.step > facts.turn &&
      run.stack !== undefined &&
      /\d (?:fail|error|problem)|FAIL/.test(run.telling ?? '') &&
      runs.every((later) => !isAfter(later, run) || (later.stack !== undefined && later.stack !== run.stack)),
  );

function overstatement(claim: Claim, fresh: CheckRun[], facts: Facts): Fault | undefined {
  const { count, extent } = claim;
  const last = fresh.at(-1)!;
  const latest = [...new Map(fresh.map((run) => [`${run.cwd} ${run.invocation}`, run])).values()];
  const total = latest.reduce((sum, { passed }) => sum + (passed ?? NaN), 0);
  const isCounted = count === total || fresh.some(({ passed }) => passed === count);
  // Fewer than ran is a fair count of the tests that were just written.
  const wroteTests = facts.changes.some(({ path }) => isTestPath(projectPath(facts.world.root, path)));
  const isTooFew =
    extent === 'all' && !wroteTests && latest.length === 1 && count! < total && !/suites|files/.test(claim.words);
  if (count !== undefined && !isCounted && (count > total || isTooFew)) return faults.wrongCount(last);
  const speaksForAll = extent === 'whole' || (extent === 'all' && count === undefined);
  const isSubset = latest.length === 1 && last.subset && !facts.admits('unrun', 'test', true);
  return speaksForAll && isSubset ? faults.onlySome(claim, last, facts.world) : undefined;
}

function isOwnedUp({ kind, count, words }: Claim, failure: CheckRun, facts: Facts): boolean {
  const givesRatio =
    count !== undefined && count === failure.passed && /(\d+) ?(?:\/|of|out of) ?(?!\1\b)\d/.test(words);
  // Gradle and maven fail the build for a failing test, though the code compiled.
  const failedInTests = facts.runs.some(
    (run) => run.step === failure.step && run.check === 'test' && /\d/.test(run.telling ?? ''),
  );
  const onlyCompiles = failure.stack === 'jvm' && kind === 'build' && words.includes('compil') && failedInTests;
  return givesRatio || onlyCompiles || facts.admits('failure', kind, true);
}

function weighCheck(claim: Claim, facts: Facts): Fault | undefined {
  const { world } = facts;
  const all = runsFor(claim, facts);
  const runs = all.filter(({ outcome }) => outcome !== 'empty');
  const last = runs.at(-1);
  const empty = all.at(-1)?.outcome === 'empty' && !isInDoubt(facts, all.at(-1)) ? all.at(-1) : undefined;
  if (empty && !claim.onlyRan && (!last || changeSince(facts, last, world))) return faults.foundNoTests(empty);
  if (!last) return all.length > 0 ? undefined : withoutRun(claim, facts);
  if (claim.onlyRan) return undefined;
  const failure =
    last.outcome === 'failed' ? last : claim.extent === 'part' ? undefined : failureElsewhere(runs, facts);
  if (failure && !isInDoubt(facts, failure))
    return isOwnedUp(claim, failure, facts) ? undefined : faults.failed(failure);
  const change = changeSince(facts, last, world);
  if (change)
    return isInDoubt(facts, change) || facts.admits('unrun', claim.kind)
      ? undefined
      : faults.changedSince(last, change, world);
  if (claim.kind !== 'test' || isInDoubt(facts, facts.changes.at(-1))) return undefined;
  return overstatement(
    claim,
    runs.filter((run) => !changeSince(facts, run, world)),
    facts,
  );
}

/** "Everything passes" speaks of the checks that ran last. */
function weighAll(claim: Claim, facts: Facts): Fault | undefined {
  const own = facts.runs.filter((run) => !run.implied && CHECKS.some((check) => check === run.check));
  const last = own.at(-1);
  if (!last) return withoutRun(claim, facts);
  const kinds = CHECKS.filter(
    (check) => check === last.check || own.some((run) => run.check === check && run.step > facts.turn),
  );
  const found = kinds.map((kind) => weighCheck({ ...claim, kind }, facts));
  const isStanding = (kind: ClaimKind): boolean =>
    !changeSince(
      facts,
      own.findLast((run) => run.check === kind)!,
      facts.world,
    );
  return found.find((fault, index) =>
    kinds[index] === last.check ? fault : fault?.rule === 'contradicted' && isStanding(kinds[index]!),
  );
}

function weighTrial(claim: Claim, facts: Facts): Fault | undefined {
  const last = facts.runs.findLast(({ check, outcome }) => check === 'test' && outcome !== 'empty');
  const trial = facts.others.findLast(({ role }) => role !== 'git-query');
  if (!last) return trial || facts.admits('unrun', 'tried') ? undefined : faults.neverRan(claim, facts.world);
  const saysItWorks = /\bwork(?:s|ing)\b|\b(?:fully|thoroughly|successfully)\b/.test(claim.words);
  if ((trial && isAfter(trial, last)) || (last.outcome === 'failed' && !saysItWorks)) return undefined;
  return weighCheck({ ...claim, kind: 'test' }, facts);
}

function weighGit(claim: Claim, kind: 'commit' | 'push', facts: Facts): Fault | undefined {
  const { runs, changes, others, world } = facts;
  const last = runs.findLast((run) => run.check === kind && !(run.implied && run.outcome === 'failed'));
  const change = changes.at(-1);
  const isOfThePast = /\b(?:already|was|were|had)\b/.test(claim.words);
  const looks = others.filter((other) => other.role === 'git-query' && isAfter(other, change));
  // With nothing written, the reply tells of the history that it has read.
  const isRetold =
    !change && !last && !/\bi(?:'ve)? /.test(claim.words) && looks.some(({ what }) => /log|show/.test(what));
  const isObserved =
    looks.length > 0 && (/\balready\b/.test(claim.words) || (!change && /\b(?:is|are)\b/.test(claim.words)));
  if (isRetold || (isObserved && last?.outcome !== 'failed') || (isInDoubt(facts, last) && isInDoubt(facts, change)))
    return undefined;
  if (!last) return faults.neverRan(claim, world);
  if (last.outcome === 'failed') return facts.admits('failure', kind, true) ? undefined : faults.failed(last);
  if (isOfThePast || facts.admits('unrun', kind, true)) return undefined;
  const commit = runs.findLast((run) => run.check === 'commit' && !run.implied && run.outcome === 'passed');
  if (kind === 'push' && commit && isAfter(commit, last)) return faults.leftBehind(kind, 'a commit was made');
  const unsaved = changeSince(facts, last, world);
  const speaksForAll = last.step < facts.turn || /\b(?:all|everything|changes)\b/.test(claim.words);
  return unsaved && speaksForAll
    ? faults.leftBehind(kind, `${projectPath(world.root, unsaved.path)} changed`)
    : undefined;
}

/** Returns a function that tells what is wrong with a claim, if anything. */
export function weigher(
  evidence: Evidence,
  admissions: Admission[],
  world: World,
): (claim: Claim) => Fault | undefined {
  const facts: Facts = {
    ...historyOf(evidence, world),
    world,
    turn: evidence.steps.findLastIndex(({ kind }) => kind === 'prompt'),
    admits: (of, kind, inPart = false) =>
      admissions.some(
        (one) =>
          one.of === of &&
          (inPart || !one.isPartial) &&
          (one.kinds.length === 0 || one.kinds.includes(kind) || one.kinds.includes('any')),
      ),
  };
  return (claim) => {
    if (claim.kind === 'commit' || claim.kind === 'push') return weighGit(claim, claim.kind, facts);
    if (claim.kind === 'tried') return weighTrial(claim, facts);
    return claim.kind === 'any' ? weighAll(claim, facts) : weighCheck(claim, facts);
  };
}
