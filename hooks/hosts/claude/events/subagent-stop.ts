import { inspect } from '../../../../core/engine';
import type { Evidence, StepOf } from '../../../../core/evidence';
import { asArray, asObject, asString, asStrings } from '../../../../core/json';
import { projectPath } from '../../../../core/paths';
import { issuesOf, type Report } from '../../../../core/result';
import { maskSecrets } from '../../../../core/secrets';
import type { FileChange } from '../../../../core/subjects';
import { fingerprint } from '../../../../core/text';
import { gates } from '../../../../gates';
import { researchValidator } from '../../../../gates/research-validator';
import { formatForUser } from '../../../../reporters/claude';
import { readText } from '../../../../workspace/system/files';
import { git } from '../../../../workspace/system/git';
import { writtenFiles } from '../../../../workspace/turn/changes';
import { recordedEdits, turnStore } from '../../../../workspace/turn/record';
import { decideHold } from '../holds';
import type { EventHandler, HookRun, Outcome } from '../outcome';
import { replyOf, type Tool } from '../payload';
import { readEvidence } from '../transcript';
import { agentIdOf, subagentTranscript } from '../transcript/recorder';

const TO_THE_PARENT = 'The subagent has stopped. Before you rely on its report, see to this yourself or send it back:';

/** Takes a subagent's own edits back out of a file. Undefined when one of them is not known or no longer there. */
const withoutEdits = (path: string, writes: StepOf<'wrote'>[]): string | undefined =>
  writes.reduceRight<string | undefined>(
    (text, { edit }) => (edit && text?.includes(edit.to) ? text.replace(edit.to, () => edit.from) : undefined),
    readText(path),
  );

/** A subagent's transcript does not keep the text that a write replaced, so it is worked out here. */
function filesWrittenIn({ steps }: Evidence, { project: { root }, session }: HookRun): FileChange[] {
  const writes = steps.filter((step) => step.kind === 'wrote');
  if (writes.length === 0) return [];
  const recorded = new Map(recordedEdits(session).map(({ path, before }) => [path, before]));
  const firsts = [...new Map(writes.toReversed().map((step) => [step.path, step])).values()].map((step) => {
    if (step.before !== undefined) return step;
    const shown = projectPath(root, step.path);
    const undone = withoutEdits(
      step.path,
      writes.filter(({ path }) => path === step.path),
    );
    const known = undone ?? recorded.get(shown);
    return {
      ...step,
      before: known === undefined ? (git(['cat-file', 'blob', `HEAD:./${shown}`], root) ?? null) : known,
    };
  });
  return writtenFiles(root, { readable: true, steps: firsts });
}

function judgeReport(text: string, evidence: Evidence, run: HookRun): Promise<Report> {
  let written: FileChange[] | undefined;
  // Only its transcript tells that a subagent did research.
  const fitting = gates.filter((gate) => evidence.readable || gate !== researchValidator);
  const subject = { text, evidence: () => evidence, written: () => (written ??= filesWrittenIn(evidence, run)) };
  return inspect(fitting, [{ kind: 'report', ...subject }], run.project);
}

/** Older hosts give a subagent's result no id, so a report is known by its text too. */
const nameOfText = (text: string): string => fingerprint(text.trim());

/** A foreground subagent's result. It is judged here only if SubagentStop did not come first. */
export async function afterAgentCall(run: HookRun, tool: Tool): Promise<Outcome> {
  const { status = 'completed', content = tool.response } = asObject(tool.response);
  if (status !== 'completed' || !(typeof content === 'string' || Array.isArray(content))) return {};
  const text = asString(content) ?? asStrings(asArray(content).map((block) => asObject(block).text)).join('\n');
  const id = agentIdOf({ tool, text });
  const judged = run.session.sub('reports');
  if (judged.has(nameOfText(text)) || (id !== undefined && judged.has(id))) return {};

  const { transcriptPath } = run.event;
  const report = await judgeReport(
    text,
    readEvidence(id && transcriptPath && subagentTranscript(transcriptPath, id)),
    run,
  );
  for (const { detail } of report.results.flatMap(({ issues }) => issues)) if (detail) detail.action = TO_THE_PARENT;
  return { report };
}

/** The host shows the user nothing from SubagentStop, so what a subagent left open waits for its parent's Stop. */
export function leftOpenBySubagents({ session }: HookRun): string[] {
  const open = turnStore(session).sub('left-open');
  const notices = asStrings(open.readAll());
  open.clear();
  return notices;
}

export const handler: EventHandler = {
  async inspect(run) {
    const { fields, agentId } = run.event;
    const transcript = readEvidence(asString(fields.agent_transcript_path));
    const text = replyOf(run.event) ?? (transcript.readable ? transcript.reply : undefined);
    // The host's own helpers, such as the one that compacts a conversation, have no type and report to nobody.
    if (text === undefined || fields.agent_type === '') return {};
    for (const name of [nameOfText(text), agentId]) if (name) run.session.sub('reports').create(name);
    return { report: await judgeReport(text, transcript, run) };
  },

  decide(run, outcome) {
    const verdict = decideHold(run, outcome);
    if (verdict.decision !== 'hold' && issuesOf(verdict.report).length > 0) {
      const notice = formatForUser(verdict.report, 2000, "donegate found, in a subagent's report:");
      turnStore(run.session)
        .sub('left-open')
        .write(run.event.agentId ?? 'subagent', maskSecrets(notice));
    }
    return verdict;
  },
};
