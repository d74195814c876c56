// Keeps the files that are for one machine out of `git status`, without an edit to the shared .gitignore.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { projectPath } from '../../core/paths';
import { attempt, realPath } from '../../workspace/system/files';
import { git, gitLine } from '../../workspace/system/git';
import type { FileStep } from '../../workspace/system/plan';
import { checkoutOf } from '../../workspace/system/worktrees';

const MARK = '# added by donegate';

function entryFor(path: string, top: string): string {
  const pattern = projectPath(checkoutOf(path) ?? top, path).replace(/[\\*?[]/g, '\\$&');
  return `${MARK}\n/${pattern}\n`;
}

/** Edits `.git/info/exclude`, which all of a repository's worktrees read. `shown` loses only entries of donegate's. */
export function exclusionSteps(
  root: string,
  { hidden = [], shown = [] }: { hidden?: string[]; shown?: string[] },
): FileStep[] {
  const top = checkoutOf(root);
  const relative = top && gitLine(['rev-parse', '--git-path', 'info/exclude'], top);
  if (!top || !relative) return [];
  const path = resolve(realPath(top), relative);
  const before = existsSync(path)
    ? attempt(() => new TextDecoder('utf8', { fatal: true }).decode(readFileSync(path)))
    : '';
  if (before === undefined) return [];
  const isIgnored = (file: string): boolean =>
    git(['check-ignore', '-q', '--', file], checkoutOf(file) ?? top) !== undefined;
  const kept = shown.reduce((text, file) => text.replace(entryFor(file, top), ''), before);
  const entries = new Set(hidden.filter((file) => !isIgnored(file)).map((file) => entryFor(file, top)));
  const added = [...entries].filter((entry) => !kept.includes(entry)).join('');
  const text = added && /[^\n]$/.test(kept) ? `${kept}\n${added}` : kept + added;
  return text === before ? [] : [{ action: 'write', path, text }];
}
