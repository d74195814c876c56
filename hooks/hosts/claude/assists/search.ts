import { resolve } from 'node:path';
import { asString, asStrings } from '../../../../core/json';
import { namesSought, type Search, searchesInCommand } from '../../../../assists/code-map/searches';
import type { HookRun, Outcome } from '../outcome';
import { commandOf, type Tool } from '../payload';

function searchesOf(tool: Tool, cwd: string, root: string): Search[] {
  const command = commandOf(tool);
  if (command !== undefined) return searchesInCommand(command, cwd, root);
  const sought = asStrings([tool.input.pattern]);
  const places = [resolve(cwd, asString(tool.input.path) ?? '.')];
  return [tool.name === 'Glob' ? { patterns: [], globs: sought, places } : { patterns: sought, globs: [], places }];
}

/** For a Grep, a Glob or a command, in an indexed project. */
export async function beforeSearch(
  { event, project: { root, config }, session }: HookRun,
  tool: Tool,
): Promise<Outcome> {
  const names = namesSought(searchesOf(tool, event.cwd, root), root);
  if (names.length === 0) return {};
  const { symbolNotes } = await import('../../../../assists/code-map/symbol-notes');
  const notes = await symbolNotes({ root, config, session }, names);
  return notes ? { context: [notes] } : {};
}
