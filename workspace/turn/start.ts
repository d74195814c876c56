import { attempt } from '../system/files';
import { BUNDLE } from '../system/locations';
import { childProcess } from '../system/programs';
import { sessionStore, type Store } from '../state/store';
import { turnStore } from './record';
import { isLargeRepository, PENDING_SINCE, takeSnapshot } from './snapshot';

/** Run as `donegate --snapshot`, which is no part of the public interface. */
export const snapshotInBackground = ([root, sessionId, at]: string[]): void =>
  takeSnapshot(root!, sessionStore(sessionId!), Number(at));

/** Forgets the last turn, and notes the project's state. In a large repository that is done while the model thinks. */
export function startTurn(root: string, session: Store, sessionId: string, tracksEdits: boolean): void {
  const [turn, at] = [turnStore(session), Date.now()];
  turn.clear();
  if (!turn.write('started', at) || !tracksEdits) return;
  if (!isLargeRepository(root)) return takeSnapshot(root, session, at);
  turn.write(PENDING_SINCE, at);
  const args = [BUNDLE, '--snapshot', root, sessionId, String(at)];
  const child = attempt(() =>
    childProcess().spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true }),
  );
  child?.on('error', () => turn.remove(PENDING_SINCE)).unref();
}
