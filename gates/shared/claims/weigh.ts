import type { Evidence } from '../../../core/evidence';
import type { World } from '../../../core/world';
import type { Admission, Claim, ClaimKind } from '../../../parsers/claims';
import { changeSince, historyOf } from '../../../parsers/runs';
import { type Facts, isAfter } from './facts';
import * as faults from './faults';
import type { Fault } from './faults';
import { weighCheck, withoutRun } from './weigh-check';
import { weighGit } from './weigh-git';

const CHECKS = ['test', 'build', 'lint', 'types'] as const;

/** "Everything passes" speaks of the checks that ran last. */
function weighAll(claim: Claim, facts: Facts): Fault | undefined {
  const own = facts.runs.filter((run) => !run.implied && CHECKS.some((check) => check === run.check));
  const last = own.at(-1);
  const script = facts.others.findLast(({ role }) => role === 'unknown');
  const isNamed = script && claim.words.replaceAll('·', ' ').includes(script.what.toLowerCase());
  if (isNamed && script.failed && isAfter(script, last) && !facts.admits('failure', 'any', true))
    return faults.scriptFailed(script);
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
