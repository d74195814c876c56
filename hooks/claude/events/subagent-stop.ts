import { inspect } from '../../../core/engine';
import type { Evidence } from '../../../core/evidence';
import type { FileChange, ReportSubject } from '../../../core/subjects';
import { gates } from '../../../gates';
import { asString } from '../../../core/json';
import { writtenFiles } from '../../../workspace/turn/changes';
import { decideHold } from '../holds';
import type { EventHandler, HookRun, Outcome } from '../outcome';
import { replyOf, type Tool } from '../payload';
import { readEvidence } from '../transcript';

function reportSubject(text: string, transcriptPath: string | undefined, root: string): ReportSubject {
  let evidence: Evidence | undefined;
  let written: FileChange[] | undefined;
  const subject: ReportSubject = {
    kind: 'report',
    text,
    evidence: () => (evidence ??= readEvidence(transcriptPath)),
    written: () => (written ??= writtenFiles(root, subject.evidence())),
  };
  return subject;
}

export const afterAgentCall = async (_run: HookRun, _tool: Tool): Promise<Outcome> => ({});

export const handler: EventHandler = {
  async inspect({ event, project }) {
    const subject = reportSubject(replyOf(event) ?? '', asString(event.fields.agent_transcript_path), project.root);
    return { report: await inspect(gates, [subject], project) };
  },
  decide: decideHold,
};
