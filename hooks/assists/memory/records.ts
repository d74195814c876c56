import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, tryJson } from '../../../core/json';
import { isInside } from '../../../core/paths';
import { choiceOf, fieldOf, textsOf } from '../../../parsers/hand-written';
import { readJson } from '../../../parsers/jsonc';
import { attempt, readText, realPath } from '../../../workspace/files';
import { readNote } from './notes';

const RECORD_FOLDER = /^(?:decisions|runbooks|constraints|preferences|tech-debt|sessions)\//i;
const WITHDRAWN = /^(?:retired|archived?)$/i;
const MOST_RECORDS = 20_000;
const LONGEST_BODY = 20_000;

export interface MemoryRecord {
  /** Below the memory folder. */
  path: string;
  title: string;
  tags: string[];
  body: string;
}

/** Links are passed over: one that stays in the folder leads to a file that is read anyway. */
function filesIn(top: string): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of attempt(() => readdirSync(join(top, folder), { withFileTypes: true })) ?? []) {
      if (entry.name.startsWith('.')) continue;
      if (entry.isFile()) files.push(folder + entry.name);
      else if (entry.isDirectory() && !WITHDRAWN.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
    if (files.length + folders.length > MOST_RECORDS) break;
  }
  return files.slice(0, MOST_RECORDS);
}

/** The values of a `content` object. Its keys are the same in every record, and would match everything. */
function textIn(value: unknown, depth = 0): string {
  if (typeof value === 'string' || typeof value === 'number') return `${value}\n`;
  let text = '';
  if (typeof value === 'object' && value && depth < 8)
    for (const inner of Object.values(value)) text += textIn(inner, depth + 1);
  return text;
}

function readLeniently(text: string): unknown {
  const parsed = attempt(() => readJson(text, true));
  return parsed?.problem ? undefined : parsed?.value;
}

function recordAt(folder: string, path: string): MemoryRecord | undefined {
  const isNote = /\.(?:md|markdown)$/i.test(path);
  const text =
    isNote || (RECORD_FOLDER.test(path) && /\.json$/i.test(path)) ? readText(`${folder}/${path}`) : undefined;
  if (text === undefined) return undefined;
  const fields = isNote ? readNote(path, text) : (tryJson(text) ?? readLeniently(text));
  const title = fieldOf(fields, 'title');
  if (!isObject(fields) || typeof title !== 'string' || title.trim() === '') return undefined;
  if (WITHDRAWN.test(choiceOf(fieldOf(fields, 'record_status')))) return undefined;
  const tags = fieldOf(fields, 'tags');
  return {
    path,
    title,
    tags: textsOf(typeof tags === 'string' ? tags.split(/[,;]/) : tags),
    body: textIn(fieldOf(fields, 'content')).slice(0, LONGEST_BODY),
  };
}

/** The active records. Broken ones are left out, and so is a folder that is itself a link out of the project. */
export function readRecords(root: string, memoryFolder: string): MemoryRecord[] {
  const folder = realPath(join(root, memoryFolder));
  if (![root, join(root, memoryFolder, '..')].some((home) => isInside(realPath(home), folder))) return [];
  return filesIn(folder)
    .map((path) => recordAt(folder, path))
    .filter((record) => record !== undefined);
}
