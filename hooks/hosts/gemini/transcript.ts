import { dirname, join } from 'node:path';
import { asArray, asObject, type JsonObject } from '../../../core/json';
import { isInside } from '../../../core/paths';
import { list, readText } from '../../../workspace/system/files';
import type { PastEvent, Transcript } from '../../host';
import {
  type ConversationEntry,
  fromUser,
  type Happening,
  pastEventsOf,
  rowsOf,
  timeOf,
  transcriptOf,
} from '../shared/conversation';
import { textIn } from '../shared/events';
import { geminiHome } from './home';
import { backgroundIdIn, callOf, resultOf } from './tools';

const EXITED = /^- \[PID (\d+)\] EXITED: .*\(Exit Code: (\d+)\)$/gm;

/** The host notes each project's path beside its chats. */
const projectOf = (folder: string): string | undefined => readText(join(folder, '.project_root'))?.trim();

function happeningsOfCall({ name, args, status, result, resultDisplay }: JsonObject, cwd: string): Happening[] {
  const { output } = asObject(asObject(asObject(asArray(result)[0]).functionResponse).response);
  const response = { llmContent: output, returnDisplay: resultDisplay };
  const call = callOf({ name: String(name), input: asObject(args), response }, cwd);
  if (status !== 'success') return [{ kind: 'call', call }];
  const text = textIn(output);
  const ended = name === 'list_background_processes' ? [...text.matchAll(EXITED)] : [];
  return [
    { kind: 'call', call, result: resultOf(call, response), task: backgroundIdIn(text) },
    ...ended.map(([, task, code]): Happening => ({ kind: 'task-ended', task: task!, exitCode: Number(code) })),
  ];
}

function happeningsIn({ type, content, toolCalls }: JsonObject, cwd: string): Happening[] {
  const text = textIn(content);
  const hasText = text.trim() !== '';
  // Tool results come again as messages of the user's, with no text.
  if (type === 'user') return hasText && !text.startsWith('<session_context>') ? [fromUser(text)] : [];
  const calls = asArray(toolCalls).flatMap((call) => happeningsOfCall(asObject(call), cwd));
  return hasText ? [{ kind: 'reply', text }, ...calls] : calls;
}

function entriesOf(path: string, cwd = projectOf(dirname(dirname(path))) ?? process.cwd()): ConversationEntry[] {
  // A message is written again as it changes, and the last one counts.
  const messages = new Map<unknown, ConversationEntry[]>();
  for (const [row, line] of rowsOf(path, /"type": ?"(?:user|gemini)"/)) {
    if (row.type !== 'user' && row.type !== 'gemini') continue;
    const at = timeOf(row.timestamp);
    messages.set(
      row.id,
      happeningsIn(row, cwd).map((happening) => ({ ...happening, line, cwd, at })),
    );
  }
  return [...messages.values()].flat();
}

export const evidence = (path: string | undefined, cwd?: string): Transcript =>
  transcriptOf(path ? entriesOf(path, cwd) : []);

export const events = (path: string): Iterable<PastEvent> => pastEventsOf(entriesOf(path), path);

export function find(root: string): string[] {
  const all = join(geminiHome(), 'tmp');
  const own = list(all).filter((name) => isInside(root, projectOf(join(all, name)) ?? dirname(root)));
  return own.flatMap((name) => {
    const chats = join(all, name, 'chats');
    return list(chats).flatMap((file) => (file.endsWith('.jsonl') ? [join(chats, file)] : []));
  });
}
