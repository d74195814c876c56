// In a large project, another process takes the prompt's snapshot while the model thinks.
import type { Store } from '../state/store';
import { turnStore } from './record';

const LONGEST_WAIT_MS = 10_000;

/** The record of when another process began to take the snapshot. Released versions wrote it under this name. */
export const PENDING_SINCE = 'surveying';

/** Waits a little for the snapshot that another process is still taking. */
export async function snapshotIsTaken(session: Store, longestMs = LONGEST_WAIT_MS): Promise<void> {
  const turn = turnStore(session);
  while (!turn.has('snapshot') && Math.abs(Date.now() - Number(turn.read(PENDING_SINCE))) < longestMs) {
    await new Promise((done) => setTimeout(done, 20));
  }
}
