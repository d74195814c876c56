import { posix } from 'node:path';
import { isKnown, resolvePath } from '../../parsers/shell';
import { byName, isAmong } from '../../parsers/shell/options';
import { hasGlob } from '../../parsers/shell/wildcard';
import type { GitCall } from './git-call';
import { real } from '../shared/commands/places';
import { isScratch } from '../shared/commands/scratch';
import { isWorthKeeping, type LineState, type Unsaved, unsavedIn } from './uncommitted';

/** Finds what would be lost, or undefined when git cannot tell. It runs only when the repository can be asked. */
type Loss = () => Unsaved[] | undefined;

/** An unknown path could be any. */
const pathspecsOf = (words: string[]): string[] => (words.every(isKnown) ? words : []);

const changes =
  ({ cwd }: GitCall, soFar: LineState, words: string[] = [], states = 'unstaged staged conflicted'): Loss =>
  () =>
    unsavedIn(real(cwd, soFar.world), pathspecsOf(words), false, soFar)?.filter(({ state }) => isAmong(state, states));

function checkout(call: GitCall, soFar: LineState): Loss | undefined {
  const { operands, beforeDashes, cwd, run } = call;
  if (call.has('-p --patch')) return undefined;
  const isPath = (word: string): boolean =>
    isKnown(word)
      ? hasGlob(word) ||
        /^[.:]|\/$/.test(word) ||
        (run.remote ? /\.[a-z]{1,4}$/.test(word) : !!soFar.world.kindOf(resolvePath(cwd, word)))
      : run.wrappers.includes('xargs');
  const firstPath = call.has('-b -B')
    ? -1
    : (beforeDashes ?? (operands.length > 1 && !isPath(operands[0]!) ? 1 : operands.findIndex(isPath)));
  const paths = firstPath < 0 ? [] : operands.slice(firstPath);
  if (paths.length === 0) return call.has('-f --force --pathspec-from-file') ? changes(call, soFar) : undefined;
  const loss = changes(call, soFar, paths, firstPath > 0 ? 'unstaged staged' : 'unstaged');
  // A branch wins over a folder of the same name.
  const isBranch = (): boolean =>
    beforeDashes === undefined &&
    operands.length === 1 &&
    !!soFar.git(['rev-parse', '-q', '--verify', `refs/heads/${paths[0]}`], cwd);
  return () => (isBranch() ? [] : loss());
}

function clean(call: GitCall, soFar: LineState): Loss | undefined {
  const isForced = call.has('-f --force') || call.settings.some((setting) => /^clean\.requireforce=/i.test(setting));
  if (!isForced || call.has('-n --dry-run -i --interactive')) return undefined;
  const cwd = real(call.cwd, soFar.world);
  const kept = call.values('-e --exclude').flatMap((name) => [`:(exclude)${name}`, `:(exclude)*/${name}`]);
  const paths = pathspecsOf(call.operands);
  const entersFolders = call.has('-d') || paths.length > 0;
  const list = (state: Unsaved['state'], flags: string[]): Unsaved[] | undefined =>
    soFar
      .git(
        [
          'ls-files',
          '-z',
          '--others',
          '--exclude-standard',
          ...flags,
          '--',
          ...(paths.length > 0 ? paths : ['.']),
          ...kept,
        ],
        cwd,
      )
      ?.split('\0')
      .filter((path) => path !== '' && !path.endsWith('/') && isWorthKeeping({ path, state }, soFar))
      .map((path) => ({ path: posix.join(cwd, path), state }));
  return () => {
    if (paths.length > 0 && paths.every((path) => isScratch(resolvePath(cwd, path), [], soFar.world))) return [];
    const untracked = call.has('-X') ? [] : list('untracked', entersFolders ? [] : ['--directory']);
    const ignored = call.has('-x -X') ? list('ignored', ['--ignored', '--directory']) : [];
    return untracked && ignored && [...untracked, ...ignored];
  };
}

function worktree(call: GitCall, soFar: LineState): Loss | undefined {
  const [action, folder] = call.operands;
  if (action !== 'remove' || folder === undefined || !call.has('-f --force')) return undefined;
  const path = real(resolvePath(call.cwd, folder), soFar.world);
  if (!isKnown(path)) return () => undefined;
  return () => (soFar.world.kindOf(`${path}/.git`) ? unsavedIn(path, [], true, soFar) : []);
}

/** The git commands that can discard uncommitted work. Each gives nothing when this call is not of that form. */
export const DISCARDS = byName<(call: GitCall, soFar: LineState) => Loss | undefined | false>({
  reset: (call, soFar) => call.has('--hard') && changes(call, soFar),
  switch: (call, soFar) => call.has('-f --force --discard-changes') && changes(call, soFar),
  restore(call, soFar) {
    if (call.has('-p --patch') || (call.has('-S --staged') && !call.has('-W --worktree'))) return undefined;
    return changes(call, soFar, call.operands, call.has('-S --staged') ? 'unstaged staged' : 'unstaged');
  },
  rm: (call, soFar) =>
    call.has('-f --force') && !call.has('--cached -n --dry-run') && changes(call, soFar, call.operands),
  'checkout-index': (call, soFar) =>
    call.has('-f --force') && !call.has('--prefix') && changes(call, soFar, call.operands, 'unstaged'),
  'read-tree': (call, soFar) => call.has('--reset') && call.has('-u') && changes(call, soFar),
  checkout,
  clean,
  worktree,
});
