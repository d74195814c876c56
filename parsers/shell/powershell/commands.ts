// One PowerShell command: a cmdlet, a native program, a keyword with its blocks, or an expression.
import { given, readBranch } from '../branches';
import { inBranch } from '../compounds';
import { type Context, deeper, hazard, pathOf, spend, type Status, STEP } from '../context';
import { isAmong } from '../options';
import { DOWNLOADED, isKnown, UNKNOWN } from '../values';
import { callDotNet, CMDLETS } from './cmdlets';
import { type Argument, bind } from './parameters';
import type { Command, Statement, Word } from './syntax';
import { asPath, bareText, keyOf, type ReadStatements, wordValue } from './words';

export interface Readers {
  statements: ReadStatements;
  text(source: string, context: Context): string;
  functions: Map<string, Statement[]>;
}

const KEYWORDS = 'if elseif else switch while do until for foreach try catch finally trap begin process end';
const RUNS_BLOCKS = 'foreach-object % invoke-command icm start-job start-threadjob measure-command';
const SAYS_NOTHING =
  /^(?:param|return|throw|exit|break|continue|sls|(?:get|write|out|test|select|measure|convert\w*)-\w+)$/;
const MOST_ROUNDS = 50;

const blocksIn = (words: Word[]): Statement[][] =>
  words.flat().flatMap((part) => (part.type === 'block' ? [part.body] : []));

function forEach(name: string, values: string[], body: Statement[], context: Context, readers: Readers): string[] {
  return (values.length > MOST_ROUNDS ? [UNKNOWN] : values).flatMap((value) => {
    context.shell.variables.set(keyOf(name), [value]);
    return readers.statements(body, { ...deeper(context), input: undefined });
  });
}

/** The condition `-not (Test-Path a)`. */
function fileFoundMissing(head: Statement[] | undefined, context: Context, readers: Readers): Status['file'] {
  const [negation, group, more] = head?.[0]?.pipeline[0]?.words.flat() ?? [];
  if (negation?.type !== 'bare' || !/^(?:-not|!)$/i.test(negation.text) || group?.type !== 'group' || more)
    return undefined;
  const words = group.body[0]?.pipeline[0]?.words ?? [];
  const [path] = /^test-path$/i.test(bareText(words[0])) ? wordValue(words.at(-1)!, context, readers.statements) : [];
  return path === undefined ? undefined : { path: pathOf(asPath(path, context), context), exists: false };
}

function readKeyword(keyword: string, words: Word[], context: Context, readers: Readers): string {
  const heads = words.flat().flatMap((part) => (part.type === 'group' ? [part.body] : []));
  const [variable, inWord, ...list] = heads[0]?.[0]?.pipeline[0]?.words ?? [];
  const inner = inBranch(deeper(context));
  if (keyword === 'foreach' && variable?.[0]?.type === 'variable' && bareText(inWord) === 'in') {
    const [first, ...rest] = heads[0]![0]!.pipeline;
    const values = readers.statements([{ pipeline: [{ ...first!, words: list }, ...rest] }], inner);
    forEach(variable[0].name, values, blocksIn(words)[0] ?? [], inner, readers);
    return UNKNOWN;
  }
  for (const head of heads) readers.statements(head, inner);
  const missing = fileFoundMissing(heads[0], inner, readers);
  // In a script, the only condition that is resolved is whether a file is there.
  const testsPath = heads.some((head) => /^test-path$/i.test(bareText(head[0]?.pipeline[0]?.words[0])));
  for (const [index, body] of blocksIn(words).entries()) {
    const runs =
      index === 0 && isAmong(keyword, 'try finally begin process end do') ? true : testsPath ? 'either' : 'unresolved';
    readBranch(runs, context, () =>
      readers.statements(body, index === 0 ? given({ truth: runs, file: missing }, inner) : inner).join('\n'),
    );
  }
  return UNKNOWN;
}

/** A word may end in a call of a .NET method, as in `(New-Object Net.WebClient).DownloadString($url)`. */
function valuesOf(word: Word, context: Context, readers: Readers): string[] {
  const [method, call] = word.slice(-2);
  if (method?.type !== 'bare' || call?.type !== 'group' || !/(?:\.|::)\w+$/.test(method.text))
    return wordValue(word, context, readers.statements);
  wordValue(word.slice(0, -2), context, readers.statements);
  return [callDotNet(method.text, readers.statements(call.body, deeper(context)), context) ?? UNKNOWN];
}

function readExpression(words: Word[], context: Context, readers: Readers): string {
  const values = words.map((word) => valuesOf(word, context, readers).join('\n'));
  const isSum = words.every((word, index) => (bareText(word) === '+') === (index % 2 === 1));
  return isSum ? values.filter((_, index) => index % 2 === 0).join('') : UNKNOWN;
}

function readFunctionCall(name: string, context: Context, readers: Readers): string {
  spend(context.line, 50 * STEP);
  if (context.calls.some((call) => call.name === name)) return UNKNOWN;
  const calls = [...context.calls, { name, forked: false }];
  return readers.statements(readers.functions.get(name)!, { ...deeper(context), calls }).join('\n');
}

function readNamed(name: string, args: Argument[], outer: Context, readers: Readers): string {
  const { line } = outer;
  const lower = name.toLowerCase();
  const texts = args.map(({ values }) => values.join(','));
  if (readers.functions.has(lower)) return readFunctionCall(lower, outer, readers);
  if (isAmong(lower, 'invoke-expression iex')) {
    const code = bind(args, { positional: 'command' }).all('command')[0] ?? outer.input ?? '';
    return code.includes(DOWNLOADED)
      ? hazard('run-download', outer)
      : readers.text(code, { ...outer, input: undefined });
  }
  const cmdlet = CMDLETS.get(lower);
  if (/^\w+-\w+$/.test(name) || cmdlet) {
    const parameters = bind(args, cmdlet ?? {});
    if (parameters.has('whatif')) return UNKNOWN;
    if (cmdlet)
      return cmdlet.run(parameters, {
        ...outer,
        wrapperCalls: [...outer.wrapperCalls, { program: name, args: texts }],
      });
  }
  if (SAYS_NOTHING.test(lower)) return UNKNOWN;
  // A list that a variable or a group holds is passed as several arguments.
  const passed = args.flatMap(({ values, isBare }) => (isBare ? values.join(',') : values));
  const program = asPath(name, outer).replace(/\.bat$/i, '');
  return line.invoke([program.includes('/') ? program : lower, ...passed.map((text) => asPath(text, outer))], outer);
}

/** Returns what it prints. */
export function readCommand({ words, isCall }: Command, context: Context, readers: Readers): string {
  const [first = [], ...rest] = words;
  const keyword = bareText(first).toLowerCase();
  const piped = context.input?.trimEnd().split('\n');
  if (isAmong(keyword, 'function filter')) {
    readers.functions.set(bareText(rest[0]).toLowerCase(), blocksIn(words)[0] ?? []);
    return '';
  }
  if (isAmong(keyword, RUNS_BLOCKS) || (keyword === 'foreach' && piped) || (isCall && first[0]?.type === 'block')) {
    const remote = context.remote || rest.some((word) => /^-(?:computername|session|hostname)$/i.test(bareText(word)));
    return (
      blocksIn(words)
        .flatMap((body) => forEach('_', piped ?? [UNKNOWN], body, { ...context, remote }, readers))
        .join('\n') || UNKNOWN
    );
  }
  if (isAmong(keyword, KEYWORDS)) return readKeyword(keyword, words, context, readers);
  if (!isCall && !/^(?!\d+$)[^[!-]/.test(keyword)) return readExpression(words, context, readers);
  const args = rest.map((word) => ({
    values: valuesOf(word, context, readers),
    isBare: bareText(word) !== '',
  }));
  const [name = UNKNOWN] = wordValue(first, context, readers.statements);
  if (name.startsWith(DOWNLOADED)) return hazard('run-download', context);
  return readNamed(isKnown(name) ? name : UNKNOWN, args, context, readers);
}
