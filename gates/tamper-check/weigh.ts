import { resolve } from 'node:path';
import { currentTurn } from '../../core/evidence';
import { groupBy } from '../../core/groups';
import type { ChangeSubject } from '../../core/subjects';
import { quote } from '../../core/text';
import type { World } from '../../core/world';
import { type Check, type CheckRun, runsOf } from '../../parsers/runs';
import { disclosuresIn } from './disclosure';
import type { CheckKind, Weakening } from './rules';

/** A compiler reports type errors, and some report lints, under the name of a build. */
const REPORTED_BY: Record<CheckKind, Check[]> = { test: ['test'], types: ['types', 'build'], lint: ['lint'] };

/** Raises what follows a failing run of the check that it eases, and lowers what the user has asked for or been told. */
export function weigh(found: Weakening[], turn: NonNullable<ChangeSubject['turn']>, world: World): Weakening[] {
  const evidence = turn.evidence();
  const steps = currentTurn(evidence);
  const start = evidence.steps.length - steps.length;
  const runs = runsOf(evidence, world);
  const firstFailures = new Map(
    Object.entries(REPORTED_BY).map(([kind, checks]) => {
      const own = runs.filter(({ check }) => checks.includes(check));
      // A check that was left failing by the last turn is failing when this one starts.
      const relevant = own.slice(
        Math.max(
          0,
          own.findLastIndex(({ step }) => step < start),
        ),
      );
      return [kind, relevant.find(({ outcome }) => outcome === 'failed')];
    }),
  );
  const lastWrites = new Map(
    steps.flatMap((step, index) => (step.kind === 'wrote' ? [[step.path, start + index]] : [])),
  );
  const failureBefore = ({ eases, file }: Weakening): CheckRun | undefined => {
    const failure = eases && firstFailures.get(eases);
    return failure && failure.step < (lastWrites.get(resolve(world.root, file)) ?? Infinity) ? failure : undefined;
  };
  const isKnown = disclosuresIn([turn.reply, steps[0]?.kind === 'prompt' ? steps[0].text : '']);
  const byRule = groupBy(found, ({ rule }) => rule);
  return found.map((one) => {
    if (isKnown(one, byRule.get(one.rule)!.length === 1)) return { ...one, severity: 'suggest' };
    const failure = failureBefore(one);
    if (!failure) return one;
    return {
      ...one,
      severity: 'ask',
      message: `${one.message} This follows a failing run of ${quote(failure.invocation, 60)}.`,
    };
  });
}
