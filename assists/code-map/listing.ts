import { printableLine } from '../../core/text';
import { type CodeSymbol, fullName } from './links';
import type { Callee, Site } from './queries';

const BY_NAME = ' (by name only)';

export function symbolLine(symbol: CodeSymbol): string {
  const { path, line, owner, signature } = symbol;
  return printableLine(`${path}:${line}  ${owner ? `${owner}: ` : ''}${signature}`);
}

export const siteLine = ({ path, line, within, isGuess }: Site): string =>
  printableLine(
    `${path}:${line}  ${within.length > 0 ? `in ${within.map(fullName).join(' > ')}` : 'at the top level'}${isGuess ? BY_NAME : ''}`,
  );

export function calleeLines({ candidates, isGuess }: Callee): string[] {
  if (candidates.length > 3) return [printableLine(`${candidates[0]!.name}: one of many definitions${BY_NAME}`)];
  return candidates.map((symbol) => symbolLine(symbol) + (isGuess ? BY_NAME : ''));
}

/** As many lines as fit in `budget` characters, line breaks included. */
export function linesWithin<Item>(budget: number, items: Item[], lineFor: (item: Item) => string): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const item of items) {
    const line = lineFor(item);
    if ((used += line.length + 1) > budget) break;
    lines.push(line);
  }
  return lines;
}
