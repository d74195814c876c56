import { LIMITS } from '../../../core/limits';
import { issuesOf } from '../../../core/result';
import { turnStore } from '../../../workspace/turn/record';
import type { HookRun, MergedOutcome, Verdict } from './outcome';

/** Takes one of the turn's holds, if any is left. The host's own count restarts at every tool call. */
function takeHold({ event, session }: HookRun, blocks: boolean, ruleIds: string[]): boolean {
  const turn = turnStore(session);
  // Where the prompt's event was missed, nothing has reset the count, and only the prompt's id tells turns apart.
  const holds = turn.sub('holds').sub(event.agentId ?? (turn.has('started') ? 'main' : (event.promptId ?? 'main')));
  const firsts = ruleIds.map((id) => holds.create(id));
  if (!blocks && firsts.every((first) => first === false)) return false;
  for (let count = 1; count <= LIMITS.holdsPerTurn; count++) {
    const taken = holds.create(`hold-${count}`);
    if (taken === undefined) return event.fields.stop_hook_active !== true;
    if (taken) return true;
  }
  return false;
}

/** A `block` holds a Stop twice, and an `ask` or `auto_fix` once. What is still wrong then goes to the user. */
export function decideHold(run: HookRun, outcome: MergedOutcome): Verdict {
  const serious = issuesOf(outcome.report).filter(({ severity }) => severity !== 'suggest');
  if (serious.length === 0) return { ...outcome, decision: 'advise' };
  const blocks = serious.some(({ severity }) => severity === 'block');
  if (takeHold(run, blocks, [...new Set(serious.map(({ id }) => id))])) return { ...outcome, decision: 'hold' };
  return {
    ...outcome,
    decision: 'advise',
    notices: [...outcome.notices, 'donegate let the agent stop, but some findings are still open.'],
  };
}
