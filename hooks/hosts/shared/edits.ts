import { isAbsolute } from 'node:path';
import { asString } from '../../../core/json';
import type { Change } from '../../host';

export interface Replacement {
  from: unknown;
  to: unknown;
  everywhere: boolean;
}

/** Not normalised, as `Edit.path` requires. */
export const absoluteIn = (cwd: string, path: string): string => (isAbsolute(path) ? path : `${cwd}/${path}`);

/** A text field of a payload, as a file's text is read: with no byte order mark. */
export const fileText = (value: unknown): string | undefined => asString(value)?.replace(/^\ufeff/, '');

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n');

function replaceIn(text: string | undefined, { from, to, everywhere }: Replacement): string | undefined {
  if (text === undefined || typeof from !== 'string' || typeof to !== 'string') return undefined;
  if (from === '') return text.trim() === '' ? to : undefined;
  // Hosts match a file's CRLF with the model's LF.
  const [whole, part] = text.includes(from) ? [text, from] : [withLineFeeds(text), withLineFeeds(from)];
  if (!whole.includes(part)) return undefined;
  return everywhere ? whole.replaceAll(part, () => to) : whole.replace(part, () => to);
}

/** The change that a row of find-and-replace steps makes. */
export function replacing(replacements: Replacement[]): Change {
  const reversed = replacements.map(({ from, to, everywhere }) => ({ from: to, to: from, everywhere })).reverse();
  const half = (side: 'from' | 'to'): string => replacements.map((step) => asString(step[side]) ?? '').join('\n');
  return {
    op: 'change',
    apply: (before) => replacements.reduce(replaceIn, before ?? ''),
    undo: (after) => reversed.reduce(replaceIn, after),
    halves: { from: half('from'), to: half('to') },
  };
}
