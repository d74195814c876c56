// Finds the files that no commit holds as they are. It reads no file, and writes nothing.
import { type Dirent, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isInside, projectPath } from '../../core/paths';
import { attempt, kindOf, readText, realPath } from '../system/files';
import { gitBytes, splitAtNul } from '../system/git';
import { stateFolder } from '../system/locations';
import { decodeNames, onDisk } from '../system/names';
import { holdsHome, isWorktree, repositoryTop } from '../system/repositories';
import { isAtOrBelow, type LeftOut, type Repository } from './model';
import { isCacheFolder, isInCache, isIrreplaceable, isOutputFolder } from './worth';

const MOST_FILES = 20_000;
const MOST_NAMES_IN_IGNORED_FOLDER = 5000;
/** How many fields stand before the path, for each kind of row in `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1, '!': 1 };
const STATUS = 'status --porcelain=v2 -z --branch --no-ahead-behind -uall --no-renames --ignore-submodules'.split(' ');

export interface UnsavedFile {
  path: string;
  /** No commit has this path. */
  isNew: boolean;
  isIgnored?: boolean;
}

export interface Unsaved {
  /** The folder that the paths are relative to. */
  project: string;
  /** Tracked files that were deleted are among them. */
  files: UnsavedFile[];
  repositories: Repository[];
  leftOut: LeftOut[];
  /** Not every file could be listed. */
  isPartial?: boolean;
}

interface Search extends Unsaved {
  deadline: number;
  mostFiles: number;
  /** Folders that hold a repository of their own. */
  nested: string[];
}

function giveUp(search: Search, folder: string, reason: string): void {
  search.leftOut.push({ path: folder || '.', reason });
  search.isPartial ||= folder === '';
}

function entriesOf(folder: string): { name: string; entry: Dirent }[] {
  const options = { withFileTypes: true, encoding: 'buffer' as BufferEncoding } as const;
  const entries = attempt(() => readdirSync(onDisk(folder), options)) ?? [];
  return entries.map((entry) => ({ name: decodeNames(entry.name as unknown as Buffer), entry }));
}

/** Shallow files first. In an ignored folder, only what cannot be rebuilt counts. */
function walk(search: Search, start: string, isIgnored: boolean): void {
  const folders = [start];
  let namesLeft = isIgnored ? MOST_NAMES_IN_IGNORED_FOLDER : Infinity;
  for (const folder of folders) {
    if (namesLeft <= 0) return;
    if (search.files.length > search.mostFiles || Date.now() > search.deadline)
      return giveUp(search, start, 'it holds too many files to look through in time');
    const entries = entriesOf(join(search.project, folder));
    namesLeft -= entries.length;
    if ((isIgnored || folder !== start) && entries.some(({ name }) => name === '.git')) {
      search.nested.push(folder);
      continue;
    }
    for (const { name, entry } of entries) {
      const path = folder + name;
      if (name === '.git') continue;
      if (!entry.isDirectory()) {
        if (!isIgnored || isIrreplaceable(path)) search.files.push({ path, isNew: true, isIgnored });
      } else if (isOutputFolder(name) && !isIgnored) walk(search, `${path}/`, true);
      else if (!isCacheFolder(name)) folders.push(`${path}/`);
    }
  }
}

function submodulesOf(folder: string): string[] {
  const listed = kindOf(join(folder, '.gitmodules')) ? (readText(join(folder, '.gitmodules')) ?? '') : '';
  return [...listed.matchAll(/^[ \t]*path[ \t]*=[ \t]*(\S.*)/gm)]
    .map((match) => match[1]!.trim())
    .filter((path) => isInside(folder, realPath(join(folder, path, '..'))) && kindOf(join(folder, path, '.git')));
}

function statusOf(search: Search, folder: string): string | undefined {
  const args = [...STATUS, '--ignored=matching'];
  const output = gitBytes(args, join(search.project, folder), { timeoutMs: search.deadline - Date.now() });
  return output && decodeNames(output);
}

function readStatus(search: Search, folder: string, status: string): void {
  const branch = /# branch\.head ([^\0]+)/.exec(status)?.[1];
  search.repositories.push({
    path: folder,
    head: /^# branch\.oid ([0-9a-f]+)/.exec(status)?.[1],
    branch: branch === '(detached)' ? undefined : branch,
    isWorktree: isWorktree(join(search.project, folder)) || undefined,
    unmerged: status.includes('\0u ') || undefined,
  });
  const ignoredFolders: string[] = [];
  for (const row of splitAtNul(status)) {
    const skipped = FIELDS_BEFORE_PATH[row[0]!];
    if (skipped === undefined) continue;
    const path = folder + row.split(' ').slice(skipped).join(' ');
    const [isTracked, isIgnored] = [skipped > 1, row[0] === '!'];
    if (!isTracked && isInCache(path)) continue;
    if (path.endsWith('/')) (isIgnored ? ignoredFolders : search.nested).push(path);
    else if (!isIgnored || isIrreplaceable(path))
      search.files.push({ path, isNew: !isTracked || /^1 (?:A|\.A)/.test(row), isIgnored });
  }
  for (const path of ignoredFolders) walk(search, path, true);
  search.nested.push(...submodulesOf(resolve(search.project, folder)).map((path) => `${folder}${path}/`));
}

/** Where git fails at once, as in a broken repository, the folder is taken as a plain one. */
function searchFolder(search: Search, folder: string, status: string | undefined): void {
  if (status !== undefined) readStatus(search, folder, status);
  else if (Date.now() >= search.deadline) giveUp(search, folder, 'git took too long to list its changes');
  else walk(search, folder, false);
}

function isIgnoredBy(top: string, folder: string, status: string): boolean {
  for (let current = folder; current !== top; current = dirname(current))
    if (status.includes(`\0! ${projectPath(top, current)}/\0`)) return true;
  return false;
}

/** Covers the whole repository that `root` is in, or only `root` when no repository cares for it. */
export function findUnsaved(root: string, deadline: number, mostFiles = MOST_FILES): Unsaved {
  const [folder, top] = [realPath(root), repositoryTop(root)];
  const search: Search = {
    project: top ?? folder,
    files: [],
    repositories: [],
    leftOut: [],
    nested: [],
    deadline,
    mostFiles,
  };
  const status = top && statusOf(search, '');
  if (holdsHome(search.project)) giveUp(search, '', 'a home folder is never searched');
  else if (top && status !== undefined && !isIgnoredBy(top, folder, status)) readStatus(search, '', status);
  else {
    search.project = folder;
    searchFolder(search, '', undefined);
  }
  for (const nested of search.nested) searchFolder(search, nested, statusOf(search, nested));

  const { project, repositories, leftOut } = search;
  const ownState = projectPath(project, realPath(stateFolder()));
  const files = [...new Map(search.files.map((file) => [file.path, file])).values()].filter(
    ({ path }) => !isAtOrBelow(ownState, path),
  );
  if (files.length > mostFiles && !search.isPartial) giveUp(search, '', 'it holds too many unsaved files');
  return { project, files: files.slice(0, mostFiles), repositories, leftOut, isPartial: search.isPartial };
}
