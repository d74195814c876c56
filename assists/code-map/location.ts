import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside } from '../../core/paths';
import { realPath } from '../../workspace/system/files';
import { folderHolding } from '../../workspace/system/locations';
import { projectStore } from '../../workspace/state/store';

export const indexPath = (root: string): string => join(projectStore(root).folder, 'code-map.bin');

export const isIndexed = (root: string): boolean => existsSync(indexPath(root));

/** The nearest indexed folder from `start` upwards, within its repository. */
export function indexedRoot(start: string): string | undefined {
  const real = realPath(start);
  const top = folderHolding(real, '.git');
  for (let folder = real; !top || isInside(top, folder); folder = dirname(folder)) {
    if (isIndexed(folder)) return folder;
    if (folder === dirname(folder)) break;
  }
  return undefined;
}
