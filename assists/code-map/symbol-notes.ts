import type { Linker } from './links';
import { siteLine, symbolLine } from './listing';
import { findSymbols, sitesOf } from './queries';
import type { CodeIndex } from './store';
import { askIndex, type IndexedProject } from './quick-index';

const MOST_DEFINITIONS = 3;
const MOST_CALLERS = 6;
const MOST_FILES = 100;

function listed(heading: string, lines: string[], most: number, isPartial: boolean): string[] {
  const rest = lines.length - most;
  const more = isPartial ? ['and maybe more'] : rest > 0 ? [`and ${rest} more`] : [];
  return lines.length === 0 ? [] : [heading, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`)];
}

const lastPart = (name: string): string => name.slice(name.indexOf('.') + 1);

function noteOn(linker: Linker, name: string): string[] {
  const symbols = findSymbols(linker, name, MOST_FILES);
  if (symbols.length === 0) return [];
  const sites = sitesOf(linker, symbols, MOST_FILES);
  const calls = sites.filter(({ isCall }) => isCall);
  const isPartial = linker.index.files('uses', lastPart(name)).length >= MOST_FILES;
  return [
    ...listed(`donegate's code map has ${name} defined at:`, symbols.map(symbolLine), MOST_DEFINITIONS, false),
    ...listed(
      calls.length > 0 ? 'Its callers:' : 'It is used at:',
      (calls.length > 0 ? calls : sites).map(siteLine),
      MOST_CALLERS,
      isPartial,
    ),
  ];
}

/** Where each known name is defined and called. Empty when none is known. */
export function symbolNotes(project: IndexedProject, names: string[]): Promise<string> {
  const about = (index: CodeIndex): string[] =>
    names.flatMap((name) =>
      (['defines', 'uses'] as const).flatMap((relation) => index.files(relation, lastPart(name)).slice(0, MOST_FILES)),
    );
  return askIndex(project, about, (linker) => names.flatMap((name) => noteOn(linker, name)).join('\n'));
}
