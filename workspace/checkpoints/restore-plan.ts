// Decides which copy of which file a restore brings back. It writes nothing.
import { join } from 'node:path';
import { UserError } from '../../core/errors';
import { compareText } from '../../core/result';
import { attempt, statsOf } from '../system/files';
import { bytesAt } from './capture';
import { type Copies, hashOf } from './copies';
import { type Checkpoint, type Contents, isAtOrBelow, type Repository, type SavedCommits } from './model';
import { CommitReader, lacksCommits } from './restore-commits';

/** One saved version of a file. */
export interface Version {
  path: string;
  from: Checkpoint;
  hash: string;
  size: number;
  mode: number;
  isLink?: boolean;
  /** Only for a file of an unpushed commit. Any other is read from its copy. */
  bytes?: Buffer;
}

export interface RestoreRequest {
  project: string;
  /** The project, unless the files are to go elsewhere. */
  target: string;
  /** Newest first. */
  checkpoints: Checkpoint[];
  /** Relative to the project. With none, all that is missing. */
  paths: string[];
}

export interface RestorePlan {
  files: Version[];
  repositories: { repository: Repository; commits: SavedCommits; from: Checkpoint }[];
}

interface Opened {
  from: Checkpoint;
  contents: Contents;
}

function differs({ path, hash, size, mode, isLink = false, bytes }: Version, folder: string): boolean {
  const stats = statsOf(join(folder, path));
  if (!stats || !(isLink ? stats.isSymbolicLink() : stats.isFile()) || stats.size !== size) return true;
  // Of a committed file's mode, git knows only whether it is executable.
  if (!isLink && (stats.mode ^ mode) & (bytes ? 0o100 : 0o7777)) return true;
  return attempt(() => hashOf(bytesAt(join(folder, path), isLink))) !== hash;
}

/** One version for each file at or below `wanted`. */
function versionsIn(
  { from, contents }: Opened,
  wanted: string,
  repositories: Repository[],
  reader: CommitReader,
): Version[] {
  const uncommitted = new Set([...contents.files.map(({ path }) => path), ...contents.deleted]);
  const committed = repositories.flatMap((repository) =>
    reader.filesOf(repository, (path) => isAtOrBelow(wanted, path) && !uncommitted.has(path)),
  );
  return [
    ...contents.files.flatMap(({ hash, ...file }) =>
      hash && isAtOrBelow(wanted, file.path) ? [{ ...file, hash, from }] : [],
    ),
    ...committed.map((file) => ({ ...file, from, hash: hashOf(file.bytes), size: file.bytes.length })),
  ];
}

/** Each repository as it was last seen. An older state of it would bring back what commits have since removed. */
const lastSeen = (opened: Opened[]): Set<Repository> =>
  new Set(
    new Map(
      opened
        .toReversed()
        .flatMap(({ contents }) => contents.repositories.filter(({ head }) => head).map((one) => [one.path, one])),
    ).values(),
  );

function unknownPath(wanted: string, opened: Opened[]): UserError {
  const leftOut = opened.flatMap(({ contents }) => contents.leftOut).find(({ path }) => isAtOrBelow(path, wanted));
  const holders = opened.length === 1 ? `Checkpoint ${opened[0]!.from.id} does not hold` : 'No checkpoint holds';
  const why = leftOut
    ? `It was left out, because ${leftOut.reason}.`
    : 'A file that is pushed and unchanged is not saved: git has it.';
  return new UserError(`${holders} "${wanted || '.'}". ${why}`);
}

/** A folder is one path: its unsaved files come from one checkpoint, and whatever else is missing from any. */
function chooseFor(wanted: string, opened: Opened[], request: RestoreRequest, reader: CommitReader): Version[] {
  const { project, target, paths } = request;
  const latest = lastSeen(opened);
  const isFolder =
    wanted === '' || opened.some(({ contents }) => contents.files.some(({ path }) => path.startsWith(`${wanted}/`)));
  const newest = new Map<string, Version>();
  let differing: Version[] = [];
  for (const one of opened) {
    const repositories = one.contents.repositories.filter((repository) => !isFolder || latest.has(repository));
    const versions = versionsIn(one, wanted, repositories, reader);
    for (const version of versions) if (!newest.has(version.path)) newest.set(version.path, version);
    if (paths.length === 0 || differing.length > 0) continue;
    differing = versions.filter((version) => (version.path === wanted || !version.bytes) && differs(version, project));
    if (differing.length > 0 && !isFolder) break;
  }
  if (newest.size === 0 && paths.length > 0) throw unknownPath(wanted, opened);
  const missing = [...newest.values()].filter(({ path }) => !statsOf(join(target, path)));
  return [...missing, ...differing.filter((version) => differs(version, target))];
}

function lostRepositories(opened: Opened[], { target, paths }: RestoreRequest): RestorePlan['repositories'] {
  const latest = lastSeen(opened);
  return opened.flatMap(({ from, contents }) =>
    contents.repositories.flatMap((repository) => {
      const { path, commits } = repository;
      const isAsked = paths.length === 0 || paths.some((wanted) => isAtOrBelow(wanted, `${path}.git`));
      const isLost = commits && isAsked && latest.has(repository) && lacksCommits(join(target, path), commits);
      return isLost ? [{ repository, commits, from }] : [];
    }),
  );
}

/** Throws for a path that no checkpoint holds. */
export function planRestore(request: RestoreRequest, copies: Copies): RestorePlan {
  const distinct = new Map<string, Checkpoint>();
  for (const checkpoint of request.checkpoints)
    if (!distinct.has(checkpoint.contents)) distinct.set(checkpoint.contents, checkpoint);
  const opened = [...distinct.values()].flatMap((from) => {
    const contents = copies.readContents(from.contents);
    return contents ? [{ from, contents }] : [];
  });
  if (opened.length === 0) throw new UserError(`Checkpoint ${request.checkpoints[0]?.id} is damaged.`);
  const isRepository = (wanted: string): boolean =>
    opened.some(({ contents }) =>
      contents.repositories.some(({ path, commits }) => commits && `${path}.git` === wanted),
    );
  const reader = new CommitReader(copies);
  try {
    const wanted = request.paths.length > 0 ? request.paths.filter((path) => !isRepository(path)) : [''];
    const chosen = new Map(
      wanted.flatMap((path) => chooseFor(path, opened, request, reader)).map((one) => [one.path, one]),
    );
    return {
      files: [...chosen.values()].sort((a, b) => compareText(a.path, b.path)),
      repositories: lostRepositories(opened, request),
    };
  } finally {
    reader.close();
  }
}
