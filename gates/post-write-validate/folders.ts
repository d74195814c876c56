import { dirname } from 'node:path';

/** The folders that hold an absolute path, the nearest first. */
export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}
