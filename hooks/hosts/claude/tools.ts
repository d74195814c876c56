// All that donegate knows of Claude Code's tools. The one table gives both the calls and the hooks' matchers.
import { resolve } from 'node:path';
import { asArray, asObject, asString, asStrings, type JsonObject } from '../../../core/json';
import type { LineSearch } from '../../../core/subjects';
import type { Call, CallDetail, Change, PublicEventName } from '../../host';
import { absoluteIn, fileText, replacing } from '../shared/edits';
import { mcpCall } from '../shared/tool-table';
import { editNotebook } from './notebook';

/** A call in the host's own words. */
export interface Tool {
  name: string;
  id?: string;
  input: JsonObject;
  response: unknown;
}

interface ToolRow {
  read(tool: Tool, cwd: string): CallDetail;
  /** The events that some gate or assist needs. No other call pays for a process. */
  hooked?: PublicEventName[];
  aliases?: string[];
}

const BEFORE: PublicEventName[] = ['PreToolUse'];
const AFTER: PublicEventName[] = ['PostToolUse'];
const BOTH = [...BEFORE, ...AFTER];

const fileNamedIn = (input: JsonObject): string | undefined => asString(input.file_path ?? input.notebook_path);

/** The text that a write replaced: `null` for a new file, undefined when the host does not say. */
function originalOf(response: unknown): string | null | undefined {
  const { type, originalFile, originalFileContents, original_file } = asObject(response);
  return fileText(originalFile ?? originalFileContents ?? original_file) ?? (type === 'create' ? null : undefined);
}

const running =
  (otherwise: CallDetail, shell?: 'powershell'): ToolRow['read'] =>
  ({ input: { command } }) =>
    typeof command === 'string' ? { kind: 'command', command, ...(shell && { shell }) } : otherwise;

function editing(operationOf: (input: JsonObject) => Change | { op: 'write'; text?: string }): ToolRow {
  const read = ({ input, response }: Tool, cwd: string): CallDetail => {
    const path = fileNamedIn(input);
    if (!path) return { kind: 'malformed' };
    const edit = { path: absoluteIn(cwd, path), original: originalOf(response), ...operationOf(input) };
    return { kind: 'edit', edits: [edit] };
  };
  return { read, hooked: BOTH };
}

const replacingAll = (edits: JsonObject[]): Change =>
  replacing(
    edits.map((edit) => ({ from: edit.old_string, to: edit.new_string, everywhere: edit.replace_all === true })),
  );

const asCount = (value: unknown): number | undefined => (Number(value) > 0 ? Number(value) : undefined);

const reading: ToolRow['read'] = ({ input }, cwd) => {
  const path = fileNamedIn(input);
  const lines = { from: asCount(input.offset) ?? 1, count: asCount(input.limit) };
  return path ? { kind: 'read', path: absoluteIn(cwd, path), lines } : { kind: 'inert' };
};

/** In its other modes, Grep gives only names and counts. */
function linesShownBy(input: JsonObject): LineSearch | undefined {
  if (input.output_mode !== 'content') return undefined;
  const around = asCount(input['-C'] ?? input.context);
  return {
    pattern: asString(input.pattern) ?? '',
    ignoresCase: input['-i'] === true,
    before: asCount(input['-B']) ?? around,
    after: asCount(input['-A']) ?? around,
    globs: [...asStrings([input.glob]), ...asStrings([input.type]).map((type) => `*.${type}`)],
  };
}

const searching =
  (what: 'patterns' | 'globs'): ToolRow['read'] =>
  ({ input }, cwd) => ({
    kind: 'search',
    patterns: [],
    globs: [],
    [what]: asStrings([input.pattern]),
    places: [resolve(cwd, asString(input.path) ?? '.')],
    shows: linesShownBy(input),
  });

const delegating: ToolRow = {
  read: ({ input }) => ({
    kind: 'delegate',
    prompt: asString(input.prompt) ?? '',
    explores: asString(input.subagent_type)?.toLowerCase() === 'explore',
  }),
  hooked: BOTH,
  aliases: ['Agent', 'Task'],
};

const browsing: ToolRow = { read: () => ({ kind: 'web' }), hooked: AFTER };
const inert: ToolRow = { read: () => ({ kind: 'inert' }) };

const INERT_TOOLS = `LS LSP NotebookRead TodoRead TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskStop BashOutput
  KillShell KillBash EnterPlanMode ExitPlanMode AskUserQuestion ToolSearch Skill SlashCommand ListMcpResources
  ListMcpResourcesTool ReadMcpResource ReadMcpResourceTool`;

// Older hosts send MultiEdit, Task and TaskOutput.
const TOOLS = new Map<string, ToolRow>([
  ['Bash', { read: running({ kind: 'malformed' }), hooked: [...BOTH, 'PostToolUseFailure'] }],
  ['PowerShell', { read: running({ kind: 'malformed' }, 'powershell'), hooked: [...BOTH, 'PostToolUseFailure'] }],
  // The host calls Bash's hooks for it. It can also watch things that are not commands.
  ['Monitor', { read: running({ kind: 'unknown' }) }],
  ['Write', editing((input) => ({ op: 'write', text: fileText(input.content) }))],
  ['Edit', editing((input) => replacingAll([input]))],
  ['MultiEdit', editing((input) => replacingAll(asArray(input.edits).map(asObject)))],
  [
    'NotebookEdit',
    editing((input) => ({ op: 'change', apply: (text) => editNotebook(text, input), isReformatted: true })),
  ],
  ['Agent', delegating],
  ['Task', delegating],
  ['TaskOutput', { ...inert, hooked: BEFORE }],
  ['Read', { read: reading, hooked: BEFORE }],
  ['Grep', { read: searching('patterns'), hooked: BEFORE }],
  ['Glob', { read: searching('globs'), hooked: BEFORE }],
  ['WebSearch', browsing],
  ['WebFetch', browsing],
  ...INERT_TOOLS.split(/\s+/).map((name): [string, ToolRow] => [name, inert]),
]);

export function callOf(tool: Tool, cwd: string): Call {
  const { name, input } = tool;
  const row = TOOLS.get(name);
  const detail = row?.read(tool, cwd) ?? mcpCall(/^mcp__(.+?)__(.+)$/.exec(name));
  return { name, aliases: row?.aliases, input, file: fileNamedIn(input), ...detail };
}

export const toolsHookedAt = (event: string): string[] =>
  [...TOOLS].filter(([, { hooked }]) => hooked?.some((name) => name === event)).map(([name]) => name);
