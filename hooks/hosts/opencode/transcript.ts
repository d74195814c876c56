// What `opencode export <session>` prints. The sessions themselves are in a database.
import { readFileSync } from 'node:fs';
import { asArray, asObject, asString, type JsonObject, tryJson } from '../../../core/json';
import { attempt } from '../../../workspace/system/files';
import type { PastEvent, Transcript } from '../../host';
import { type ConversationEntry, fromUser, type Happening, pastEventsOf, transcriptOf } from '../shared/conversation';
import { textOfParts } from './read';
import { callOf, resultOf } from './tools';

function happeningsOfPart({ type, text, tool, state }: JsonObject, cwd: string): Happening[] {
  if (type === 'text' && typeof text === 'string') return [{ kind: 'reply', text }];
  if (type !== 'tool') return [];
  const { input, status } = asObject(state);
  const call = callOf({ name: String(tool), input: asObject(input), response: state }, cwd);
  return [{ kind: 'call', call, result: status === 'completed' ? resultOf(call, state) : undefined }];
}

/** The file is one JSON value, so an entry's "line" is the number of its message. */
function entriesOf(path: string): ConversationEntry[] {
  const exported = tryJson(attempt(() => readFileSync(path, 'utf8')));
  const messages = asArray(asObject(exported).messages ?? exported).map(asObject);
  const cwd = messages.map(({ info }) => asString(asObject(asObject(info).path).cwd)).find(Boolean) ?? '/';
  return messages.flatMap(({ info, parts }, index) => {
    const { role, time } = asObject(info);
    const happenings =
      role === 'user'
        ? [fromUser(textOfParts(parts))]
        : asArray(parts).flatMap((part) => happeningsOfPart(asObject(part), cwd));
    const at = Number(asObject(time).created) || undefined;
    return happenings.map((happening) => ({ ...happening, line: index + 1, cwd, at }));
  });
}

export const evidence = (path: string): Transcript => transcriptOf(entriesOf(path));

export const events = (path: string): Iterable<PastEvent> => pastEventsOf(entriesOf(path), path);

/** Only the user can export a session. */
export const find = (): string[] => [];
