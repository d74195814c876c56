import { storableLine } from '../state/storable';
import { isCheckpoint, projectArea, recordsOf, sharedCopies } from './catalog';
import { capture, type CaptureRequest } from './capture';
import type { Copies } from './copies';
import { type Checkpoint, type Contents, DAY_MS, type Limits, type Occasion } from './model';
import { noteGrowth } from './prune';
import { findUnsaved, type Unsaved } from './unsaved';

const MOST_LISTED_AS_LEFT_OUT = 20;

export interface Taken {
  checkpoint: Checkpoint;
  contents: Contents;
}

/** Sorts by time, and is short enough to type. */
const newId = (at: number): string => at.toString(36) + Math.random().toString(36).slice(2, 5).padEnd(3, '0');

function latestOf(project: string, copies: Copies): CaptureRequest['earlier'] {
  const latest = projectArea(project).read('latest');
  if (!isCheckpoint(latest)) return undefined;
  const contents = copies.readContents(latest.contents);
  return contents && { contents, at: Date.parse(latest.time) };
}

/** The record is written last and in one step, so a checkpoint is either whole or not there. */
function save(unsaved: Unsaved, occasion: Occasion, limits: Limits, at: number): Taken {
  const { project } = unsaved;
  const copies = sharedCopies();
  const deadline = at + limits.seconds * 1000;
  const contents = capture(unsaved, { copies, limits, deadline, earlier: latestOf(project, copies) });
  const saved = contents.files.filter(({ hash }) => hash !== undefined);
  const checkpoint: Checkpoint = {
    id: newId(at),
    time: new Date(at).toISOString(),
    expires: new Date(at + limits.days * DAY_MS).toISOString(),
    project,
    ...occasion,
    command: occasion.command && storableLine(occasion.command),
    contents: copies.add(Buffer.from(JSON.stringify(contents))),
    files: saved.length,
    bytes: saved.reduce((sum, { size }) => sum + size, 0),
    commits: contents.repositories.reduce((sum, { commits }) => sum + (commits?.count ?? 0), 0),
    leftOut: contents.leftOut.slice(0, MOST_LISTED_AS_LEFT_OUT),
  };
  if (!recordsOf(project).write(checkpoint.id, checkpoint)) throw new Error('its record could not be written');
  noteGrowth(copies.addedBytes, limits);
  return { checkpoint, contents };
}

/** Saves what git could not give back from a remote. Throws when nothing can be stored. */
export function takeCheckpoint(root: string, occasion: Occasion, limits: Limits): Taken {
  const at = Date.now();
  const taken = save(findUnsaved(root, at + limits.seconds * 1000), occasion, limits, at);
  projectArea(taken.checkpoint.project).write('latest', taken.checkpoint);
  return taken;
}

/** Saves just these files of `project`, whatever git thinks of them. */
export function checkpointFiles(project: string, paths: string[], occasion: Occasion, limits: Limits): Taken {
  const files = paths.map((path) => ({ path, isNew: true }));
  return save({ project, files, repositories: [], leftOut: [] }, occasion, limits, Date.now());
}
