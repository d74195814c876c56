import { forEachChild, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { expandBraces, product } from './braces';
import { type Context, deeper, inSubshell, spend, withFlow } from './context';
import { parameterValues } from './parameters';
import { UNKNOWN } from './values';

/** Separates the fields of one word. No argument can hold it. */
const BREAK = '\0';

type Substitution = Extract<WordPart, { script: unknown }>;

function substitute(part: Substitution, context: Context): string {
  // Each level of nesting is parsed afresh.
  spend(context.line, 8 * (part.end - part.pos) * context.depth);
  const { script, type } = part;
  if (!script) return UNKNOWN;
  const text = script.source === undefined ? context.text : { source: script.source };
  const inner = withFlow({ ...deeper(context), text }, { masked: 'substitution', output: 'substitution' });
  const output = inSubshell(inner, (subshell) => context.line.readTree(script, subshell));
  if (type === 'CommandExpansion') return output.trimEnd();
  const path = `/dev/fd/${100 + context.line.contents.size}`;
  context.line.contents.set(path, output);
  return path;
}

/** Follows the substitutions in a node whose value does not matter. */
export function readSubstitutions(node: SyntaxNode, context: Context): void {
  const pending = [node];
  for (const next of pending) {
    if ('script' in next) substitute(next as Substitution, context);
    else forEachChild(next, (child) => void pending.push(child));
  }
}

function partValue(part: WordPart, context: Context, splits: boolean): string {
  const split = (value: string): string => (splits ? value.replace(/[ \t\n]+/g, BREAK) : value);
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return partsValue(part.parts, context);
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      return split(parameterValues(part, context, (word) => textOf(word, deeper(context))).join(BREAK));
    case 'CommandExpansion':
      return split(substitute(part, context));
    case 'ProcessSubstitution':
      return substitute(part, context);
    case 'ArithmeticExpansion':
      readSubstitutions(part, context);
      return UNKNOWN;
    default:
      readSubstitutions(part, context);
      return part.text;
  }
}

export function partsValue(parts: readonly WordPart[], context: Context, splits = false): string {
  return parts
    .map((part) => {
      const value = partValue(part, context, splits);
      spend(context.line, value.length);
      return value;
    })
    .join('');
}

function withTilde(value: string, source: string, { shell, line }: Context): string {
  const [prefix, lead, user] = /^(\w{1,40}=)?~([\w.+-]{0,40})(?=\/|$)/.exec(source) ?? [];
  if (prefix === undefined) return value;
  const home = shell.variables.get('HOME')?.[0] ?? UNKNOWN;
  const homes = line.surroundings.home?.replace(/[^/]*$/, '') ?? '/home/';
  const named = user === '+' ? shell.cwd : user === '-' ? UNKNOWN : user === 'root' ? '/root' : homes + user;
  return (lead ?? '') + (user ? named : home) + value.slice(prefix.length);
}

function valueOf(word: Word, context: Context, splits: boolean): string {
  spend(context.line, word.text.length);
  return withTilde(word.parts ? partsValue(word.parts, context, splits) : word.value, word.text, context);
}

/** A word as one text, as in an assignment. */
export const textOf = (word: Word, context: Context): string => valueOf(word, context, false).replaceAll(BREAK, ' ');

function fields(word: Word, context: Context): string[] {
  const value = valueOf(word, context, true);
  if (value === '') return /["']/.test(word.text) && !word.text.includes('@') ? [''] : [];
  return value.split(BREAK).filter(Boolean);
}

/** The arguments that a word becomes. */
export function expandWord(word: Word, context: Context): string[] {
  if (!word.parts?.some(({ type }) => type === 'BraceExpansion')) return fields(word, context);
  const sources = word.parts.reduce(
    (heads, { type, text }) => product(heads, type === 'BraceExpansion' ? expandBraces(text) : [text]),
    [''],
  );
  const source = `: ${sources.join(' ')}`;
  const command = parse(source).commands[0]?.command;
  if (command?.type !== 'Command') return [UNKNOWN];
  return command.args.flatMap((arg) =>
    arg.type === 'Word' ? fields(arg, { ...context, text: { source } }) : arg.text,
  );
}
