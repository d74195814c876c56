import { resolve } from 'node:path';
import { currentTurn, type Evidence } from '../../core/evidence';
import { isForeignPath } from '../../core/file-kinds';
import { isOutsideProject, projectPath } from '../../core/paths';
import type { Unchecked } from '../../core/result';
import { maskSecrets } from '../../core/secrets';
import type { FileChange } from '../../core/subjects';
import { type Content, kindOf, readContent, textOf } from '../files';
import { git, readBlobs, splitAtNul } from '../git';
import type { Store } from '../state';
import { type History, historyOf } from './history';
import { type EarlierText, namedSources, ranCommands, recordedEdits } from './record';
import { readSnapshot, type Snapshot, stampOf } from './snapshot';
import { survey } from './survey';

export const TRACKER = 'file-edit-tracker';

export interface TurnChanges {
  files: FileChange[];
  unchecked: Unchecked[];
}

/** What is known of a path before its present text is read. */
interface Candidate {
  before: EarlierText;
  /** The versions that arrived from elsewhere. `null` where the file did not exist. */
  arrived: EarlierText[];
}

type Candidates = Map<string, Candidate>;

const earlierText = (content: Content | undefined): EarlierText =>
  content?.kind === 'missing' ? null : textOf(content);

/** Files that the write tools changed. The transcript stands in for events that were missed. */
function editedFiles(root: string, session: Store, evidence: Evidence): Candidates {
  const told = currentTurn(evidence).flatMap((step) => (step.kind === 'wrote' ? [step] : []));
  const candidates: Candidates = new Map();
  for (const { path: written, before } of [...recordedEdits(session), ...told]) {
    const path = projectPath(root, written);
    if (!isOutsideProject(path) && candidates.get(path)?.before === undefined)
      candidates.set(path, { before, arrived: [] });
  }
  return candidates;
}

function withoutIgnored(edited: Candidates, root: string): Candidates {
  const ignored =
    edited.size > 0 ? git(['check-ignore', '-z', '--stdin'], root, [...edited.keys()].join('\0')) : undefined;
  for (const path of splitAtNul(ignored ?? '')) edited.delete(path);
  return edited;
}

/** Everything that differs from the snapshot, however it was written. */
function differingFiles(root: string, session: Store, snapshot: Snapshot, edited: Candidates): Candidates | undefined {
  const now = survey(root);
  if (!now) return undefined;
  const history: History = snapshot.inGit
    ? historyOf(snapshot, now, namedSources(session), root)
    : { committed: [], arrivals: [] };
  const loose = new Map(snapshot.loose.map((file) => [file.path, file]));
  const gone = snapshot.loose.map(({ path }) => path).filter((path) => !kindOf(resolve(root, path)));
  const paths = [...new Set([...now.loose, ...history.committed, ...gone])].filter(
    (path) => !isForeignPath(path) && loose.get(path)?.stamp !== stampOf(resolve(root, path)),
  );
  const at = (commit: string, path: string): string => `${commit}:./${path}`;
  const names = paths.flatMap((path) => [
    ...(snapshot.head && !loose.has(path) ? [at(snapshot.head, path)] : []),
    ...history.arrivals.map((commit) => at(commit, path)),
  ]);
  const blobs = readBlobs(names, root);
  return new Map(
    paths.map((path) => {
      const committed = (): EarlierText => (snapshot.head ? earlierText(blobs.get(at(snapshot.head, path))) : null);
      const known = loose.has(path) ? loose.get(path)!.text : committed();
      const arrived = history.arrivals.map((commit) => earlierText(blobs.get(at(commit, path))));
      return [path, { before: known === undefined ? edited.get(path)?.before : known, arrived }];
    }),
  );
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

/** Without a command or an unknown tool, whatever else differs is the user's own work. */
const mayHaveWrittenUnseen = (session: Store, evidence: Evidence): boolean =>
  ranCommands(session) ||
  !evidence.readable ||
  currentTurn(evidence).some(({ kind }) => kind === 'ran' || kind === 'opaque');

/** What the agent changed since the user's last prompt. */
export function turnChanges(root: string, session: Store, evidence: Evidence): TurnChanges {
  const edited = editedFiles(root, session, evidence);
  const snapshot = mayHaveWrittenUnseen(session, evidence) ? readSnapshot(session) : undefined;
  const differing = snapshot && differingFiles(root, session, snapshot, edited);
  if (!differing) return compare(root, withoutIgnored(edited, root));
  // Outside git the survey skips some folders, so the recorded edits still count.
  return compare(root, snapshot.inGit ? differing : new Map([...edited, ...differing]));
}

/** What the write tools changed in one stretch of evidence, such as a subagent's. */
export function writtenFiles(root: string, evidence: Evidence): FileChange[] {
  const candidates: Candidates = new Map();
  for (const step of evidence.steps) {
    if (step.kind !== 'wrote') continue;
    const path = projectPath(root, step.path);
    if (!isOutsideProject(path) && !candidates.has(path)) candidates.set(path, { before: step.before, arrived: [] });
  }
  return compare(root, withoutIgnored(candidates, root)).files;
}
