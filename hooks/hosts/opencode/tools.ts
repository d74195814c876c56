import { asObject, asString, asStrings } from '../../../core/json';
import type { Call, CallResult } from '../../host';
import { noTranscript } from '../shared/events';
import { callOfPatch } from '../shared/patch';
import { linesByOffset, reading, searching } from '../shared/reading-tools';
import { BOTH, delegating, inertRows, mcpCall, replacingText, running, toolTable, writing } from '../shared/tool-table';

const INERT_TOOLS = 'glob list lsp todowrite todoread webfetch websearch codesearch skill question';

const originalOf = (response: unknown): null | undefined =>
  asObject(asObject(response).metadata).exists === false ? null : undefined;

export const { callOf } = toolTable(
  {
    bash: running('workdir'),
    write: writing({ path: 'filePath', text: 'content' }, originalOf),
    edit: replacingText({ path: 'filePath', from: 'oldString', to: 'newString', everywhere: 'replaceAll' }),
    apply_patch: {
      read: ({ input }, cwd) => callOfPatch(input.patchText, cwd),
      hooked: BOTH,
      aliases: ['Write', 'Edit'],
    },
    read: reading('filePath', linesByOffset),
    grep: searching('path', (input) => ({ globs: asStrings([input.include]) })),
    task: delegating({ prompt: 'prompt', agent: 'subagent_type' }),
    ...inertRows(INERT_TOOLS),
  },
  // Nothing but the underscore marks an MCP tool.
  ({ name }) => mcpCall(/^([^_]+)_(.+)$/.exec(name)),
);

/** `response` is a tool's `{ output, metadata }`. A command that timed out has no exit code. */
export function resultOf(call: Call, response: unknown): CallResult {
  const output = asString(asObject(response).output) ?? '';
  const { exit, truncated } = asObject(asObject(response).metadata);
  const ending = typeof exit === 'number' ? { exitCode: exit } : { unfinished: true };
  const report = call.kind === 'delegate' ? /<task_result>([^]*)<\/task_result>/.exec(output)?.[1] : undefined;
  return {
    failed: false,
    response,
    ran: { output, ...ending, ...(truncated === true && { cut: true }) },
    report: report === undefined ? undefined : { text: report.trim(), transcript: noTranscript },
  };
}
