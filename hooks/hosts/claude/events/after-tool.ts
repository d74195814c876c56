import { resolve } from 'node:path';
import { isGateOn } from '../../../../core/config';
import { inspect } from '../../../../core/engine';
import { asObject } from '../../../../core/json';
import { FILE_TOO_LARGE, LIMITS } from '../../../../core/limits';
import { projectPath } from '../../../../core/paths';
import { EMPTY_REPORT, worstSeverity } from '../../../../core/result';
import { changesInScope } from '../../../../core/scope';
import { fileSubjectsOf } from '../../../../core/subjects';
import { gates } from '../../../../gates';
import { readText } from '../../../../workspace/system/files';
import { git } from '../../../../workspace/system/git';
import { recordCommand, recordEdit } from '../../../../workspace/turn/record';
import { applyEdit, originalOf, undoEdit } from '../edits';
import type { EventHandler, HookRun, Outcome } from '../outcome';
import { AGENT_TOOLS, commandOf, type HookEvent, type Tool, writtenPathOf } from '../payload';

async function afterWrite({ event, project, session }: HookRun, tool: Tool, written: string): Promise<Outcome> {
  const absolute = resolve(event.cwd, written);
  const path = projectPath(project.root, absolute);
  const original = originalOf(tool.response);
  const applied = original !== undefined || tool.name === 'Write' ? applyEdit(tool, original ?? undefined) : undefined;
  // The host writes a notebook in its own layout, and positions must be those of the file.
  const after = tool.name === 'NotebookEdit' ? (readText(absolute) ?? applied) : (applied ?? readText(absolute));
  if (after === undefined) return {};
  if (after.length > LIMITS.fileBytes) {
    return {
      report: { ...EMPTY_REPORT, unchecked: [{ hook: 'post-write-validate', file: path, reason: FILE_TOO_LARGE }] },
    };
  }
  const before =
    original === undefined
      ? (undoEdit(tool, after) ?? git(['cat-file', 'blob', `HEAD:./${path}`], project.root) ?? null)
      : original;
  if (isGateOn(project.config, 'file-edit-tracker')) recordEdit(session, { path, before });
  const files = fileSubjectsOf(await changesInScope([{ path, before: before ?? undefined, after }], project.config));
  return {
    report: await inspect(
      gates,
      files.map((file) => ({ ...file, stage: 'edit' })),
      project,
    ),
  };
}

/** Undefined when the host does not say, or the command may still be running. */
function durationOf({ tool, fields }: HookEvent, command: string): number | undefined {
  const goesOn =
    tool?.name !== 'Bash' ||
    asObject(tool.response).backgroundTaskId !== undefined ||
    /(?<![&>|])&(?![&>])/.test(command);
  return !goesOn && typeof fields.duration_ms === 'number' ? fields.duration_ms : undefined;
}

export const handler: EventHandler = {
  async inspect(run) {
    const { tool, name } = run.event;
    const command = commandOf(tool);
    if (command !== undefined && isGateOn(run.project.config, 'file-edit-tracker'))
      recordCommand(run.session, command, durationOf(run.event, command));
    if (!tool || name === 'PostToolUseFailure') return {};
    const written = writtenPathOf(tool);
    if (written !== undefined) return afterWrite(run, tool, written);
    if (AGENT_TOOLS.includes(tool.name)) return (await import('./subagent-stop')).afterAgentCall(run, tool);
    if (tool.name === 'WebSearch' || tool.name === 'WebFetch')
      return (await import('./research')).afterResearch(run, tool);
    return {};
  },

  decide: (_run, outcome) => ({ ...outcome, decision: worstSeverity(outcome.report) === 'block' ? 'block' : 'advise' }),
};
