// Which files a turn may have changed, and what they held before.
import { dirname, join, resolve } from 'node:path';
import type { Step } from '../../core/evidence';
import { isForeignPath } from '../../core/file-kinds';
import { isOutsideProject, projectPath } from '../../core/paths';
import { attempt, type Content, kindOf, textOf } from '../system/files';
import { git, readBlobs, splitAtNul } from '../system/git';
import { folderHolding, homeFolder } from '../system/locations';
import type { Store } from '../state/store';
import { type History, historyOf } from './history';
import { type EarlierText, namedSources, type RecordedEdit } from './record';
import { type Snapshot, stampOf } from './snapshot';
import { readWorkTree } from './work-tree';

/** What is known of a path before its present text is read. */
interface Candidate {
  before: EarlierText;
  /** The versions that arrived from elsewhere. `null` where the file did not exist. */
  arrived: EarlierText[];
}

export type Candidates = Map<string, Candidate>;

export const earlierText = (content: Content | undefined): EarlierText =>
  content?.kind === 'missing' ? null : textOf(content);

/** A worktree or a submodule, which the project's own git does not look into. */
export function isInLinkedTree(root: string, path: string): boolean {
  const top = folderHolding(dirname(resolve(root, path)), '.git');
  return top !== undefined && top !== folderHolding(root, '.git') && kindOf(join(top, '.git')) === 'file';
}

/** For each file, the first earlier text that is known. Scratch files outside the project are left out. */
export function editedFiles(root: string, edits: readonly (RecordedEdit | Step)[]): Candidates {
  const candidates: Candidates = new Map();
  for (const edit of edits) {
    if (!('path' in edit)) continue;
    const path = projectPath(root, edit.path);
    if (candidates.get(path)?.before === undefined && (!isOutsideProject(path) || isInLinkedTree(root, path))) {
      candidates.set(path, { before: edit.before, arrived: [] });
    }
  }
  return candidates;
}

export function withoutIgnored(candidates: Candidates, root: string): Candidates {
  const paths = [...candidates.keys()].filter((path) => !isInLinkedTree(root, path));
  const ignored = new Set(
    splitAtNul((paths.length > 0 && git(['check-ignore', '-z', '--stdin'], root, paths.join('\0'))) || ''),
  );
  return new Map([...candidates].filter(([path]) => !ignored.has(path)));
}

/** Without a snapshot, the commands themselves say which files they wrote, and HEAD stands in for the earlier text. */
export async function filesWrittenByCommands(root: string, steps: readonly Step[]): Promise<Candidates> {
  const commands = steps.flatMap((step) => (step.kind === 'ran' ? [step] : []));
  if (commands.length === 0) return new Map();
  const { effectsOf } = await import('../../parsers/shell');
  const paths = commands
    .flatMap(({ command, cwd }) => attempt(() => effectsOf(command, { cwd, home: homeFolder(), root })) ?? [])
    .flatMap((effect) =>
      effect.kind === 'write' && effect.how !== 'touch' && !effect.source ? [projectPath(root, effect.path)] : [],
    )
    .filter((path) => !isOutsideProject(path) && kindOf(resolve(root, path)) === 'file');
  const blobs = readBlobs(
    paths.map((path) => `HEAD:./${path}`),
    root,
  );
  return new Map(paths.map((path) => [path, { before: earlierText(blobs.get(`HEAD:./${path}`)), arrived: [] }]));
}

/** Everything that differs from the snapshot, however it was written. */
export function differingFiles(
  root: string,
  session: Store,
  snapshot: Snapshot,
  edited: Candidates,
): Candidates | undefined {
  const now = readWorkTree(root);
  if (!now) return undefined;
  const history: History = snapshot.inGit
    ? historyOf(snapshot, now, namedSources(session), root)
    : { committed: [], arrivals: [] };
  const uncommitted = new Map(snapshot.uncommitted.map((file) => [file.path, file]));
  const gone = snapshot.uncommitted.map(({ path }) => path).filter((path) => !kindOf(resolve(root, path)));
  const paths = [...new Set([...now.uncommitted, ...history.committed, ...gone])].filter(
    (path) => !isForeignPath(path) && uncommitted.get(path)?.stamp !== stampOf(resolve(root, path)),
  );
  const at = (commit: string, path: string): string => `${commit}:./${path}`;
  const names = paths.flatMap((path) => [
    ...(snapshot.head && !uncommitted.has(path) ? [at(snapshot.head, path)] : []),
    ...history.arrivals.map((commit) => at(commit, path)),
  ]);
  const blobs = readBlobs(names, root);
  return new Map(
    paths.map((path) => {
      const committed = (): EarlierText => (snapshot.head ? earlierText(blobs.get(at(snapshot.head, path))) : null);
      const known = uncommitted.has(path) ? uncommitted.get(path)!.text : committed();
      const arrived = history.arrivals.map((commit) => earlierText(blobs.get(at(commit, path))));
      return [path, { before: known === undefined ? edited.get(path)?.before : known, arrived }];
    }),
  );
}
