import { isGateOn } from '../../../../core/config';
import { inspect } from '../../../../core/engine';
import { gates } from '../../../../gates';
import { pruneState } from '../../../../workspace/state/prune';
import { startTurn } from '../../../../workspace/turn/start';
import { takeApprovals } from '../approval';
import { type EventHandler, mergeOutcomes } from '../outcome';
import { userPromptOf } from '../payload';

export const handler: EventHandler = {
  async inspect(run) {
    const { event, project, session } = run;
    const text = userPromptOf(event);
    if (text === undefined) return {};
    pruneState();
    startTurn(project.root, session, event.sessionId, isGateOn(project.config, 'file-edit-tracker'));
    return mergeOutcomes([
      takeApprovals(run, text),
      { report: await inspect(gates, [{ kind: 'prompt', text }], project) },
    ]);
  },

  // A prompt is never blocked.
  decide: (_run, outcome) => ({ ...outcome, decision: 'advise' }),
};
