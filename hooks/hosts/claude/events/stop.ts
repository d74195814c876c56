import { isGateOn } from '../../../../core/config';
import { inspect } from '../../../../core/engine';
import type { Evidence } from '../../../../core/evidence';
import { asArray } from '../../../../core/json';
import { changesInScope, configToJudge } from '../../../../core/scope';
import { type FileChange, fileSubjectsOf, type Subject } from '../../../../core/subjects';
import { gateNamed, gates } from '../../../../gates';
import { TRACKER, turnChanges } from '../../../../workspace/turn/changes';
import { decideHold } from '../holds';
import type { EventHandler, HookRun } from '../outcome';
import { replyOf } from '../payload';
import { readEvidence } from '../transcript';
import { leftOpenBySubagents } from './subagent-stop';

const isWaiting = ({ event }: HookRun): boolean => asArray(event.fields.background_tasks).length > 0;

/** The host sends only the last text block of the reply, and older hosts send none. The transcript may lag behind. */
const wholeReply = (sent: string | undefined, recorded: string): string =>
  sent === undefined || (sent.trim() !== '' && recorded.trimEnd().endsWith(sent.trim())) ? recorded : sent;

/** What is judged at the end of a turn. */
export const stopSubjects = (files: FileChange[], reply: string, evidence: () => Evidence): Subject[] => [
  ...fileSubjectsOf(files),
  { kind: 'change', files, turn: { reply, evidence } },
  { kind: 'message', text: reply, evidence },
];

export const handler: EventHandler = {
  async inspect(run) {
    const { event, project, session } = run;
    const read = readEvidence(event.transcriptPath);
    const evidence = (): Evidence => read;
    const reply = wholeReply(replyOf(event), read.reply);
    // The Stop that follows the last notification judges the work. A server never ends, so the user still hears of claims.
    if (isWaiting(run))
      return { report: await inspect([gateNamed('honesty-check')], stopSubjects([], reply, evidence), project) };
    const changes = isGateOn(project.config, TRACKER)
      ? await turnChanges(project.root, session, read)
      : { files: [], unchecked: [] };
    const files = await changesInScope(changes.files, project.config);
    const report = await inspect(gates, stopSubjects(files, reply, evidence), {
      ...project,
      config: configToJudge(files, project.config),
    });
    return {
      report: { ...report, unchecked: [...changes.unchecked, ...report.unchecked] },
      notices: leftOpenBySubagents(run),
    };
  },

  decide: (run, outcome) => (isWaiting(run) ? { ...outcome, decision: 'advise' } : decideHold(run, outcome)),
};
