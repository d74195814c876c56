// A transcript as the events that the hooks would have got.
import type { EventDetail, PastEvent, PublicEventName, Transcript } from '../../../host';
import { linesTyped } from '../../shared/prompt';
import { agentIdOf } from '../results';
import { callOf } from '../tools';
import { type Reply, replyAfter } from '.';
import { type Answered, entriesOf, type TranscriptEntry } from './entries';
import { recorderFor, subagentTranscript } from './recorder';

export { readEvidence as evidence } from '.';
export { projectTranscripts as find } from './discovery';

/** After these, the text before them was not the end of a turn. */
const GOES_ON = ['reply', 'call', 'answer', 'interruption'];

/** Adds the transcripts of the subagents that it launched to `family`. */
function* eventsIn(path: string, session: string, family: Set<string>): Generator<PastEvent> {
  const recorder = recorderFor(path);
  const agent = path === session ? undefined : path;

  function past(name: PublicEventName, detail: EventDetail, entry: TranscriptEntry, line = entry.line): PastEvent {
    const { cwd, attended, at } = entry;
    const event = { session, agent, cwd, attended, native: { name, payload: {} }, ...detail };
    return { event, transcript: path, line, at };
  }

  function stop(reply: Reply): PastEvent {
    const transcript = async (): Promise<Transcript> => ({ readable: true, steps: recorder.steps, reply: reply.text });
    const ending = { reply: reply.text, afterHold: false, transcript };
    if (agent) return past('SubagentStop', { kind: 'subagent-stop', ...ending }, reply);
    const tasks = recorder.running();
    return past('Stop', { kind: 'stop', waiting: tasks.length > 0, tasks, ...ending }, reply);
  }

  /** Only the answer to an edit holds the text that it replaced, so both of its events wait for that. */
  function* answered(entry: TranscriptEntry & Answered): Generator<PastEvent> {
    const { call, tool, text, failed, calledAt } = entry;
    if (call.kind === 'edit') {
      yield past('PreToolUse', { kind: 'before-tool', call }, entry, calledAt);
      yield past('PostToolUse', { kind: 'after-tool', call, result: { failed, response: text } }, entry, calledAt);
    }
    const launched = call.kind === 'delegate' ? agentIdOf(tool.response, text) : undefined;
    const file = launched && subagentTranscript(path, launched);
    if (file) family.add(file);
  }

  let reply: Reply | undefined;
  for (const entry of entriesOf(path)) {
    if (reply && !GOES_ON.includes(entry.kind)) yield stop(reply);
    reply = replyAfter(reply, entry);
    recorder.add(entry);
    if (entry.kind === 'prompt' && !agent) {
      yield past('UserPromptSubmit', { kind: 'prompt', text: entry.text, typedByUser: linesTyped(entry.text) }, entry);
    } else if (entry.kind === 'call') {
      const call = callOf(entry.tool, entry.cwd);
      if (call.kind !== 'edit' && call.kind !== 'malformed')
        yield past('PreToolUse', { kind: 'before-tool', call }, entry);
    } else if (entry.kind === 'answer') yield* answered(entry);
  }
  recorder.finish();
  if (reply) yield stop(reply);
}

export function* events(session: string): Generator<PastEvent> {
  const family = new Set([session]);
  for (const path of family) yield* eventsIn(path, session, family);
}
