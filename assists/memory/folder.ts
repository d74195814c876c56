import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isInside } from '../../core/paths';
import { attempt, realPath } from '../../workspace/system/files';

export const WITHDRAWN = /^(?:retired|archived?)$/i;
export const NOTE_PATH = /\.(?:md|markdown)$/i;
const RECORD_PATH = /^(?:decisions|runbooks|constraints|preferences|tech-debt|sessions)\/.*\.json$/i;
const MOST_FILES = 20_000;

export interface MemoryFolder {
  folder: string;
  /** The folders in it. */
  below: string[];
  /** The records and notes in it. */
  paths: string[];
}

/**
 * Links are passed over: one that stays in the folder leads to a file that is listed anyway.
 * A folder that is itself a link out of the project lists nothing.
 */
export function listMemory(root: string, memoryFolder: string): MemoryFolder {
  const folder = realPath(join(root, memoryFolder));
  const isOurs = [root, join(root, memoryFolder, '..')].some((home) => isInside(realPath(home), folder));
  const paths: string[] = [];
  const below = isOurs ? [''] : [];
  for (const inner of below) {
    for (const entry of attempt(() => readdirSync(join(folder, inner), { withFileTypes: true })) ?? []) {
      const path = inner + entry.name;
      if (entry.name.startsWith('.')) continue;
      if (entry.isFile() && (RECORD_PATH.test(path) || NOTE_PATH.test(path))) paths.push(path);
      else if (entry.isDirectory() && !WITHDRAWN.test(entry.name)) below.push(`${path}/`);
    }
    if (paths.length + below.length > MOST_FILES) break;
  }
  return { folder, below, paths: paths.slice(0, MOST_FILES) };
}
