// Codex's rollout files. Their `item_completed` rows are the same in code mode as with direct calls.
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { asObject, asString, asStrings, type JsonObject } from '../../../core/json';
import { isInside } from '../../../core/paths';
import { attempt } from '../../../workspace/system/files';
import type { CallDetail, CallResult, Edit, PastEvent, Transcript } from '../../host';
import {
  type ConversationEntry,
  type Happening,
  pastEventsOf,
  rowsOf,
  timeOf,
  transcriptOf,
} from '../shared/conversation';
import { textIn } from '../shared/events';
import { changeOfHunks } from '../shared/patch';
import { sessionsIn } from '../shared/transcript-files';
import { codexHome } from './home';
import { callOf } from './tools';

/** The exit code of a command that was still running when the session ended. */
const KILLED = -1;

function called(item: JsonObject, detail: CallDetail, result?: Partial<CallResult>): Happening {
  const call = { name: String(item.type), input: {}, ...detail };
  return { kind: 'call', call, result: result && { failed: false, response: undefined, ...result } };
}

function commandIn(item: JsonObject): Happening {
  const command = asStrings(item.command).at(-1) ?? '';
  const cwd = attempt(() => fileURLToPath(String(item.cwd)));
  const output = asString(item.aggregated_output) ?? '';
  const { exit_code: exitCode } = item;
  // With no exit code, its request to leave the sandbox was refused.
  if (typeof exitCode !== 'number') return called(item, { kind: 'command', command, cwd });
  const ran = exitCode === KILLED ? { output, unfinished: true } : { output, exitCode };
  return called(item, { kind: 'command', command, cwd }, { ran });
}

function editOf([path, change]: [string, unknown]): Edit {
  const { type, content, unified_diff: diff, move_path: target } = asObject(change);
  if (type === 'delete') return { path, op: 'delete', original: asString(content) };
  if (type === 'add') return { path, op: 'write', text: asString(content), original: null };
  const place = typeof target === 'string' ? { path: target, movedFrom: path } : { path };
  return { ...place, ...changeOfHunks(asString(diff) ?? '') };
}

function happeningIn(item: JsonObject, cwd: string): Happening | undefined {
  switch (item.type) {
    case 'UserMessage':
      return { kind: 'prompt', text: textIn(item.content) };
    case 'AgentMessage':
      return { kind: 'reply', text: textIn(item.content) };
    case 'HookPrompt':
      return { kind: 'feedback' };
    case 'CommandExecution':
      return commandIn(item);
    case 'FileChange': {
      const edits = Object.entries(asObject(item.changes)).map(editOf);
      return called(item, { kind: 'edit', edits }, { failed: item.status !== 'completed' });
    }
    case 'McpToolCall':
      return called(
        item,
        callOf({ name: `mcp__${item.server}__${item.tool}`, input: asObject(item.arguments) }, cwd),
        {},
      );
    default:
      // A subagent's calls are in a file of its own.
      return /Collab|SubAgent/i.test(String(item.type)) ? called(item, { kind: 'unknown' }, {}) : undefined;
  }
}

function* entriesOf(path: string): Generator<ConversationEntry> {
  let cwd = '/';
  for (const [row, line] of rowsOf(path, /"(?:item_completed|session_meta)"/)) {
    const payload = asObject(row.payload);
    if (row.type === 'session_meta') cwd = asString(payload.cwd) ?? cwd;
    const happening = happeningIn(asObject(payload.item), cwd);
    if (happening) yield { ...happening, line, cwd, at: timeOf(row.timestamp) };
  }
}

export const evidence = (path: string | undefined): Transcript => transcriptOf(path ? entriesOf(path) : []);

export const events = (path: string): Iterable<PastEvent> => pastEventsOf(entriesOf(path), path);

/** All projects' sessions lie together, and the first row says where each ran. A subagent's has its parent's session id. */
export const find = (root: string): string[] =>
  sessionsIn(join(codexHome(), 'sessions')).filter((path) => {
    const [first] = rowsOf(path, /"session_meta"/);
    const { cwd, id, session_id: session = id } = asObject(first?.[0].payload);
    return typeof cwd === 'string' && isInside(root, resolve(cwd)) && session === id;
  });
