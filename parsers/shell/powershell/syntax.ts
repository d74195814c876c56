// PowerShell, as far as is needed to tell which commands run with which words. Keywords are read as commands whose
// arguments are groups. tree-sitter's grammar would not do: it rejects `git checkout -- a` and `--flag=value`.
import type { Span } from '../../../core/gate';
import { LIMITS } from '../../../core/limits';
import { tooDeep } from '../context';

export type Part =
  | { type: 'bare' | 'quoted'; text: string }
  | { type: 'variable'; name: string }
  /** `( )`, `$( )` and `@( )` give a value, and `{ }` is code. */
  | { type: 'group' | 'block'; body: Statement[] }
  | { type: 'comma' };

export type Word = Part[];

export interface Command {
  span: Span;
  words: Word[];
  /** It starts with `&` or `.`, so its first word names a command whatever its form. */
  isCall: boolean;
  redirects: { operator: string; target: Word }[];
}

export interface Statement {
  /** What joins it to the statement before. */
  after?: '&&' | '||';
  /** The variable that takes its value. */
  assigns?: string;
  pipeline: Command[];
}

interface Reader {
  source: string;
  at: number;
  depth: number;
  /** Where the first quote or bracket without a partner is. */
  brokenAt?: number;
}

const BLANK = /(?:[ \t\r\ufeff]+|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y;
const VARIABLE = /\$(?:\{([^}]{1,200})\}|((?:\w{1,20}:)?\w+))/y;
const ASSIGNMENT = /(?:\[[\w.[\]]{1,80}\] ?)?\$((?:\w{1,20}:)?\w+)[ \t]*=[ \t]*/y;
const REDIRECT = /[\d*]?>>?(?:&\d)?/y;
const BARE = /[^\s;|&(){},'"`$@]+|[$@]/y;
const ENDS_WORD = /[\s;|&)}]|$/y;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '' };

function take(reader: Reader, pattern: RegExp): RegExpExecArray | undefined {
  pattern.lastIndex = reader.at;
  const match = pattern.exec(reader.source) ?? undefined;
  if (match) reader.at += match[0].length;
  return match;
}

function sees(reader: Reader, pattern: RegExp): boolean {
  pattern.lastIndex = reader.at;
  return pattern.test(reader.source);
}

function close(reader: Reader, closing: RegExp, openedAt: number): void {
  if (!take(reader, closing)) reader.brokenAt ??= openedAt;
}

function readGroup(reader: Reader, opening: string): Part {
  const openedAt = reader.at - opening.length;
  if (++reader.depth > LIMITS.shellNesting) throw tooDeep();
  const body = readStatements(reader);
  reader.depth--;
  close(reader, opening.endsWith('{') ? /\}/y : /\)/y, openedAt);
  return { type: opening.endsWith('{') ? 'block' : 'group', body };
}

function readVariableOrEscape(reader: Reader): Part | undefined {
  const escaped = take(reader, /`([^]?)/y)?.[1];
  if (escaped !== undefined) return { type: 'quoted', text: ESCAPES[escaped] ?? escaped };
  const variable = take(reader, VARIABLE);
  return variable && { type: 'variable', name: variable[1] ?? variable[2]! };
}

/** The inside of `"…"` or `@"…"@`. */
function readExpandable(reader: Reader, closing: RegExp): Part[] {
  const openedAt = reader.at - 1;
  const parts: Part[] = [{ type: 'quoted', text: '' }];
  while (reader.at < reader.source.length && !sees(reader, closing)) {
    const special = take(reader, /\$\(/y) ? readGroup(reader, '$(') : readVariableOrEscape(reader);
    parts.push(special ?? { type: 'quoted', text: take(reader, /""|[^"`$\n]+|[^]/y)![0].replace('""', '"') });
  }
  close(reader, closing, openedAt);
  return parts;
}

function readParts(reader: Reader): Part[] {
  const openedAt = reader.at;
  if (take(reader, /@"[ \t\r]*(?=\n)/y)) return readExpandable(reader, /\n"@/y);
  if (take(reader, /"/y)) return readExpandable(reader, /"(?!")/y);
  const hereText = take(reader, /@'[ \t\r]*(\n[^]*?)??(?=\n'@|$)/y);
  const quoted = hereText ?? take(reader, /'([^']*(?:''[^']*)*)/y);
  if (quoted) {
    close(reader, hereText ? /\n'@/y : /'/y, openedAt);
    return [{ type: 'quoted', text: hereText ? (quoted[1] ?? '').slice(1) : quoted[1]!.replaceAll("''", "'") }];
  }
  const opening = take(reader, /[$@]?\(|@?\{/y)?.[0];
  if (opening) return [readGroup(reader, opening)];
  if (take(reader, /,\s*/y)) return [{ type: 'comma' }];
  return [readVariableOrEscape(reader) ?? { type: 'bare', text: take(reader, BARE)![0] }];
}

function readWord(reader: Reader): Word {
  const word: Word = [];
  while (!sees(reader, ENDS_WORD) && !sees(reader, /`\r?\n/y)) {
    for (const part of readParts(reader)) word.push(part);
    take(reader, /[ \t]{1,20}(?=,)/y);
  }
  return word;
}

function readCommand(reader: Reader): Command {
  const span = { start: reader.at, end: reader.at };
  const command: Command = { span, words: [], redirects: [], isCall: !!take(reader, /&(?!&)|\.(?=[ \t])/y) };
  for (take(reader, BLANK); !sees(reader, ENDS_WORD); take(reader, BLANK)) {
    const operator = take(reader, REDIRECT)?.[0];
    if (operator === undefined) command.words.push(readWord(reader));
    else if (!operator.includes('&')) {
      take(reader, BLANK);
      command.redirects.push({ operator, target: readWord(reader) });
    }
    span.end = reader.at;
  }
  return command;
}

function skipLines(reader: Reader): void {
  while (take(reader, BLANK) ?? take(reader, /\s+/y));
}

function readStatements(reader: Reader): Statement[] {
  const statements: Statement[] = [];
  for (skipLines(reader); !sees(reader, /[)}]|$/y); skipLines(reader)) {
    if (take(reader, /;/y)) continue;
    const after = take(reader, /&&|\|\|/y)?.[0] as Statement['after'];
    skipLines(reader);
    const statement: Statement = { after, assigns: take(reader, ASSIGNMENT)?.[1], pipeline: [readCommand(reader)] };
    while (take(reader, /\|(?!\|)/y)) {
      skipLines(reader);
      statement.pipeline.push(readCommand(reader));
    }
    statements.push(statement);
  }
  return statements;
}

export function parsePowerShell(source: string): { statements: Statement[]; brokenAt?: number } {
  const reader: Reader = { source, at: 0, depth: 0 };
  const lists = [readStatements(reader)];
  while (take(reader, /[)}]/y)) {
    reader.brokenAt ??= reader.at - 1;
    lists.push(readStatements(reader));
  }
  return { statements: lists.flat(), brokenAt: reader.brokenAt };
}
