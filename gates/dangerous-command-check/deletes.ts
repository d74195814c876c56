import { posix } from 'node:path';
import { baseName } from '../../core/paths';
import type { World } from '../../core/world';
import { type Delete, isKnown, type Selection, UNKNOWN } from '../../parsers/shell';
import { isAmong } from '../../parsers/shell/options';
import { matchesWildcard } from '../../parsers/shell/wildcard';
import { isCache, isOutput } from '../shared/commands/disposable';
import {
  expandGlob,
  isWithin,
  matchesName,
  named,
  placeOf,
  real,
  realEntry,
  splitAtPattern,
} from '../shared/commands/places';
import type { CommandFinding } from './rules';
import { isScratch } from '../shared/commands/scratch';
import {
  adviceFor,
  describeLoss,
  isTracked,
  repositoryOf,
  type LineState,
  type Unsaved,
  unsavedIn,
} from './uncommitted';

const SYSTEM_FOLDERS =
  '/bin /boot /dev /etc /home /lib /lib32 /lib64 /media /mnt /opt /proc /root /run /sbin /srv /sys /tmp /usr /var ' +
  '/usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/include /usr/share /usr/local /usr/local/bin /usr/local/lib /var/lib ' +
  '/var/log /Applications /Library /System /Users /Volumes /private /private/etc /private/var /opt/homebrew';
const EVERYTHING = /^(?:\*{1,2}|\*\.\*)$/;

/** What a delete reaches: `base`, or what the patterns in `rest` and the selection pick below it. */
interface Reach {
  base: string;
  rest: string[];
  selection?: Selection;
}

const picksAll = ({ rest, selection }: Reach): boolean =>
  rest.every((pattern) => EVERYTHING.test(pattern)) &&
  (!selection ||
    (!selection.narrowed && selection.except.length === 0 && selection.names.every((name) => name === '*')));

function catastrophe(path: string, remote: boolean, soFar: LineState): CommandFinding | undefined {
  const { world, earlier } = soFar;
  const deletes = (what: string, final = false): CommandFinding => ({
    rule: 'catastrophic-delete',
    message: `This deletes ${what}.`,
    final,
  });
  const holds = (folder: string): boolean => isWithin(path, folder) || isWithin(path, real(folder, world));
  if (/^(?:\/|[A-Za-z]:\/?)$/.test(path)) return deletes('the whole file system', true);
  if (holds(world.home)) return deletes('the home folder', true);
  if (isAmong(path, SYSTEM_FOLDERS)) return deletes(`the system folder ${path}`);
  if (holds(world.root)) return deletes('the whole project');
  if (!/\/\.git(?:\/(?:objects|refs))?$/.test(path) || !(remote || isKnown(path))) return undefined;
  const isOwn = !remote && (placeOf(path, world) === 'temp' || isScratch(posix.dirname(path), earlier, world));
  return isOwn ? undefined : deletes(`the repository's history in ${named(path, world)}`);
}

/** The folders that a recursive delete removes or empties. `written` is the base before links are followed. */
function wholeFolders(reach: Reach, written: string, remote: boolean, world: World): string[] {
  const { base, rest, selection } = reach;
  if (picksAll(reach)) {
    const emptiesTemp =
      (rest.length > 0 || selection) && written === '/tmp' && !isWithin(base, real(world.root, world));
    return emptiesTemp ? [] : [written, base];
  }
  if (selection?.narrowed || selection?.except.length) return [];
  const names = selection?.names.length ? selection.names : [''];
  const patterns = names.map((name) => posix.join(base, ...rest, name));
  return remote ? patterns : patterns.flatMap((pattern) => expandGlob(pattern, world));
}

function reaches({ base, rest, selection }: Reach, path: string): boolean {
  if (!isWithin(base, path)) return false;
  const parts = path.slice(base.length).split('/').filter(Boolean);
  const isDeep = rest.includes('**');
  if (isDeep && !parts.some((part) => matchesName(rest.at(-1)!, part))) return false;
  if (!isDeep && !rest.every((pattern, index) => matchesName(pattern, parts[index] ?? '.'))) return false;
  if (!selection) return true;
  const below = parts.slice(rest.length, rest.length + (selection.maxDepth ?? parts.length));
  const matches = (pattern: string): boolean =>
    pattern.includes('/')
      ? matchesWildcard(`*${pattern.replace(/^\./, '')}`, path) || path.includes(`${pattern.replace(/^\./, '')}/`)
      : [baseName(base), ...below].some((name) => matchesWildcard(pattern, name));
  return (selection.names.length === 0 || selection.names.some(matches)) && !selection.except.some(matches);
}

/** Outside a repository nothing is saved, so whatever is there would be lost. */
function unversioned(reach: Reach, { world }: LineState): Unsaved[] {
  const pending = [reach.base];
  const found: Unsaved[] = [];
  for (const path of pending) {
    if (isOutput(named(path, world))) continue;
    const kind = world.kindOf(path);
    if (kind === 'folder' && pending.length < 2000)
      pending.push(
        ...world
          .list(path)
          .slice(0, 2000)
          .map((name) => `${path}/${name}`),
      );
    else if (kind === 'file') found.push({ path, state: 'untracked' });
  }
  return found;
}

function lossIn(reach: Reach, soFar: LineState): Unsaved[] {
  const { world, earlier } = soFar;
  const { base, rest, selection } = reach;
  const names = selection ? selection.names : [rest.at(-1) ?? baseName(base)];
  const onlyCaches = named(base, world).split('/').some(isCache) || (names.length > 0 && names.every(isCache));
  const kind = onlyCaches ? undefined : world.kindOf(base);
  if (kind !== 'file' && kind !== 'folder') return [];
  if (rest.length > 0 && !rest.includes('**') && expandGlob([base, ...rest].join('/'), world).length === 0) return [];
  const top = repositoryOf(base, world);
  // After a few targets, one question about the whole tree serves all the others.
  const pathspecs = earlier.length > 8 || base === top ? [] : [`:(literal)${posix.relative(top ?? '', base)}`];
  const unsaved = (top === undefined ? undefined : unsavedIn(top, pathspecs, true, soFar)) ?? unversioned(reach, soFar);
  const targetOf = ({ path }: Unsaved): string =>
    selection ? path : path.split('/', base.split('/').length + rest.length).join('/');
  const scratch = new Map<string, boolean>();
  return unsaved.filter((entry) => {
    const movedAway = earlier.some(
      (one) => one.kind === 'move' && isWithin(one.path, entry.path) && !reaches(reach, one.to),
    );
    if (!reaches(reach, entry.path) || movedAway) return false;
    const target = targetOf(entry);
    if (!scratch.has(target)) scratch.set(target, isScratch(target, [], world));
    return !scratch.get(target) || (isTracked(entry) && isWithin(top!, real(world.root, world)));
  });
}

/** What the line has moved into the reach is deleted with it. */
function movedIn(reach: Reach, soFar: LineState): Unsaved[] {
  return soFar.earlier.flatMap((effect) => {
    if (effect.kind !== 'move' || !reaches(reach, realEntry(effect.to, soFar.world))) return [];
    const source = splitAtPattern(realEntry(effect.path, soFar.world));
    const isInProject = placeOf(source.base, soFar.world) === 'project';
    return isInProject ? lossIn({ ...source, selection: effect.selection }, { ...soFar, earlier: [] }) : [];
  });
}

export function judgeDelete(effect: Delete, soFar: LineState): CommandFinding | undefined {
  const { world, earlier } = soFar;
  const { path, selection, recursive, followsLink, remote = false } = effect;
  const { base: written, rest } = splitAtPattern(path);
  const isTree = recursive || selection !== undefined;
  // Deleting files by name is everyday work.
  if (selection?.holdsNoData || (!isTree && (rest.length === 0 || !isKnown(path)))) return undefined;
  const follows = followsLink || rest.length > 0;
  const base = remote ? written : follows ? real(written, world) : realEntry(written, world);
  const reach = { base, rest, selection };
  const label = named(posix.join(base, ...rest), world).replace(/^\/(?=…)/, '');

  for (const candidate of isTree ? wholeFolders(reach, written, remote, world) : []) {
    const finding = catastrophe(candidate, remote, soFar);
    if (finding) return finding;
  }
  const place = !remote ? placeOf(base, world) : /^\/(?:var\/)?tmp(?:\/|$)/.test(base) ? 'temp' : 'outside';
  if (remote && (place === 'temp' || isCache(baseName(path)) || (!isKnown(path[0]!) && isOutput(path))))
    return undefined;
  const couldBeAnything = !isKnown(path[0]!) || (rest[0] === UNKNOWN && base === real(world.root, world));
  if (couldBeAnything || (place === 'outside' && !isKnown(path)))
    return {
      rule: 'unresolved-delete',
      message: 'This deletes recursively, and its target is not known until it runs.',
    };
  if (place === 'outside' && (isTree || picksAll(reach)) && (remote || !isScratch(base, earlier, world))) {
    const where = remote ? 'on another host or in a container' : 'outside the project';
    return { rule: 'outside-delete', message: `This deletes ${selection ? 'files under ' : ''}${label}, ${where}.` };
  }
  const lost = [...(place === 'project' ? lossIn(reach, soFar) : []), ...movedIn(reach, soFar)];
  if (lost.length === 0) return undefined;
  return { rule: 'discard-work', message: `This deletes ${describeLoss(lost, world)}.`, suggestion: adviceFor(lost) };
}
