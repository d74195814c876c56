// Copies what was found unsaved, within the limits.
import { closeSync, constants, openSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../core/errors';
import { kindOf, statsOf } from '../system/files';
import { onDisk } from '../system/names';
import { changeTimeIn, stampFrom } from '../system/stamps';
import type { Copies } from './copies';
import { type Contents, type Limits, MEGABYTE, type SavedFile } from './model';
import { withCommits } from './save-commits';
import type { Unsaved } from './unsaved';

export interface CaptureRequest {
  copies: Copies;
  limits: Limits;
  deadline: number;
  /** The last capture of this project, whose copies are used again, and when it began. */
  earlier?: { contents: Contents; at: number };
  /** Stands between a file and its copy, and may withhold it. With this, no commits are saved. */
  disguise?(path: string, bytes: Buffer): Buffer | undefined;
}

/** A file's bytes, or a link's target. */
export function bytesAt(path: string, isLink: boolean | undefined): Buffer {
  if (isLink) return readlinkSync(onDisk(path), 'buffer');
  // It may have become a link or a FIFO since it was looked at.
  const descriptor = openSync(
    onDisk(path),
    constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOFOLLOW ?? 0),
  );
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A second change within one tick of the file system's clock leaves the stamp as it was. */
function wasSettled(stamp: string, at: number): boolean {
  const changedAt = changeTimeIn(stamp);
  return changedAt + (changedAt % 1000 === 0 ? 2000 : 20) < at;
}

function listFiles({ project, files }: Unsaved): Pick<Contents, 'files' | 'deleted'> {
  const listed: Pick<Contents, 'files' | 'deleted'> = { files: [], deleted: [] };
  for (const { path, isNew, isIgnored } of files) {
    const stats = statsOf(join(project, path));
    if (stats?.isFile() || stats?.isSymbolicLink()) {
      const [isLink, mode] = [stats.isSymbolicLink() || undefined, stats.mode & 0o7777];
      listed.files.push({ path, stamp: stampFrom(stats), size: stats.size, mode, isLink, isNew, isIgnored });
    } else if (!isNew) listed.deleted.push(path);
  }
  return listed;
}

/** Gives each file its `hash`, the smallest first, so that a limit costs as few files as it can. */
function copyFiles(project: string, contents: Contents, request: CaptureRequest): void {
  const { copies, limits, deadline, earlier, disguise } = request;
  const known = new Map(earlier?.contents.files.map((file) => [file.path, file]));
  // One checkpoint must not push out all the others.
  let room = (limits.totalMegabytes * MEGABYTE) / 2;

  function copy(file: SavedFile): string | undefined {
    const { path, size, stamp } = file;
    if (size > limits.fileMegabytes * MEGABYTE) throw new Error(`it is larger than ${limits.fileMegabytes} MB`);
    if (size > room) throw new Error(`one checkpoint holds at most ${limits.totalMegabytes / 2} MB`);
    room -= size;
    const { hash, stamp: knownStamp } = known.get(path) ?? {};
    if (hash && stamp === knownStamp && wasSettled(stamp, earlier!.at) && copies.claim(hash)) return hash;
    if (Date.now() > deadline) throw new Error(`the time limit of ${limits.seconds} s was reached`);
    const bytes = bytesAt(join(project, path), file.isLink);
    const kept = disguise ? disguise(path, bytes) : bytes;
    return kept && copies.add(kept);
  }

  for (const file of contents.files.toSorted((a, b) => a.size - b.size)) {
    try {
      file.hash = copy(file);
    } catch (error) {
      const reason = codeOf(error) ? `it could not be copied (${codeOf(error)})` : messageOf(error);
      if (kindOf(join(project, file.path))) contents.leftOut.push({ path: file.path, reason });
    }
  }
}

export function capture(unsaved: Unsaved, request: CaptureRequest): Contents {
  const { project, isPartial } = unsaved;
  const { copies, limits, deadline, earlier, disguise } = request;
  const contents: Contents = { ...listFiles(unsaved), repositories: [], leftOut: [...unsaved.leftOut], isPartial };
  copyFiles(project, contents, request);
  const room = disguise ? undefined : { copies, deadline, mostBytes: limits.fileMegabytes * MEGABYTE };
  for (const found of unsaved.repositories) {
    const before = earlier?.contents.repositories.find(({ path }) => path === found.path);
    const sharesCommits = found.isWorktree && found.path !== '';
    const repository = sharesCommits ? found : withCommits(join(project, found.path), found, before, room);
    contents.repositories.push(repository);
    if (repository.gaveUpAt === undefined) continue;
    const reason = `its unpushed commits do not fit in ${limits.fileMegabytes} MB and ${limits.seconds} s`;
    contents.leftOut.push({ path: `${found.path}.git`, reason });
  }
  return contents;
}
