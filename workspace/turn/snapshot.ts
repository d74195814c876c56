import { join, resolve } from 'node:path';
import { isForeignPath } from '../../core/file-kinds';
import { asObject, isObject } from '../../core/json';
import { readText, statsOf } from '../system/files';
import { gitLine } from '../system/git';
import { folderHolding } from '../system/locations';
import type { Store } from '../state/store';
import { type EarlierText, storableText, turnStore } from './record';
import { readWorkTree } from './work-tree';

const MOST_KEPT_BYTES = 4 * 1024 * 1024;
const MOST_KEPT_FILES = 500;
const LARGE_INDEX_BYTES = 2 * 1024 * 1024;
const LONGEST_WAIT_MS = 10_000;
/** The turn's record of when another process began to take the snapshot. */
export const PENDING_SINCE = 'surveying';

export interface UncommittedFile {
  path: string;
  stamp: string;
  text: EarlierText;
}

/** The project as the turn found it: a commit, and the files that differed from it. */
export interface Snapshot {
  at: number;
  inGit: boolean;
  head?: string;
  stash?: string;
  uncommitted: UncommittedFile[];
}

/** The format of state v1, which has another key for the files. */
type StoredSnapshot = Omit<Snapshot, 'uncommitted'> & { loose: UncommittedFile[] };

export function stampOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'missing';
}

function stashOf(root: string): string | undefined {
  const folder = join(folderHolding(root, '.git') ?? root, '.git');
  // Asking git costs a process, and most repositories plainly have no stash.
  const isPlain = statsOf(join(folder, 'logs'))?.isDirectory();
  if (isPlain && !statsOf(join(folder, 'logs/refs/stash'))) return undefined;
  const ref = isPlain ? readText(join(folder, 'refs/stash'))?.trim() : undefined;
  return ref ?? gitLine(['rev-parse', '-q', '--verify', 'refs/stash'], root);
}

/** `at` is when the turn began. What has changed since is the turn's own doing. */
export function takeSnapshot(root: string, session: Store, at: number): void {
  const found = readWorkTree(root);
  if (!found) return;
  const isLate = turnStore(session).has(PENDING_SINCE);
  let [bytesLeft, filesLeft] = [MOST_KEPT_BYTES, MOST_KEPT_FILES];
  const uncommitted = found.uncommitted
    .filter((path) => !isForeignPath(path) && !(isLate && (statsOf(join(root, path))?.ctimeMs ?? 0) > at))
    .map((path): UncommittedFile => {
      const absolute = join(root, path);
      const stamp = stampOf(absolute);
      if (stamp === 'missing') return { path, stamp, text: null };
      const size = Number.parseInt(stamp);
      if (size > bytesLeft / 4 || filesLeft-- <= 0) return { path, stamp, text: undefined };
      bytesLeft -= size;
      return { path, stamp, text: storableText(path, readText(absolute)) };
    });
  const snapshot: StoredSnapshot = {
    at,
    inGit: found.inGit,
    head: found.head,
    stash: found.inGit ? stashOf(root) : undefined,
    loose: uncommitted,
  };
  if (turnStore(session).read('started') === at) turnStore(session).write('snapshot', snapshot);
}

/** With some 20,000 files, git takes long enough to list the changed ones for the user to notice. */
export function isLargeRepository(root: string): boolean {
  const top = folderHolding(root, '.git');
  const link = top && readText(join(top, '.git'))?.match(/^gitdir: (.*)/)?.[1];
  return top !== undefined && (statsOf(resolve(top, link || '.git', 'index'))?.size ?? 0) > LARGE_INDEX_BYTES;
}

/** Waits a little for one that another process is still taking. */
export async function readSnapshot(session: Store): Promise<Snapshot | undefined> {
  const turn = turnStore(session);
  while (!turn.has('snapshot') && Math.abs(Date.now() - Number(turn.read(PENDING_SINCE))) < LONGEST_WAIT_MS) {
    await new Promise((done) => setTimeout(done, 20));
  }
  const stored = turn.read('snapshot');
  const isWhole =
    isObject(stored) &&
    typeof stored.at === 'number' &&
    Array.isArray(stored.loose) &&
    stored.loose.every((file) => typeof asObject(file).path === 'string');
  if (!isWhole) return undefined;
  const { loose: uncommitted, ...rest } = stored as unknown as StoredSnapshot;
  return { ...rest, uncommitted };
}
