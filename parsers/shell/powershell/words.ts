// What PowerShell's words stand for. A value is a list of texts.
import { type Context, deeper, spend, withFlow } from '../context';
import { UNKNOWN } from '../values';
import type { Part, Statement, Word } from './syntax';

export type ReadStatements = (statements: Statement[], context: Context) => string[];

/** Names ignore case. They are kept apart from the shell's own, which a POSIX shell inside would see. */
export const keyOf = (name: string): string => `$${name.toLowerCase().replace(/^(?:script|global|local):/, '')}`;

export function variableValue(name: string, { shell, line, script }: Context): string[] {
  const key = keyOf(name);
  const { home = UNKNOWN, temp = '/tmp', root = UNKNOWN } = line.surroundings;
  if (shell.variables.has(key)) return shell.variables.get(key)!;
  if (/^\$(?:home|env:home|env:userprofile)$/.test(key)) return [home];
  if (/^\$env:(?:temp|tmp|tmpdir)$/.test(key)) return [temp];
  if (/^\$env:(?:systemroot|windir)$/.test(key)) return ['C:/Windows'];
  if (key === '$env:programfiles') return ['C:/Program Files'];
  if (key === '$env:localappdata') return [`${home}/AppData/Local`];
  if (key === '$env:appdata') return [`${home}/AppData/Roaming`];
  if (key === '$env:claude_project_dir') return [root];
  if (key === '$pwd') return [shell.cwd];
  if (key === '$psscriptroot' && script) return [script.replace(/\/[^/]*$/, '')];
  if (key === '$null') return [''];
  return key === '$true' || key === '$false' ? [key] : [UNKNOWN];
}

/** Either slash separates folders, and the cmdlets read `~`. Text that is no path stays as it is. */
export function asPath(text: string, { line }: Context): string {
  const path = /['"\n;]/.test(text) ? text : text.replaceAll('\\', '/');
  return path.replace(/^~(?=\/|$)/, () => line.surroundings.home ?? UNKNOWN);
}

/** The members that give a file's or a response's own text. */
const SAME_VALUE = /^\.(?:FullName|Path|PSPath|Name|Content)$/i;

function partValue(part: Part, context: Context, read: ReadStatements): string[] {
  switch (part.type) {
    case 'variable':
      return variableValue(part.name, context);
    case 'group':
      return read(part.body, withFlow(deeper(context), { masked: 'substitution', output: 'substitution' }));
    case 'block':
      // As in `stash@{0}`, or a table of values.
      return [UNKNOWN];
    case 'comma':
      return [','];
    default:
      return [part.text];
  }
}

function itemValue(parts: Part[], context: Context, read: ReadStatements): string[] {
  const [first, second] = parts;
  const member = first?.type !== 'bare' && first?.type !== 'quoted' && second?.type === 'bare' ? second.text : '';
  const values = parts.map((part) => partValue(part, context, read));
  for (const value of values) for (const text of value) spend(context.line, 10 + text.length);
  if (parts.length === 1 || (parts.length === 2 && SAME_VALUE.test(member))) return values[0]!;
  return /^[.[]/.test(member) ? [UNKNOWN] : [values.map((value) => value.join(' ')).join('')];
}

/** Commas make a list. */
export function wordValue(word: Word, context: Context, read: ReadStatements): string[] {
  const items: Part[][] = [[]];
  for (const part of word) {
    if (part.type === 'comma') items.push([]);
    else items.at(-1)!.push(part);
  }
  return items.flatMap((parts) => itemValue(parts, context, read));
}

/** The word's text where it is written with no quotes and no variables. */
export const bareText = ([first]: Word = []): string => (first?.type === 'bare' ? first.text : '');
