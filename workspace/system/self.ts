import { join } from 'node:path';
import { isInside, projectPath, withSlashes } from '../../core/paths';
import { realPath } from './files';
import { BUNDLE } from './locations';

/** One word for `sh`, whatever the path holds. */
export const shellQuoted = (path: string): string =>
  /["$`\\!]/.test(path) ? `'${path.replaceAll("'", `'\\''`)}'` : `"${path}"`;

/** Starts this copy of donegate on this machine. */
export const absoluteLaunch = (): string => `node ${shellQuoted(withSlashes(BUNDLE))}`;

/** Where this copy lies in the project, and so in every clone of it. Undefined when it is installed elsewhere. */
export function bundleInProject(root: string): string | undefined {
  const installed = 'node_modules/donegate/dist/donegate.cjs';
  if (realPath(join(root, installed)) === realPath(BUNDLE)) return installed;
  const inside = isInside(realPath(root), realPath(BUNDLE)) ? projectPath(realPath(root), realPath(BUNDLE)) : undefined;
  // In a home folder, a global install lies "inside" too, under a dotted folder.
  return inside && /^\w[\w@./ -]*$/.test(inside) ? inside : undefined;
}
