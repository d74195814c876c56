import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isVendoredFolder } from '../../core/file-kinds';
import { isOutsideProject, projectPath } from '../../core/paths';
import { attempt } from '../system/files';
import { git, splitAtNul } from '../system/git';
import { folderHolding } from '../system/locations';

const MOST_FILES_OUTSIDE_GIT = 3000;
/** How many fields stand before the path, for each kind of row in `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };

/** The files whose text git cannot give back. Outside git, that is all of them. */
export interface WorkTree {
  inGit: boolean;
  /** Undefined before the first commit. */
  head?: string;
  /** A merge has stopped at conflicts. */
  unmerged?: boolean;
  uncommitted: string[];
}

function readRepository(root: string, top: string): WorkTree | undefined {
  const flags = [
    '--porcelain=v2',
    '-z',
    '--branch',
    '--no-ahead-behind',
    '-uall',
    '--no-renames',
    '--ignore-submodules',
  ];
  const output = git(['status', ...flags, '--', '.'], root);
  if (output === undefined) return undefined;
  const uncommitted = splitAtNul(output).flatMap((row) => {
    const skipped = FIELDS_BEFORE_PATH[row[0]!];
    if (skipped === undefined || row.endsWith('/')) return [];
    const path = projectPath(root, join(top, row.split(' ').slice(skipped).join(' ')));
    return isOutsideProject(path) ? [] : [path];
  });
  return {
    inGit: true,
    head: /^# branch\.oid ([0-9a-f]+)/.exec(output)?.[1],
    unmerged: output.includes('\0u '),
    uncommitted,
  };
}

function readFolder(root: string): WorkTree | undefined {
  const uncommitted: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of attempt(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []) {
      if (entry.isFile()) uncommitted.push(folder + entry.name);
      else if (
        entry.isDirectory() &&
        !isVendoredFolder(entry.name) &&
        !/^(?:\.|dist$|build$|target$)/.test(entry.name)
      ) {
        folders.push(`${folder}${entry.name}/`);
      }
    }
    if (uncommitted.length + folders.length > MOST_FILES_OUTSIDE_GIT) return undefined;
  }
  return { inGit: false, uncommitted };
}

/** Undefined for a large folder that git cannot describe. */
export function readWorkTree(root: string): WorkTree | undefined {
  const top = folderHolding(root, '.git');
  return (top && readRepository(root, top)) || readFolder(root);
}
