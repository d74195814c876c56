// Carries out a restore. It never deletes, saves what it overwrites, and writes only inside its target.
import { chmodSync, mkdirSync, renameSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf } from '../../core/errors';
import { isInside } from '../../core/paths';
import { attempt, kindOf, realPath, temporaryNameFor } from '../system/files';
import { onDisk } from '../system/names';
import { sharedCopies } from './catalog';
import type { Checkpoint, Limits } from './model';
import { putCommitsBack } from './restore-commits';
import { planRestore, type RestoreRequest, type Version } from './restore-plan';
import { checkpointFiles } from './take';

export interface Restored {
  path: string;
  from: Checkpoint;
  /** Something else was there. */
  overwrites?: boolean;
  /** For a repository: how many commits it gets back. */
  commits?: number;
  /** Why it was not restored. */
  problem?: string;
  notes?: string[];
}

export interface RestoreOutcome {
  entries: Restored[];
  /** Holds what was overwritten. */
  undo?: Checkpoint;
}

/** Writing there would need something deleted, or would go through a link. */
function obstacleTo(path: string, target: string): string | undefined {
  const absolute = join(target, path);
  if (!isInside(target, absolute)) return 'it lies outside the target';
  for (let folder = dirname(absolute); folder.length > target.length; folder = dirname(folder)) {
    const kind = kindOf(folder);
    if (kind && kind !== 'folder') return `${folder} is a ${kind === 'link' ? 'link' : 'file'}, and not a folder`;
  }
  return undefined;
}

function obstacleToFile(path: string, target: string): string | undefined {
  const kind = kindOf(join(target, path));
  if (kind === 'folder' || kind === 'other')
    return `a ${kind === 'folder' ? 'folder' : 'special file'} is in its place`;
  return obstacleTo(path, target);
}

/** By renaming, so that a link in its place is replaced and not followed. */
function write({ path, hash, bytes: given, isLink, mode }: Version, target: string): void {
  const bytes = given ?? sharedCopies().read(hash);
  if (!bytes) throw new Error('its copy is missing or damaged');
  const absolute = join(target, path);
  const temporary = onDisk(temporaryNameFor(join(dirname(absolute), '.donegate')));
  mkdirSync(onDisk(dirname(absolute)), { recursive: true });
  try {
    if (isLink) symlinkSync(bytes, temporary);
    else {
      writeFileSync(temporary, bytes, { mode: 0o600, flag: 'wx' });
      chmodSync(temporary, mode);
    }
    renameSync(temporary, onDisk(absolute));
  } catch (error) {
    attempt(() => unlinkSync(temporary));
    throw error;
  }
}

/** Runs `action` unless the entry has a problem, and turns a failure into one. */
function carryOut(entry: Restored, action: () => void): void {
  try {
    if (!entry.problem) action();
  } catch (error) {
    entry.problem = codeOf(error) ? `it could not be written (${codeOf(error)})` : messageOf(error);
  }
}

function saveWhatIsThere(entries: Restored[], target: string, limits: Limits): Checkpoint | undefined {
  const atRisk = entries.filter(({ overwrites, problem }) => overwrites && !problem);
  if (atRisk.length === 0) return undefined;
  const paths = atRisk.map(({ path }) => path);
  // Somebody is waiting for this on purpose, so it has no time limit.
  const taken = attempt(() => checkpointFiles(target, paths, { reason: 'restore' }, { ...limits, seconds: Infinity }));
  const saved = new Set(taken?.contents.files.filter(({ hash }) => hash).map(({ path }) => path));
  for (const entry of atRisk.filter(({ path }) => !saved.has(path)))
    entry.problem = 'the file in its place could not be saved first. Move that away, or use --to';
  return saved.size > 0 ? taken?.checkpoint : undefined;
}

export function restore(request: RestoreRequest, limits: Limits, isDryRun: boolean): RestoreOutcome {
  const target = realPath(request.target);
  const { files, repositories } = planRestore({ ...request, target }, sharedCopies());
  const ofFiles = files.map(({ path, from }): Restored => {
    return { path, from, overwrites: kindOf(join(target, path)) !== undefined, problem: obstacleToFile(path, target) };
  });
  const ofRepositories = repositories.map(({ repository, commits, from }): Restored => {
    const path = `${repository.path}.git`;
    return { path, from, commits: commits.count, problem: obstacleTo(path, target) };
  });
  const entries = [...ofFiles, ...ofRepositories];
  if (isDryRun) return { entries };

  const undo = saveWhatIsThere(ofFiles, target, limits);
  for (const [index, entry] of ofFiles.entries()) {
    // A link that was restored a moment ago may stand in the way of this file.
    entry.problem ??= obstacleToFile(entry.path, target);
    carryOut(entry, () => write(files[index]!, target));
  }
  for (const [index, entry] of ofRepositories.entries()) {
    const { repository, commits } = repositories[index]!;
    entry.problem ??= obstacleTo(entry.path, target);
    carryOut(
      entry,
      () => (entry.notes = putCommitsBack(join(target, repository.path), repository, commits, sharedCopies())),
    );
  }
  return { entries, undo };
}
