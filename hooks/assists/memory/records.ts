import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../../core/json';
import { isInside } from '../../../core/paths';
import { choiceOf, fieldOf, parseHandWritten, textsOf } from '../../../parsers/hand-written';
import { attempt, readText, realPath } from '../../../workspace/files';
import { readNote } from './notes';

const RECORD_PATH = /^(?:decisions|runbooks|constraints|preferences|tech-debt|sessions)\/.*\.json$/i;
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
  if (typeof value === 'object' && depth < 8)
    for (const key in value) text += textIn((value as JsonObject)[key], depth + 1);
  return text;
}

const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** A small file of plain UTF-8, in half the time of the general reader: every prompt reads every record. */
function readPlain(path: string): string | undefined {
  const descriptor = openSync(path, 'r');
  try {
    const length = readSync(descriptor, scratch, 0, scratch.length, 0);
    const text = scratch.toString('utf8', 0, length);
    // oxlint-disable-next-line no-control-regex -- a NUL is a sign of UTF-16
    return length === scratch.length || /[\0\ufeff\ufffd]/.test(text) ? undefined : text;
  } finally {
    closeSync(descriptor);
  }
}

function fieldsAt(folder: string, path: string): unknown {
  const isNote = /\.(?:md|markdown)$/i.test(path);
  if (!isNote && !RECORD_PATH.test(path)) return undefined;
  const text = readPlain(`${folder}/${path}`) ?? readText(`${folder}/${path}`);
  if (text === undefined) return undefined;
  return isNote ? readNote(path, text) : parseHandWritten(text);
}

function recordAt(folder: string, path: string): MemoryRecord | undefined {
  const fields = attempt(() => fieldsAt(folder, path));
  const title = fieldOf(fields, 'title');
  if (typeof title !== 'string' || title.trim() === '') return undefined;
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
