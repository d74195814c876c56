import { git, splitAtNul } from '../system/git';
import type { Snapshot } from './snapshot';
import type { WorkTree } from './work-tree';

/** What git did during the turn. */
export interface History {
  /** Files in the commits that the agent made, relative to the project root. */
  committed: string[];
  /** Commits whose content came from elsewhere: by pull, merge, checkout, rebase or an older stash. */
  arrivals: string[];
}

interface Move {
  id: string;
  parents: string[];
  seconds: number;
  action: string;
}

const OWN_COMMIT = /^commit(?: \((?:initial|amend)\))?:/;
const MERGE_COMMIT = /^commit \(merge\):|: Merge made by/;
const REPLAYED_COMMIT = /\((?:pick|continue|finish|squash|fixup|reword|edit|abort)\):/;
const IN_PROGRESS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'FETCH_HEAD'];

/** Newest first. */
function movesSince({ head, at }: Snapshot, root: string): Move[] {
  const rows = git(['reflog', '-n500', '--date=unix', '--format=%H%x09%P%x09%gd%x09%gs'], root)?.split('\n') ?? [];
  const moves = rows.filter(Boolean).map((row): Move => {
    const [id = '', parents = '', selector = '', action = ''] = row.split('\t');
    return { id, parents: parents.split(' '), seconds: Number(/\{(\d+)\}/.exec(selector)?.[1]), action };
  });
  const start = moves.findIndex(({ id, seconds }) => id === head && seconds * 1000 <= at);
  return start >= 0 ? moves.slice(0, start) : moves.filter(({ seconds }) => (seconds + 1) * 1000 >= at);
}

function commitsNamed(names: string[], root: string): string[] {
  const input = names.map((name) => `${name}^{commit}\n`).join('');
  return git(['cat-file', '--batch-check'], root, input)?.match(/^[0-9a-f]+(?= commit )/gm) ?? [];
}

function filesIn(commits: string[], root: string): string[] {
  if (commits.length === 0) return [];
  const flags = ['--stdin', '--root', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames', '--relative'];
  return splitAtNul(git(['diff-tree', ...flags], root, `${commits.join('\n')}\n`) ?? '');
}

export function historyOf(snapshot: Snapshot, { head, unmerged }: WorkTree, sources: string[], root: string): History {
  const moves = head === snapshot.head ? [] : movesSince(snapshot, root);
  const own = moves.filter(({ action }) => OWN_COMMIT.test(action)).map(({ id }) => id);
  // These hold the agent's work as well as anyone else's, so they excuse nothing.
  const mixed = moves
    .filter(({ action }) => MERGE_COMMIT.test(action) || REPLAYED_COMMIT.test(action))
    .map(({ id }) => id);
  const reached = moves.flatMap(({ id, parents, action }) => (MERGE_COMMIT.test(action) ? parents.slice(1) : [id]));
  const named = sources.filter((name) => !name.startsWith('stash'));
  const candidates = [
    ...reached,
    ...(sources.length > 0 || unmerged ? commitsNamed([...named, ...IN_PROGRESS], root) : []),
  ];
  const excluded = new Set([...own, ...mixed, snapshot.head]);
  const stash = snapshot.stash ? [snapshot.stash, `${snapshot.stash}^3`] : [];
  return {
    committed: filesIn(own, root),
    arrivals: [...new Set(candidates), ...stash].filter((id) => !excluded.has(id)),
  };
}
