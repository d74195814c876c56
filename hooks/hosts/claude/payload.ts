import { resolve } from 'node:path';
import { UserError } from '../../../core/errors';
import { asObject, asString, isObject, type JsonObject, tryJson } from '../../../core/json';

export interface Tool {
  name: string;
  id?: string;
  input: JsonObject;
  response: unknown;
}

export interface HookEvent {
  name: string;
  sessionId: string;
  promptId?: string;
  /** Set inside a subagent. */
  agentId?: string;
  cwd: string;
  transcriptPath?: string;
  permissionMode?: string;
  tool?: Tool;
  /** The whole payload, for the fields that only one event has. */
  fields: JsonObject;
}

// Older hosts send `MultiEdit` and `Task`.
export const COMMAND_TOOLS = ['Bash', 'Monitor'];
export const WRITE_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
export const AGENT_TOOLS = ['Agent', 'Task'];

export function readPayload(text: string, fallbackCwd: string): HookEvent {
  const fields = tryJson(text.replace(/^\ufeff/, ''));
  if (!isObject(fields)) throw new UserError(text.trim() === '' ? 'it is empty' : 'it is not a JSON object');
  const name = asString(fields.hook_event_name);
  if (!name) throw new UserError('it has no hook_event_name');
  const toolName = asString(fields.tool_name);
  return {
    name,
    sessionId: asString(fields.session_id) ?? 'unknown',
    promptId: asString(fields.prompt_id),
    agentId: asString(fields.agent_id),
    cwd: resolve(fallbackCwd, asString(fields.cwd) ?? '.'),
    transcriptPath: asString(fields.transcript_path),
    permissionMode: asString(fields.permission_mode),
    tool:
      toolName === undefined
        ? undefined
        : {
            name: toolName,
            id: asString(fields.tool_use_id),
            input: asObject(fields.tool_input),
            response: fields.tool_response,
          },
    fields,
  };
}

/** The host's own notices arrive as prompts too. */
export const isNotification = (prompt: string): boolean => prompt.trimStart().startsWith('<task-notification>');

/** The text of a prompt that the user wrote. */
export function userPromptOf({ name, fields }: HookEvent): string | undefined {
  const prompt = name === 'UserPromptSubmit' ? asString(fields.prompt) : undefined;
  return prompt === undefined || isNotification(prompt) ? undefined : prompt;
}

export const commandOf = (tool: Tool | undefined): string | undefined =>
  tool && COMMAND_TOOLS.includes(tool.name) ? asString(tool.input.command) : undefined;

/** As the tool gave it, which may be relative. */
export const writtenPathOf = (tool: Tool | undefined): string | undefined =>
  tool && WRITE_TOOLS.includes(tool.name)
    ? asString(tool.input.file_path ?? tool.input.notebook_path) || undefined
    : undefined;

export const replyOf = ({ fields }: HookEvent): string | undefined => asString(fields.last_assistant_message);

/** The host may show no permission prompt in these modes. */
export const isUnattended = (mode: string | undefined): boolean => mode === 'bypassPermissions' || mode === 'auto';
