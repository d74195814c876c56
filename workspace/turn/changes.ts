import { resolve } from 'node:path';
import { currentTurn, type Evidence, type Step } from '../../core/evidence';
import { isForeignPath } from '../../core/file-kinds';
import type { Unchecked } from '../../core/result';
import { maskSecrets } from '../../core/secrets';
import type { FileChange } from '../../core/subjects';
import { kindOf, readContent, statsOf } from '../system/files';
import type { Store } from '../state/store';
import {
  type Candidates,
  differingFiles,
  earlierText,
  editedFiles,
  filesWrittenByCommands,
  isInLinkedTree,
  withoutIgnored,
} from './candidates';
import { commandTimes, recordedEdits, type TimeSpan } from './record';
import { readSnapshot } from './snapshot';

export const TRACKER = 'file-edit-tracker';

export interface TurnChanges {
  files: FileChange[];
  unchecked: Unchecked[];
}

/** A file that was only moved keeps its past. */
function withRenames(files: FileChange[]): FileChange[] {
  const deleted = new Map(files.filter(({ after }) => after === undefined).map((file) => [file.before, file]));
  const moved = new Set<FileChange>();
  const paired = files.map((file) => {
    const origin = file.before === undefined ? deleted.get(file.after) : undefined;
    if (!origin || moved.has(origin)) return file;
    moved.add(origin);
    return { ...file, before: origin.before, renamedFrom: origin.path };
  });
  return paired.filter((file) => !moved.has(file));
}

function compare(root: string, candidates: Candidates): TurnChanges {
  const changes: TurnChanges = { files: [], unchecked: [] };
  for (const [path, { before, arrived }] of candidates) {
    const absolute = resolve(root, path);
    if (isForeignPath(path) || !['file', undefined].includes(kindOf(absolute))) continue;
    const content = readContent(absolute);
    const after = earlierText(content);
    if (content.kind === 'unreadable') changes.unchecked.push({ hook: TRACKER, file: path, reason: content.reason });
    if (after === undefined || after === before || arrived.includes(after)) continue;
    if (before === undefined) {
      if (after !== null)
        changes.unchecked.push({ hook: TRACKER, file: path, reason: 'its earlier text is not known' });
    } else if (after === null || before?.length !== after.length || maskSecrets(after) !== before) {
      const inherited = arrived.filter((text): text is string => typeof text === 'string' && text !== before);
      changes.files.push({ path, before: before ?? undefined, after: after ?? undefined, inherited });
    }
  }
  return { ...changes, files: withRenames(changes.files) };
}

/** When the agent may have written without a write tool. At any other time, a change is the user's own. */
function timesOfUnseenWrites(session: Store, steps: readonly Step[], isReadable: boolean): TimeSpan[] {
  const times = commandTimes(session);
  const isAllRecorded =
    isReadable &&
    steps.filter(({ kind }) => kind === 'ran').length <= times.length &&
    !steps.some(({ kind }) => kind === 'opaque');
  return isAllRecorded ? times : [{ from: 0, to: Infinity }];
}

function changedDuring(times: TimeSpan[], path: string): boolean {
  const changedAt = statsOf(path)?.ctimeMs;
  return changedAt === undefined || times.some(({ from, to }) => from <= changedAt && changedAt <= to);
}

/** What the agent changed since the user's last prompt. */
export async function turnChanges(root: string, session: Store, evidence: Evidence): Promise<TurnChanges> {
  const steps = currentTurn(evidence);
  // The transcript stands in for events that were missed.
  const edited = editedFiles(root, [...recordedEdits(session), ...steps]);
  const times = timesOfUnseenWrites(session, steps, evidence.readable);
  const snapshot = times.length > 0 ? await readSnapshot(session) : undefined;
  const differing = snapshot && differingFiles(root, session, snapshot, edited);
  if (!differing)
    return compare(root, withoutIgnored(new Map([...(await filesWrittenByCommands(root, steps)), ...edited]), root));
  const unseenByGit = [...edited].filter(([path]) => !snapshot.inGit || isInLinkedTree(root, path));
  const agents = [...differing].filter(([path]) => edited.has(path) || changedDuring(times, resolve(root, path)));
  return compare(root, new Map([...unseenByGit, ...agents]));
}

/** What the write tools changed in one stretch of evidence, such as a subagent's. */
export const writtenFiles = (root: string, { steps }: Evidence): FileChange[] =>
  compare(root, withoutIgnored(editedFiles(root, steps), root)).files;
