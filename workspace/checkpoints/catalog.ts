// Where checkpoints are kept: one small record each, by project, and one folder of copies for all.
import { dirname } from 'node:path';
import { isObject } from '../../core/json';
import { compareText } from '../../core/result';
import { stateRoot, type Store } from '../state/store';
import { list, realPath } from '../system/files';
import { holdsHome } from '../system/repositories';
import { Copies } from './copies';
import type { Checkpoint } from './model';

export const checkpointArea = (): Store => stateRoot().sub('checkpoints');
export const sharedCopies = (): Copies => new Copies(checkpointArea().sub('copies').folder);

/** Holds `latest`, and the records. */
export const projectArea = (project: string): Store => checkpointArea().sub('projects').sub(project);
export const recordsOf = (project: string): Store => projectArea(project).sub('records');

export const isCheckpoint = (record: unknown): record is Checkpoint =>
  isObject(record) &&
  ['id', 'time', 'expires', 'project', 'reason', 'contents'].every((key) => typeof record[key] === 'string') &&
  Array.isArray(record.leftOut);

const newestFirst = (records: unknown[]): Checkpoint[] =>
  records.filter(isCheckpoint).sort((a, b) => compareText(b.time, a.time) || compareText(b.id, a.id));

/** Newest first. */
export const checkpointsOf = (project: string): Checkpoint[] => newestFirst(recordsOf(project).readAll());

/** Of every project, newest first. */
export function allCheckpoints(): Checkpoint[] {
  const projects = checkpointArea().sub('projects');
  return newestFirst(list(projects.folder).flatMap((name) => projects.sub(name).sub('records').readAll()));
}

/** The nearest folder, from `start` up to the home folder, that has checkpoints. It need not exist any more. */
export function checkpointedFolder(start: string): string | undefined {
  for (let folder = realPath(start); ; folder = dirname(folder)) {
    if (list(recordsOf(folder).folder).length > 0) return folder;
    if (folder === dirname(folder) || holdsHome(dirname(folder))) return undefined;
  }
}
