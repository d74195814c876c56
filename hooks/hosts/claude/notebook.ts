import { asArray, asObject, asString, isObject, type JsonObject, tryJson } from '../../../core/json';

/** A notebook's text once NotebookEdit has run. Undefined when the edit does not fit it. */
export function editNotebook(before: string | undefined, input: JsonObject): string | undefined {
  const { cell_id: id, new_source: source, cell_type, edit_mode: mode } = input;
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
