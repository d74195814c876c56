import type { Config } from '../core/config';
import type { Replay } from '../core/replay';
import type { Capabilities, Transcripts } from '../hooks/host';
import { HOST_IDS, type HostId, loadHost } from '../hooks/hosts';
import { replaySession } from '../hooks/policy/replay';

export interface TranscriptReader extends Transcripts {
  host: HostId;
  can: Capabilities;
}

export async function transcriptReaders(): Promise<TranscriptReader[]> {
  const readers: TranscriptReader[] = [];
  for (const host of HOST_IDS) {
    const { can, transcripts } = await loadHost(host);
    if (transcripts) readers.push({ ...(await transcripts()), host, can });
  }
  return readers;
}

/** Replays a file as the first host that finds a conversation in it. False when none does. */
export async function replayFile(
  path: string,
  readers: readonly TranscriptReader[],
  config: Config,
  result: Replay,
): Promise<boolean> {
  for (const { events, can } of readers) if (await replaySession(events(path), can, config, result)) return true;
  return false;
}
