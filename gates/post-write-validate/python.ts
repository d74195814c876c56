import { Uncheckable } from '../../core/errors';
import type { SourceFile } from '../../core/subjects';
import { offsetOf } from '../../core/text';
import type { World } from '../../core/world';
import { shebangOf } from '../../parsers/languages';
import { refuseDeepNesting } from '../../parsers/nesting';
import { problemAt, type SyntaxProblem } from '../../parsers/problem';

const OLDEST_MINOR = 8;

/** Syntax that an older interpreter takes for an error, and the Python 3 release that brought it. */
const NEWER_SYNTAX: [minor: number, onFailingLine: RegExp][] = [
  [9, /^\s*@/],
  [10, /^\s*(?:match|case)\b.*[:(]|^\s*(?:async )?with \(|^\s*[\w.]+(?:\(.*\))? as \w+,?$/],
  [11, /\bexcept ?\*|\[.*\*\w|\*\w+: \*/],
  [12, /^\s*type \w+ ?[=[]|\b(?:def|class) \w+\[/],
  // An f-string whose field holds its own quote mark, a backslash or a comment, or runs on to the next line.
  [12, /\b(?:r?f|fr)(["'])(?:(?!\1).)*\{(?:[^{}]*(?:\1|\\).*\}|\s*$|[^{}"']*(?:#|[([,]\s*$))/i],
  [13, /\b(?:def|class|type) \w+\[.*=/],
  [14, /(?<![\w"'])(?:r?t|tr)["']|^\s*except\*? [\w.]+(?:, ?[\w.]+)+ ?:/i],
  [15, /^\s*lazy (?:import|from) |[[({]\*{1,2}\w.* for /],
];

export async function pythonProblem({ text }: SourceFile, world: World): Promise<SyntaxProblem | undefined> {
  if (/python2/.test(shebangOf(text) ?? '')) throw new Uncheckable('it is written for Python 2');
  refuseDeepNesting(text);
  const answer = await world.compilePython(text);
  if (!answer) throw new Uncheckable('no Python 3 on PATH could compile it');
  const {
    version: [major, minor],
    error,
  } = answer;
  if (!error) return undefined;
  const lineStart = offsetOf(text, error.line, 1);
  const line = text.slice(lineStart, lineStart + 300).split(/[\r\n]/, 1)[0]!;
  const isNewerFString = minor < 12 && error.message.startsWith('f-string expression part cannot include');
  if (
    major < 3 ||
    minor < OLDEST_MINOR ||
    isNewerFString ||
    NEWER_SYNTAX.some(([since, pattern]) => minor < since && pattern.test(line))
  ) {
    throw new Uncheckable(`it may need a newer Python than the ${major}.${minor} on PATH`);
  }
  if (/^\s*(?:%{1,2}|!)[a-z]/.test(line)) throw new Uncheckable('it holds IPython commands');
  if (error.message.startsWith('too many')) throw new Uncheckable('it nests too deeply to parse');
  return problemAt(error.message, lineStart + Math.min(Math.max(0, error.column - 1), line.length));
}
