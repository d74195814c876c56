import { isOutsideProject } from '../../../../core/paths';
import type { FileChange } from '../../../../core/subjects';
import { applyEdit, originalOf } from '../edits';
import type { Answered } from '../transcript/entries';

/** The files that a turn wrote, by path, as far as the transcript holds their text. */
export type Written = Map<string, FileChange>;

/** A file's text before a write: `null` for a new file, undefined when the transcript does not hold it. */
export function textBefore({ tool, text }: Answered, path: string, written: Written): string | null | undefined {
  const original = originalOf(tool.response);
  if (original !== undefined) return original;
  return text.startsWith('File created') ? null : written.get(path)?.after;
}

/** Notes a write, and returns what it alone changed. A part of a file cannot be parsed, so it is not judged. */
export function noteWrite(answer: Answered, path: string, written: Written): FileChange[] {
  const before = textBefore(answer, path, written);
  const after = before === undefined ? undefined : applyEdit(answer.tool, before ?? undefined);
  if (after === undefined) {
    written.delete(path);
    return [];
  }
  const change = { path, before: before ?? undefined, after };
  if (!isOutsideProject(path)) written.set(path, { ...(written.get(path) ?? change), after });
  return [change];
}
