// Where a repository's checkouts are, read from git's own files: a hook call has no time to start git.
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../core/paths';
import { kindOf, list, readText, realPath } from './files';
import { folderHolding, homeFolder } from './locations';

/** The top of the checkout that a folder is in. A repository of dotfiles at home makes no project of all below it. */
export function checkoutOf(folder: string): string | undefined {
  const top = folderHolding(folder, '.git');
  return top === undefined || (top !== resolve(folder) && isInside(top, homeFolder())) ? undefined : top;
}

function pathIn(file: string): string | undefined {
  const line = readText(file)?.replace(/^gitdir: |\r?\n$/g, '');
  return line ? realPath(resolve(realPath(dirname(file)), line)) : undefined;
}

/** The git folder that all of a repository's checkouts share. */
function sharedGitFolder(top: string): string {
  const own = join(realPath(top), '.git');
  const record = kindOf(own) === 'file' ? pathIn(own) : undefined;
  // Any folder can claim to be a worktree, so the repository must say so too.
  const isLinked = record && basename(dirname(record)) === 'worktrees' && pathIn(join(record, 'gitdir')) === own;
  return isLinked ? dirname(dirname(record)) : own;
}

/** The checkout that a worktree was added to. For any other, and in a bare repository, it is `top` itself. */
export function mainCheckoutOf(top: string): string {
  const shared = sharedGitFolder(top);
  return basename(shared) === '.git' && dirname(shared) !== realPath(top) ? dirname(shared) : top;
}

/** A folder, and then the same folder in the repository's other checkouts. */
export function inEveryCheckout(folder: string): string[] {
  const real = realPath(folder);
  const top = checkoutOf(real);
  if (!top) return [real];
  const records = join(sharedGitFolder(top), 'worktrees');
  const linked = list(records).flatMap((name) => pathIn(join(records, name, 'gitdir')) ?? []);
  const tops = [top, mainCheckoutOf(top), ...linked.map((marker) => dirname(marker))];
  return [...new Set(tops.map((other) => resolve(other, `.${real.slice(top.length)}`)))];
}

/** Tests whether a path lies in a project, in whichever checkout. */
export function belongsTo(root: string): (path: string) => boolean {
  const folders = inEveryCheckout(root);
  return (path) => folders.some((folder) => isInside(folder, realPath(path)));
}
