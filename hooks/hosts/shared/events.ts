import { UserError } from '../../../core/errors';
import { NO_EVIDENCE } from '../../../core/evidence';
import { asArray, asObject, asString, type JsonObject } from '../../../core/json';
import type { AgentEvent, EventDetail, EventOutline, PublicEventName, Transcript } from '../../host';
import { linesTyped } from './prompt';

export const KINDS: Record<PublicEventName, AgentEvent['kind']> = {
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before-tool',
  PostToolUse: 'after-tool',
  PostToolUseFailure: 'after-tool',
  AgentReply: 'reply',
  Stop: 'stop',
  SubagentStop: 'subagent-stop',
};

/** A host's own names for the events that donegate judges. */
export type EventNames = Record<string, PublicEventName>;

export const sameNames = (...names: PublicEventName[]): EventNames =>
  Object.fromEntries(names.map((name) => [name, name]));

const publicName = (given: string, names: EventNames): PublicEventName | undefined =>
  Object.hasOwn(names, given) ? names[given] : undefined;

/** Undefined for an event that is not judged. */
export function eventNameIn(payload: JsonObject, names: EventNames): PublicEventName | undefined {
  const given = asString(payload.hook_event_name);
  if (!given) throw new UserError('it has no hook_event_name');
  return publicName(given, names);
}

/** What the start of a payload tells. An event that it does not name is taken for a stop, where the user is told. */
export function outlineOf(start: string, names: EventNames, attended = true): EventOutline {
  const name = publicName(/"hook_event_name": ?"([\w.]+)"/.exec(start)?.[1] ?? '', names) ?? 'Stop';
  return { kind: KINDS[name], attended, native: { name } };
}

export const promptOf = (text: unknown): EventDetail | undefined =>
  typeof text === 'string' ? { kind: 'prompt', text, typedByUser: linesTyped(text) } : undefined;

export const noTranscript = async (): Promise<Transcript> => ({ ...NO_EVIDENCE, reply: '' });

/** A message's content, which is a string or a list of parts with `text`. */
export const textIn = (content: unknown): string =>
  asString(content) ??
  asArray(content)
    .flatMap((part) => asString(asObject(part).text) ?? [])
    .join('\n');
