// A stamp tells whether a file has changed, without reading it.
import type { Stats } from 'node:fs';
import { statsOf } from './files';

export const MISSING = 'missing';

export const stampFrom = (stats: Stats | undefined): string =>
  stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : MISSING;

export const stampOf = (path: string): string => stampFrom(statsOf(path));

/** When the file that bears this stamp was last changed. Not a number for a missing one. */
export const changeTimeIn = (stamp: string): number => Number(stamp.split(' ')[2]);
