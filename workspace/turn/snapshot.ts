// A work tree as the turn found it: a commit, and the files that differed from it. It is the prompt's checkpoint.
import { join, resolve } from 'node:path';
import { asArray, asObject, asString, isObject, type JsonObject } from '../../core/json';
import { isInside, projectPath } from '../../core/paths';
import { sharedCopies } from '../checkpoints/catalog';
import { Copies } from '../checkpoints/copies';
import { type Contents, isAtOrBelow, type Repository, type SavedFile } from '../checkpoints/model';
import type { Store } from '../state/store';
import { decode, realPath, textOf } from '../system/files';
import { repositoryTop } from '../system/repositories';
import { changeTimeIn, MISSING } from '../system/stamps';
import { headAt } from './history';
import { type EarlierText, turnStore } from './record';
import { otherTrees } from './trees';

export interface StoredSnapshot {
  /** When the turn began. */
  at: number;
  project: string;
  /** Names the copy of its `Contents`. */
  contents: string;
  /** Absent when checkpoints are off. Its copies are then masked, and go with the turn. */
  checkpoint?: string;
  /** It was taken after the turn began. What had changed by then is the turn's own doing. */
  isLate?: boolean;
  /** Of a late one, where it is known. The reflog stands in otherwise, and counts only whole seconds. */
  headAtPrompt?: string;
}

export interface Snapshot extends Omit<StoredSnapshot, 'contents'>, Omit<Contents, 'files' | 'deleted'> {
  /** By path. */
  files: Map<string, SavedFile>;
  deleted: Set<string>;
  /** Of one of `files` or `deleted`. */
  textOf(path: string): EarlierText;
}

export const maskedCopies = (session: Store): Copies => new Copies(turnStore(session).sub('copies').folder);

/** The innermost repository that holds a path. */
export const repositoryOf = (path: string, repositories: readonly Repository[]): Repository | undefined =>
  repositories.filter((one) => isAtOrBelow(one.path, path)).sort((a, b) => b.path.length - a.path.length)[0];

function open(stored: StoredSnapshot, session: Store): Snapshot | undefined {
  const { at, project, isLate, headAtPrompt } = stored;
  const copies = stored.checkpoint === undefined ? maskedCopies(session) : sharedCopies();
  const contents = copies.readContents(stored.contents);
  if (!contents) return undefined;
  const found = contents.files.filter(({ stamp }) => !isLate || changeTimeIn(stamp) <= at);
  const files = new Map(found.map((file) => [file.path, file]));
  const deleted = new Set(contents.deleted);
  const earlierHead = ({ path, head }: Repository): string | undefined =>
    path === '' && headAtPrompt ? headAtPrompt : headAt(at, join(project, path), head);
  const repositories = contents.repositories.map((one) => (isLate ? { ...one, head: earlierHead(one) } : one));
  const savedText = (path: string): EarlierText => {
    const hash = files.get(path)?.hash;
    const bytes = hash === undefined ? undefined : copies.read(hash);
    return deleted.has(path) ? null : bytes && textOf(decode(bytes));
  };
  return { ...contents, ...stored, files, deleted, repositories, textOf: savedText };
}

/** Version 0.1.0 kept masked texts in the record itself, by their paths from the project's root. */
function openReleased({ at, inGit, head, stash, loose }: JsonObject, root: string): Snapshot {
  const project = (inGit === true && repositoryTop(root)) || realPath(root);
  const entries = asArray(loose)
    .map(asObject)
    .map(({ path, stamp, text }) => ({
      path: projectPath(project, resolve(realPath(root), String(path))),
      stamp: String(stamp),
      text: text === null ? null : asString(text),
    }));
  const texts = new Map(entries.map(({ path, text }) => [path, text]));
  const present = entries.filter(({ stamp }) => stamp !== MISSING);
  return {
    at: Number(at),
    project,
    files: new Map(present.map(({ path, stamp }) => [path, { path, stamp, size: Number.parseInt(stamp), mode: 0 }])),
    deleted: new Set(entries.filter(({ stamp }) => stamp === MISSING).map(({ path }) => path)),
    repositories: inGit ? [{ path: '', head: asString(head), stashes: stash ? [String(stash)] : [] }] : [],
    leftOut: [],
    textOf: (path) => texts.get(path),
  };
}

const isStored = (record: unknown): record is StoredSnapshot =>
  isObject(record) &&
  typeof record.at === 'number' &&
  typeof record.project === 'string' &&
  typeof record.contents === 'string';

/** Of the project's own tree. */
export function readSnapshot(root: string, session: Store): Snapshot | undefined {
  const stored = turnStore(session).read('snapshot');
  if (isStored(stored)) return isInside(stored.project, realPath(root)) ? open(stored, session) : undefined;
  return isObject(stored) && Array.isArray(stored.loose) ? openReleased(stored, root) : undefined;
}

export const readOtherSnapshots = (session: Store): Snapshot[] =>
  otherTrees(session)
    .readAll()
    .filter(isStored)
    .flatMap((stored) => open(stored, session) ?? []);
