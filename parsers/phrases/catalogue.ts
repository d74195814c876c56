// Every pattern that has been made, with its screen. The bundle has a table of screens in place of this module: see
// scripts/screens.mjs.
import type { Pattern, PatternRow, PhraseRow } from '.';
import { deriveScreen } from './derive';
import type { Screen } from '../../core/screen';

export interface Enrolled {
  pattern: Pattern;
  row: PatternRow | PhraseRow;
}

export const catalogue = new Map<string, Enrolled>();

export function enrol(pattern: Pattern, row: PatternRow): void {
  if (catalogue.has(pattern.id)) throw new Error(`Two patterns have the id "${pattern.id}".`);
  catalogue.set(pattern.id, { pattern, row });
}

export function screenOf(id: string): Screen {
  const { source, flags } = catalogue.get(id)!.pattern;
  return deriveScreen(source, flags);
}
