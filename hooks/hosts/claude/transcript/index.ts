import { NO_EVIDENCE } from '../../../../core/evidence';
import { statsOf } from '../../../../workspace/system/files';
import type { Transcript } from '../../../host';
import { entriesOf, type TranscriptEntry } from './entries';
import { recorderFor, subagentTranscript } from './recorder';

/** Text that the budget would drop later is cheaper never to keep. */
const RECENT_BYTES = 10_000_000;
const LONGEST_REPLY = 200_000;

export type Reply = Extract<TranscriptEntry, { kind: 'reply' }>;

/** The final reply so far, once one more entry is known. The host writes each block of a message as its own row. */
export function replyAfter(reply: Reply | undefined, entry: TranscriptEntry): Reply | undefined {
  if (entry.kind !== 'reply') return undefined;
  const continues =
    reply?.message !== undefined && reply.message === entry.message && reply.text.length < LONGEST_REPLY;
  return continues ? { ...entry, text: `${reply.text}\n\n${entry.text}` } : entry;
}

/** Reads the transcript of a session, with those of its subagents, or a subagent's own. */
export function readEvidence(path: string | undefined): Transcript {
  if (!path) return { ...NO_EVIDENCE, reply: '' };
  const recorder = recorderFor(path);
  const recentFrom = (statsOf(path)?.size ?? 0) - RECENT_BYTES;
  let readable = false;
  let reply: Reply | undefined;
  for (const entry of entriesOf(path)) {
    readable = true;
    recorder.add(entry, entry.offset < recentFrom);
    reply = replyAfter(reply, entry);
  }
  recorder.finish();
  return { readable, steps: recorder.steps, reply: reply?.text ?? '' };
}

export const readSubagentEvidence = (parents: string | undefined, agent: string | undefined): Transcript =>
  readEvidence(parents && agent && subagentTranscript(parents, agent));
