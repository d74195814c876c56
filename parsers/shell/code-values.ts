import { piecesOf, type Skeleton } from './code-text';
import { type Context, spend } from './context';
import { UNKNOWN } from './values';

/** A piece of inline code, and what its variables hold so far. */
export interface Snippet extends Skeleton {
  variables: Map<string, string | undefined>;
  context: Context;
}

const DEEPEST = 8;
const HOME = /(?:homedir\(\)|Path\.home\(\)|^Dir\.home)$/;
const CWD = /(?:\b(?:get)?cwd\(\)|^Dir\.pwd|^__dirname)$/;
const TEMP = /(?:tmpdir(?:\(\))?|gettempdir\(\))$/;
const NEW_TEMP = /\b(?:mkdtemp|mktmpdir|tempdir|TemporaryDirectory)/;
const ENVIRONMENT = /(?:environ(?:\.get)?|getenv|\benv|ENV(?:\.fetch)?)[[({.](§?\w+)[\])}]?$/;
const PATH_CALL =
  /^(?:[\w.]|\(§\d+\)){0,60}?\b(Path|Pathname(?:\.new)?|str|join|resolve|abspath|realpath|expanduser|expand_path|glob)\(/;

function stringAt(index: number, snippet: Snippet, depth: number): string | undefined {
  const literal = snippet.strings[index];
  spend(snippet.context.line, literal?.text.length ?? 0);
  if (!literal?.interpolates) return literal?.text;
  return literal.text.replace(/\$ENV\{\w{1,40}\}|[$#]?\{([^{}]{1,80})\}|\$\w{1,40}/g, (whole, inner?: string) => {
    const value = valueOf(inner ?? whole, snippet, depth + 1) ?? UNKNOWN;
    spend(snippet.context.line, value.length);
    return value;
  });
}

/** The text or path that a plain expression stands for. Undefined for any other. */
export function valueOf(source: string, snippet: Snippet, depth = 0): string | undefined {
  if (depth > DEEPEST) return undefined;
  const { shell, env, line } = snippet.context;
  const variable = (name: string): string => env[name] ?? shell.variables.get(name)?.[0] ?? UNKNOWN;
  const expanded = (path: string | undefined): string | undefined =>
    path?.replace(/^~(?=\/|$)/, () => variable('HOME'));
  const joined = (pieces: string[], separator: string): string | undefined => {
    const values = pieces.map((piece) => valueOf(piece, snippet, depth + 1));
    const text = values[0] === undefined ? undefined : values.map((value) => value ?? UNKNOWN).join(separator);
    spend(line, text?.length ?? 0);
    return text;
  };
  const text = source.trim();
  spend(line, 20 * text.length);
  if (/^§\d+$/.test(text)) return stringAt(Number(text.slice(1)), snippet, depth);
  if (snippet.variables.has(text)) return snippet.variables.get(text);
  for (const operator of '+/') {
    const pieces = piecesOf(text, 0, operator);
    if (pieces.length > 1) return joined(pieces, operator === '/' ? '/' : '');
  }
  const method = /\.(?:expanduser|resolve|absolute)\(\)$/.exec(text);
  if (method) return expanded(valueOf(text.slice(0, method.index), snippet, depth + 1));
  if (text.startsWith('(') && text.endsWith(')')) return valueOf(text.slice(1, -1), snippet, depth + 1);
  const call = PATH_CALL.exec(text);
  if (
    call &&
    /^[^.]*\)$/.test(text.slice(text.lastIndexOf(')'))) &&
    !/\)\.\w+\([^()]*\)$/.test(text.slice(call[0].length))
  ) {
    const path = joined(piecesOf(text, call[0].length, ','), '/');
    return call[1]!.startsWith('expand') ? expanded(path) : path;
  }
  if (HOME.test(text)) return variable('HOME');
  if (CWD.test(text)) return shell.cwd;
  if (NEW_TEMP.test(text)) return `${variable('TMPDIR')}/tmp.${line.effects.length}`;
  if (TEMP.test(text)) return variable('TMPDIR');
  const name = ENVIRONMENT.exec(text)?.[1];
  if (name) return variable(name.startsWith('§') ? (valueOf(name, snippet, depth + 1) ?? '') : name);
  return /(?:argv|ARGV)\[\d\]$/.test(text) ? UNKNOWN : undefined;
}
