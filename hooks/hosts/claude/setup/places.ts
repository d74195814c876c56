// Claude Code's settings files, and the sessions that read each.
import { join } from 'node:path';
import { realPath } from '../../../../workspace/system/files';
import { checkoutOf, mainCheckoutOf } from '../../../../workspace/system/worktrees';
import type { InstallScope } from '../../../install/scope';
import { userHostFolder } from '../agents';

export interface SettingsFile {
  scope: InstallScope;
  path: string;
  /** Sessions in every subfolder and worktree read it. The others count only where the session starts. */
  reachesAll: boolean;
}

export const hostFolder = (scope: InstallScope, root: string): string =>
  scope === 'user' ? userHostFolder() : join(root, '.claude');

const localFile = (folder: string): string => join(folder, '.claude', 'settings.local.json');

/** The files that a session in `root` reads. Besides its own local file, that is the one of the main checkout. */
export function settingsFiles(root: string): SettingsFile[] {
  const top = checkoutOf(root);
  const widest = top && localFile(mainCheckoutOf(top));
  const files: SettingsFile[] = [
    { scope: 'project', path: join(root, '.claude', 'settings.json'), reachesAll: false },
    { scope: 'local', path: localFile(root), reachesAll: false },
    ...(widest ? [{ scope: 'local' as const, path: widest, reachesAll: true }] : []),
    { scope: 'user', path: join(userHostFolder(), 'settings.json'), reachesAll: true },
  ];
  // Where two are one file, as in the home folder, the later one says more of it.
  return [...new Map(files.map((file) => [realPath(file.path), file])).values()];
}
