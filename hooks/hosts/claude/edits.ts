import { asArray, asObject, asString, isObject, type JsonObject, tryJson } from '../../../core/json';
import type { Tool } from './payload';

export interface Versions {
  before?: string;
  text?: string;
}

const editsOf = ({ name, input }: Tool): JsonObject[] =>
  name === 'MultiEdit' ? asArray(input.edits).map(asObject) : [input];

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');
const withoutMark = (text: string | undefined): string | undefined => text?.replace(/^\ufeff/, '');

function replaceIn(text: string, from: unknown, to: unknown, everywhere: boolean): string | undefined {
  if (typeof from !== 'string' || typeof to !== 'string') return undefined;
  if (from === '') return text.trim() === '' ? to : undefined;
  // The host matches a file's CRLF with the model's LF.
  const [whole, part] = text.includes(from) ? [text, from] : [withLineFeeds(text), withLineFeeds(from)];
  if (!whole.includes(part)) return undefined;
  return everywhere ? whole.replaceAll(part, () => to) : whole.replace(part, () => to);
}

function editNotebook(
  before: string,
  { cell_id: id, new_source: source, cell_type, edit_mode: mode }: JsonObject,
): string | undefined {
  const notebook = tryJson(before);
  if (!isObject(notebook)) return undefined;
  const cells = asArray(notebook.cells).map(asObject);
  const named = cells.findIndex((cell) => cell.id === id);
  const index = named >= 0 && id !== undefined ? named : Number(/^(?:cell-)?(\d+)$/.exec(String(id))?.[1] ?? -1);
  const lines = asString(source)?.split(/(?<=\n)/) ?? [];
  if (mode === 'insert') cells.splice(index + 1, 0, { cell_type: cell_type ?? 'code', source: lines });
  else if (!cells[index]) return undefined;
  else if (mode === 'delete') cells.splice(index, 1);
  else cells[index] = { ...cells[index], source: lines, ...(cell_type !== undefined && { cell_type }) };
  return JSON.stringify({ ...notebook, cells }, null, 1);
}

/** The file's text once a write tool has run. Undefined when the edit does not fit the earlier text. */
export function applyEdit(tool: Tool, before: string | undefined): string | undefined {
  if (tool.name === 'Write') return withoutMark(asString(tool.input.content));
  if (tool.name === 'NotebookEdit') return before === undefined ? undefined : editNotebook(before, tool.input);
  return editsOf(tool).reduce<string | undefined>(
    (text, edit) =>
      text === undefined ? text : replaceIn(text, edit.old_string, edit.new_string, edit.replace_all === true),
    before ?? '',
  );
}

/** Where an edit cannot be placed in its file, its two halves still show what it adds. */
export function versionsBefore(tool: Tool, onDisk: string | undefined): Versions {
  const text = applyEdit(tool, onDisk);
  if (text !== undefined || tool.name === 'Write' || tool.name === 'NotebookEdit') return { before: onDisk, text };
  const half = (key: string): string =>
    editsOf(tool)
      .map((edit) => asString(edit[key]) ?? '')
      .join('\n');
  return { before: half('old_string'), text: half('new_string') };
}

/** The text that a write replaced: `null` for a new file, undefined when the host does not say. */
export function originalOf(response: unknown): string | null | undefined {
  const { type, originalFile, originalFileContents, original_file } = asObject(response);
  return (
    withoutMark(asString(originalFile ?? originalFileContents ?? original_file)) ??
    (type === 'create' ? null : undefined)
  );
}

/** Takes the edits back out of the new text. */
export function undoEdit(tool: Tool, after: string): string | undefined {
  if (tool.name === 'Write' || tool.name === 'NotebookEdit') return undefined;
  return editsOf(tool).reduceRight<string | undefined>(
    (text, edit) =>
      text === undefined ? text : replaceIn(text, edit.new_string, edit.old_string, edit.replace_all === true),
    after,
  );
}
