import { diffArrays } from 'diff';

const LONGEST_DIFF_MS = 500;

/** What becomes of a text's lines, by their numbers. */
interface LineEdits {
  removed: Set<number>;
  /** What is put before a line. */
  inserted: Map<number, string>;
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function editsBetween(from: string[], to: string[]): LineEdits | undefined {
  const parts = diffArrays(from, to, { timeout: LONGEST_DIFF_MS });
  const edits: LineEdits = { removed: new Set(), inserted: new Map() };
  let line = 0;
  for (const { added, removed, value } of parts ?? []) {
    if (added) edits.inserted.set(line, value.join(''));
    else for (const end = line + value.length; line < end; line++) if (removed) edits.removed.add(line);
  }
  return parts && edits;
}

/** Applies two sets of changes to `base`. Where both change the same lines, those of `favoured` stand. */
export function mergeLines(base: string, other: string, favoured: string): string {
  const lines = linesOf(base);
  const [others, favourites] = [other, favoured].map((text) => editsBetween(lines, linesOf(text)));
  if (!others || !favourites) return favoured;
  return [...lines, '']
    .map((text, line) => {
      const [theirs = '', ours = ''] = [others, favourites].map(({ inserted }) => inserted.get(line));
      const isOverruled = theirs === ours || favourites.removed.has(line - 1);
      const isKept = !others.removed.has(line) && !favourites.removed.has(line);
      return (isOverruled ? '' : theirs) + ours + (isKept ? text : '');
    })
    .join('');
}
