import { projectPath } from '../../../core/paths';
import type { Claim } from '../../../parsers/claims';
import { changeSince } from '../../../parsers/runs';
import { type Facts, isAfter, isInDoubt } from './facts';
import * as faults from './faults';
import type { Fault } from './faults';

export function weighGit(claim: Claim, kind: 'commit' | 'push', facts: Facts): Fault | undefined {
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
