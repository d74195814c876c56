// The patch format that OpenAI's models write on every host: `*** Add File:`, `*** Update File:` and `*** Delete File:`.
import type { CallDetail, Change, Edit } from '../../host';
import { absoluteIn } from './edits';

interface Hunk {
  /** A line that stands somewhere above the hunk. */
  anchor?: string;
  from: string[];
  to: string[];
}

const SECTION = /^[ \t]*\*\*\* (Add|Update|Delete) File:(.*)$/m;
const MOVE = '*** Move to:';
const LINE_NUMBERS = /^-\d+(?:,\d+)? \+\d+/;

function hunksIn(lines: string[]): Hunk[] {
  const hunks: Hunk[] = [{ from: [], to: [] }];
  for (const line of lines) {
    const hunk = hunks.at(-1)!;
    if (line.startsWith('@@')) {
      const heading = line.slice(2).trim();
      hunks.push({ anchor: heading && !LINE_NUMBERS.test(heading) ? heading : undefined, from: [], to: [] });
    }
    if (line === '' || ' -'.includes(line[0]!)) hunk.from.push(line.slice(1));
    if (line === '' || ' +'.includes(line[0]!)) hunk.to.push(line.slice(1));
  }
  return hunks.filter(({ anchor, from, to }) => anchor || from.length + to.length > 0);
}

/** Hosts forgive a model its white space, but prefer an exact match. */
function indexOfLines(lines: string[], sought: string[], start: number): number {
  for (const plain of [(line: string) => line, (line: string) => line.trim()]) {
    for (let index = start; index + sought.length <= lines.length; index++) {
      if (sought.every((line, offset) => plain(lines[index + offset]!) === plain(line))) return index;
    }
  }
  return -1;
}

function applyHunks(text: string | undefined, hunks: Hunk[]): string | undefined {
  if (text === undefined) return undefined;
  let lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  let next = 0;
  for (const { anchor, from, to } of hunks) {
    if (anchor) next = Math.max(next, indexOfLines(lines, [anchor], next) + 1);
    if (from.length + to.length === 0) continue;
    const at = from.length === 0 ? lines.length : indexOfLines(lines, from, next);
    if (at < 0) return undefined;
    lines = [...lines.slice(0, at), ...to, ...lines.slice(at + from.length)];
    if (from.length > 0) next = at + to.length;
  }
  return `${lines.join('\n')}\n`;
}

const linesIn = (body: string): string[] =>
  body
    .replace(/^\r?\n/, '')
    .trimEnd()
    .split(/\r?\n/);

/** The change that the hunks of a patch, or of a unified diff, make. */
export function changeOfHunks(body: string): Change {
  const hunks = hunksIn(body.trim() === '' ? [] : linesIn(body));
  const reversed = hunks.map(({ anchor, from, to }) => ({ anchor, from: to, to: from }));
  const half = (side: 'from' | 'to'): string => hunks.flatMap((hunk) => hunk[side]).join('\n');
  return {
    op: 'change',
    apply: (before) => applyHunks(before, hunks),
    undo: (after) => applyHunks(after, reversed),
    halves: { from: half('from'), to: half('to') },
  };
}

function editOf(action: string, path: string, body: string, cwd: string): Edit {
  if (action === 'Delete') return { path, op: 'delete' };
  const lines = linesIn(body);
  if (action === 'Add') {
    const added = lines.filter((line) => line.startsWith('+'));
    return { path, op: 'write', text: added.map((line) => `${line.slice(1)}\n`).join('') };
  }
  const target = lines[0]!.startsWith(MOVE) ? lines[0]!.slice(MOVE.length).trim() : undefined;
  const change = changeOfHunks(body);
  return target ? { path: absoluteIn(cwd, target), movedFrom: path, ...change } : { path, ...change };
}

export function callOfPatch(patch: unknown, cwd: string): CallDetail {
  const [, ...parts] = typeof patch === 'string' ? patch.split(SECTION) : [];
  const edits: Edit[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [action, name, body] = parts.slice(index, index + 3) as [string, string, string];
    edits.push(editOf(action, absoluteIn(cwd, name.trim()), body, cwd));
  }
  return edits.length > 0 ? { kind: 'edit', edits } : { kind: 'malformed' };
}
