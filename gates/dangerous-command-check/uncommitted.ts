import { posix } from 'node:path';
import { plural } from '../../core/text';
import type { World } from '../../core/world';
import type { Effect } from '../../parsers/shell';
import { isOutput, isPrecious } from '../shared/commands/disposable';
import { foldersUp, named } from '../shared/commands/places';

/** What git holds no committed copy of. */
export interface Unsaved {
  path: string;
  state: 'unstaged' | 'staged' | 'conflicted' | 'untracked' | 'ignored';
}

/** What one effect is judged with. */
export interface LineState {
  world: World;
  /** What the line has done to files and with git before this effect. */
  earlier: Effect[];
  /** What the line has committed or stashed by now. */
  saved?: 'tracked' | 'all';
  /** A hook may refuse the commit, and the line goes on regardless. */
  savingMayFail?: boolean;
  /** Asks each question once. Undefined when git fails, or has been asked too much for one command. */
  git(args: string[], cwd: string): string | undefined;
}

const MOST_QUERIES = 30;

export function newLineState(world: World): LineState {
  const answers = new Map<string, string | undefined>();
  return {
    world,
    earlier: [],
    git(args, cwd) {
      const key = [cwd, ...args].join('\0');
      if (!answers.has(key) && answers.size < MOST_QUERIES) answers.set(key, world.git(args, cwd));
      return answers.get(key);
    },
  };
}

export const repositoryOf = (folder: string, world: World): string | undefined =>
  [...foldersUp(folder)].find((candidate) => world.kindOf(`${candidate}/.git`));

function stateOf(code: string): Unsaved['state'] | undefined {
  if (code === '??') return 'untracked';
  if (code === '!!') return 'ignored';
  if (/U|AA|DD/.test(code)) return 'conflicted';
  // A deleted file is still in git.
  return /[MTA]$/.test(code) ? 'unstaged' : /^[MTA]/.test(code) ? 'staged' : undefined;
}

export const isTracked = ({ state }: Unsaved): boolean => state !== 'untracked' && state !== 'ignored';

/** Drops output, litter, and what the line has saved by now. `path` is still relative here. */
export function isWorthKeeping(entry: Unsaved, { saved }: LineState): boolean {
  if (entry.state === 'ignored') return isPrecious(entry.path);
  return isTracked(entry) ? !saved : saved !== 'all' && !isOutput(entry.path);
}

/** The unsaved work that `pathspecs` cover, with absolute paths. Undefined when git cannot tell. */
export function unsavedIn(
  cwd: string,
  pathspecs: string[],
  untracked: boolean,
  soFar: LineState,
): Unsaved[] | undefined {
  const top = repositoryOf(cwd, soFar.world);
  const scope = untracked ? ['--untracked-files=all', '--ignored=matching'] : ['--untracked-files=no'];
  const status = top && soFar.git(['status', '--porcelain', '-z', '--no-renames', ...scope, '--', ...pathspecs], cwd);
  return status?.split('\0').flatMap((row) => {
    const [state, path] = [stateOf(row.slice(0, 2)), row.slice(3).replace(/\/$/, '')];
    return state && isWorthKeeping({ state, path }, soFar) ? [{ state, path: posix.join(top!, path) }] : [];
  });
}

/** Such as "uncommitted changes in src/app.ts and 2 more files". */
export function describeLoss(lost: readonly Unsaved[], world: World): string {
  const first = lost.find(isTracked) ?? lost[0]!;
  const kind = isTracked(first) ? 'uncommitted changes in' : `the ${first.state} file`;
  const more = new Set(lost.map(({ path }) => path)).size - 1;
  return `${kind} ${named(first.path, world)}${more > 0 ? ` and ${plural(more, 'more file')}` : ''}`;
}

export const adviceFor = (lost: readonly Unsaved[]): string | undefined =>
  lost.some(({ state }) => state === 'ignored') ? 'Delete the build output by name, and leave the rest.' : undefined;
