import { inspect } from '../../core/engine';
import type { Evidence } from '../../core/evidence';
import { changesInScope, configToJudge } from '../../core/scope';
import { type FileChange, fileSubjectsOf, type Subject } from '../../core/subjects';
import { gates } from '../../gates';
import type { Transcript } from '../host';
import { decideHold } from './holds';
import type { EventHandler, Run } from './run';
import { leftOpenBySubagents } from './subagent-stop';

/** A host may send only the last block of the reply, or none of it. The transcript may lag behind. */
const wholeReply = (sent: string | undefined, recorded: string): string =>
  sent === undefined || (sent.trim() !== '' && recorded.trimEnd().endsWith(sent.trim())) ? recorded : sent;

async function transcriptFor(run: Run<'stop'>): Promise<Transcript> {
  const own = await run.event.transcript();
  return own.readable || !run.can.needsJournal ? own : (await import('./journal')).readJournal(run.session);
}

async function isPause(run: Run<'stop'>): Promise<boolean> {
  const { waiting, tasks } = run.event;
  return waiting && (tasks === undefined || (await import('./waiting')).waitsForAny(tasks, run));
}

/** What is judged at the end of a turn. */
const subjectsOf = (files: FileChange[], reply: string, evidence: () => Evidence): Subject[] => [
  ...fileSubjectsOf(files),
  { kind: 'change', files, turn: { reply, evidence } },
  { kind: 'message', text: reply, evidence },
];

export const handler: EventHandler<'stop'> = {
  async inspect(run) {
    const { event, project, machine } = run;
    const transcript = await transcriptFor(run);
    const evidence = (): Evidence => transcript;
    const reply = wholeReply(event.reply, transcript.reply) || (event.saidSincePrompt ?? '');
    // The stop that follows the last notification judges the work. Until then, the user only hears of claims.
    if (await isPause(run)) {
      const early = gates.filter((gate) => gate.runsWhileWaiting);
      const report = await inspect(early, subjectsOf([], reply, evidence), project);
      return { report, isPostponed: true, ending: { reply, files: [] } };
    }
    const changes = await machine.turnChanges(transcript);
    const files = await changesInScope(changes.files, project.config);
    const context = { ...project, config: configToJudge(files, project.config) };
    const report = await inspect(gates, [...subjectsOf(files, reply, evidence), ...(changes.work ?? [])], context);
    return {
      report: { ...report, unchecked: [...changes.unchecked, ...report.unchecked] },
      notices: leftOpenBySubagents(run),
      ending: { reply, files: changes.files },
    };
  },

  decide: (run, outcome) => (outcome.isPostponed ? { ...outcome, decision: 'advise' } : decideHold(run, outcome)),
};
