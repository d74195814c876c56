import { posix } from 'node:path';
import { isKnown, resolvePath } from '../../parsers/shell';
import { byName, isAmong } from '../../parsers/shell/options';
import { hasGlob } from '../../parsers/shell/wildcard';
import type { GitCall } from './git-call';
import { real } from '../shared/commands/places';
import { isScratch } from './scratch';
import { isWorthKeeping, type Scene, type Unsaved, unsavedIn } from './uncommitted';

/** Finds what would be lost, or undefined when git cannot tell. It runs only when the repository can be asked. */
type Loss = () => Unsaved[] | undefined;

/** An unknown path could be any. */
const pathspecsOf = (words: string[]): string[] => (words.every(isKnown) ? words : []);

const changes =
  ({ cwd }: GitCall, scene: Scene, words: string[] = [], states = 'unstaged staged conflicted'): Loss =>
  () =>
    unsavedIn(real(cwd, scene.world), pathspecsOf(words), false, scene)?.filter(({ state }) => isAmong(state, states));

function checkout(call: GitCall, scene: Scene): Loss | undefined {
  const { operands, beforeDashes, cwd, run } = call;
  if (call.has('-p --patch')) return undefined;
  const isPath = (word: string): boolean =>
    isKnown(word)
      ? hasGlob(word) ||
        /^[.:]|\/$/.test(word) ||
        (run.remote ? /\.[a-z]{1,4}$/.test(word) : !!scene.world.kindOf(resolvePath(cwd, word)))
      : run.wrappers.includes('xargs');
  const firstPath = call.has('-b -B')
    ? -1
    : (beforeDashes ?? (operands.length > 1 && !isPath(operands[0]!) ? 1 : operands.findIndex(isPath)));
  const paths = firstPath < 0 ? [] : operands.slice(firstPath);
  if (paths.length === 0) return call.has('-f --force --pathspec-from-file') ? changes(call, scene) : undefined;
  const loss = changes(call, scene, paths, firstPath > 0 ? 'unstaged staged' : 'unstaged');
  // A branch wins over a folder of the same name.
  const isBranch = (): boolean =>
    beforeDashes === undefined &&
    operands.length === 1 &&
    !!scene.git(['rev-parse', '-q', '--verify', `refs/heads/${paths[0]}`], cwd);
  return () => (isBranch() ? [] : loss());
}

function clean(call: GitCall, scene: Scene): Loss | undefined {
  const isForced = call.has('-f --force') || call.settings.some((setting) => /^clean\.requireforce=/i.test(setting));
  if (!isForced || call.has('-n --dry-run -i --interactive')) return undefined;
  const cwd = real(call.cwd, scene.world);
  const kept = call.values('-e --exclude').flatMap((name) => [`:(exclude)${name}`, `:(exclude)*/${name}`]);
  const paths = pathspecsOf(call.operands);
  const entersFolders = call.has('-d') || paths.length > 0;
  const list = (state: Unsaved['state'], flags: string[]): Unsaved[] | undefined =>
    scene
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
      .filter((path) => path !== '' && !path.endsWith('/') && isWorthKeeping({ path, state }, scene))
      .map((path) => ({ path: posix.join(cwd, path), state }));
  return () => {
    if (paths.length > 0 && paths.every((path) => isScratch(resolvePath(cwd, path), [], scene.world))) return [];
    const untracked = call.has('-X') ? [] : list('untracked', entersFolders ? [] : ['--directory']);
    const ignored = call.has('-x -X') ? list('ignored', ['--ignored', '--directory']) : [];
    return untracked && ignored && [...untracked, ...ignored];
  };
}

function worktree(call: GitCall, scene: Scene): Loss | undefined {
  const [action, folder] = call.operands;
  if (action !== 'remove' || folder === undefined || !call.has('-f --force')) return undefined;
  const path = real(resolvePath(call.cwd, folder), scene.world);
  if (!isKnown(path)) return () => undefined;
  return () => (scene.world.kindOf(`${path}/.git`) ? unsavedIn(path, [], true, scene) : []);
}

/** The git commands that can discard uncommitted work. Each gives nothing when this call is not of that form. */
export const DISCARDS = byName<(call: GitCall, scene: Scene) => Loss | undefined | false>({
  reset: (call, scene) => call.has('--hard') && changes(call, scene),
  switch: (call, scene) => call.has('-f --force --discard-changes') && changes(call, scene),
  restore(call, scene) {
    if (call.has('-p --patch') || (call.has('-S --staged') && !call.has('-W --worktree'))) return undefined;
    return changes(call, scene, call.operands, call.has('-S --staged') ? 'unstaged staged' : 'unstaged');
  },
  rm: (call, scene) =>
    call.has('-f --force') && !call.has('--cached -n --dry-run') && changes(call, scene, call.operands),
  'checkout-index': (call, scene) =>
    call.has('-f --force') && !call.has('--prefix') && changes(call, scene, call.operands, 'unstaged'),
  'read-tree': (call, scene) => call.has('--reset') && call.has('-u') && changes(call, scene),
  checkout,
  clean,
  worktree,
});
