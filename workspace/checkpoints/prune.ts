import { unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { asObject } from '../../core/json';
import { attempt, list, statsOf } from '../system/files';
import { allCheckpoints, checkpointArea, projectArea, recordsOf, sharedCopies } from './catalog';
import type { Copies } from './copies';
import { type Checkpoint, DEFAULT_LIMITS, type Limits, MEGABYTE } from './model';

/** A copy that was written or claimed this recently may belong to a checkpoint that has no record yet. */
const GRACE_MS = 2 * 60 * 1000;
/** Pruning leaves some room, so that the next checkpoint need not prune again. */
const SHARE_KEPT = 0.8;

function copiesUsedBy({ contents: hash }: Checkpoint, copies: Copies): string[] {
  const { files = [], repositories = [] } = copies.readContents(hash) ?? {};
  const ofCommits = repositories.flatMap(({ commits }) => commits?.packs ?? []);
  return [hash, ...files.map((file) => file.hash), ...ofCommits].filter((used) => used !== undefined);
}

/** Drops what has expired, then the oldest of what is over the size limit, then the copies that nothing uses. */
export function pruneCheckpoints(totalMegabytes: number, now = Date.now()): void {
  const copies = sharedCopies();
  const used = new Set<string>();
  let bytes = 0;
  let isFull = false;
  const projects = new Set<string>();
  for (const checkpoint of allCheckpoints()) {
    projects.add(checkpoint.project);
    if (!isFull && Date.parse(checkpoint.expires) > now) {
      const wanted = used.has(checkpoint.contents) ? [] : copiesUsedBy(checkpoint, copies);
      const more = [...new Set(wanted)].filter((hash) => !used.has(hash));
      const size = more.reduce((sum, hash) => sum + (statsOf(join(copies.folder, hash))?.size ?? 0), 0);
      isFull = used.size > 0 && bytes + size > totalMegabytes * MEGABYTE * SHARE_KEPT;
      if (!isFull) {
        for (const hash of more) used.add(hash);
        bytes += size;
        continue;
      }
    }
    recordsOf(checkpoint.project).remove(checkpoint.id);
  }
  for (const project of projects) if (list(recordsOf(project).folder).length === 0) projectArea(project).clear();
  for (const name of list(copies.folder).filter((hash) => !used.has(hash))) {
    const path = join(copies.folder, name);
    const { mtimeMs = 0, size = 0 } = statsOf(path) ?? {};
    if (now - mtimeMs > GRACE_MS) attempt(() => unlinkSync(path));
    else bytes += size;
  }
  checkpointArea().write('usage', { bytes, totalMegabytes });
}

/** Keeps a running total, so that the store is only measured when it may be over its limit. */
export function noteGrowth(addedBytes: number, { totalMegabytes }: Limits): void {
  if (addedBytes === 0) return;
  const bytes = (Number(asObject(checkpointArea().read('usage')).bytes) || 0) + addedBytes;
  if (bytes > totalMegabytes * MEGABYTE) pruneCheckpoints(totalMegabytes);
  else checkpointArea().write('usage', { bytes, totalMegabytes });
}

/** For the daily round. Copies expire also after checkpoints have been switched off. */
export function pruneExpiredCheckpoints(now: number): void {
  if (!statsOf(checkpointArea().folder)) return;
  const { totalMegabytes } = asObject(checkpointArea().read('usage'));
  pruneCheckpoints(Number(totalMegabytes) || DEFAULT_LIMITS.totalMegabytes, now);
}
