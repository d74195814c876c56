import { resolve } from 'node:path';
import { isForeignPath } from '../../core/file-kinds';
import type { Unchecked } from '../../core/result';
import { sealSecrets, unsealed } from '../../core/secrets';
import type { FileChange } from '../../core/subjects';
import { whyUnread } from '../project/unread';
import { kindOf, readContent } from '../system/files';
import { type Candidates, earlierText } from './candidates';

const TRACKER = 'file-edit-tracker';

export interface Changes {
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

/** Sets the candidates' earlier texts beside what is on the disk. `whyIncomplete` says why some may be missing. */
export function compare(root: string, candidates: Candidates, whyIncomplete?: string): Changes {
  const changes: Changes = { files: [], unchecked: [] };
  if (whyIncomplete)
    changes.unchecked.push({ hook: TRACKER, reason: `what programs wrote in the project, since ${whyIncomplete}` });
  for (const [path, { before, arrived }] of candidates) {
    const absolute = resolve(root, path);
    if (isForeignPath(path) || !['file', undefined].includes(kindOf(absolute))) continue;
    const content = readContent(absolute);
    const after = earlierText(content);
    const reason = whyUnread(path, content);
    if (reason) changes.unchecked.push({ hook: TRACKER, file: path, reason });
    if (after === undefined || after === before || arrived.includes(after)) continue;
    if (before === undefined) {
      if (after !== null)
        changes.unchecked.push({ hook: TRACKER, file: path, reason: 'its earlier text is not known' });
    } else if (after === null || before?.length !== after.length || sealSecrets(after) !== before) {
      const inherited = arrived.filter((text): text is string => typeof text === 'string' && text !== before);
      const earlier = before && after ? unsealed(before, after) : before;
      changes.files.push({ path, before: earlier ?? undefined, after: after ?? undefined, inherited });
    }
  }
  return { ...changes, files: withRenames(changes.files) };
}
