import { affect, type Context, deeper, selectionIn, selectionWord, spend, withFlow } from './context';
import type { Selection } from './effects';
import { isAmong, readOptions } from './options';
import { readInNewShell } from './shells';
import { fieldsOf, UNKNOWN } from './values';

const NAME_TESTS = '-name -iname -path -ipath -wholename';
const NEUTRAL = '( ) -a -and -depth -d -xdev -mount -follow -print -print0 -ls -true';

const inside = (program: string, context: Context): Context => ({
  ...deeper(context),
  wrappers: [...context.wrappers, program],
  input: undefined,
});

function filledIn(words: string[], placeholder: string, item: string, { line }: Context): string[] {
  return words.map((word) => {
    const pieces = word.split(placeholder);
    spend(line, pieces.length * item.length + word.length);
    return pieces.join(item);
  });
}

/** Follows `-exec` and `-delete`, and returns what is printed. */
export function readFind(args: string[], context: Context): string {
  const own = args.slice(
    Math.max(
      0,
      args.findIndex((arg) => !/^-[HLPEx]$/.test(arg)),
    ),
  );
  const firstTest = own.findIndex((arg) => /^[-(!]/.test(arg));
  const tests = firstTest < 0 ? [] : own.slice(firstTest);
  const given = own.slice(0, own.length - tests.length);
  const selection: Selection = { names: [], except: [], narrowed: false };
  const picked = (given.length > 0 ? given : ['.']).map((folder) => selectionWord(folder, selection, context));
  const picksFiles = tests.includes('f');
  let isNegated = false;
  for (let index = 0; index < tests.length; index++) {
    const test = tests[index]!;
    if (isAmong(test, NAME_TESTS)) (isNegated ? selection.except : selection.names).push(tests[++index] ?? '');
    else if (test === '-maxdepth') {
      selection.maxDepth = Number(tests[++index]);
      selection.narrowed ||= picksFiles;
    } else if (test === '-mindepth') index++;
    else if (test === '-type' || test === '-xtype') selection.holdsNoData ||= tests[++index] === 'l' && !isNegated;
    else if (test === '-empty') selection.holdsNoData ||= !isNegated;
    else if (test === '-prune') {
      if (isAmong(tests[index + 1] ?? '', '-o -or'))
        selection.except = selection.except.concat(selection.names.splice(0));
    } else if (test === '-delete')
      for (const word of picked) affect(word, { kind: 'delete', recursive: true }, context);
    else if (isAmong(test, '-exec -execdir -ok -okdir')) {
      const command: string[] = [];
      while (++index < tests.length && tests[index] !== ';' && !(tests[index] === '+' && command.at(-1) === '{}'))
        command.push(tests[index]!);
      const inner = withFlow(inside('find', context), { masked: 'condition' });
      for (const word of picked) context.line.invoke(filledIn(command, '{}', word, context), inner);
    } else if (!isAmong(test, `${NEUTRAL} ! -not -o -or`)) selection.narrowed = true;
    isNegated = test === '!' || test === '-not';
  }
  return `${picked.join('\n')}\n`;
}

/** What is left of a list of files after `grep` or its kin. */
export function narrowed(list: string, context: Context, more: Partial<Selection> = {}): string {
  const words = list.trimEnd().split('\n');
  if (!words.every((word) => selectionIn(word, context))) return UNKNOWN;
  const narrow = (word: string): string =>
    selectionWord(word.slice(0, -2), { ...selectionIn(word, context)!, narrowed: true, ...more }, context);
  return `${words.map(narrow).join('\n')}\n`;
}

const XARGS_FLAGS =
  '-I -J -n -L -P -s -d -E -a -j --max-args --max-procs --max-lines --delimiter --arg-file --max-chars --jobs';

/** Follows `xargs` and `parallel` to their command. */
export function readXargs(program: string, args: string[], context: Context): string {
  const options = readOptions(args, { valued: XARGS_FLAGS, attached: '-i', ordered: true });
  const listed = options.operands.indexOf(':::');
  const command = listed < 0 ? options.operands : options.operands.slice(0, listed);
  const input = options.has('-a --arg-file') ? UNKNOWN : (context.input ?? UNKNOWN);
  const isParallel = program === 'parallel';
  const replaces = options.has('-I -J -i --replace') || (isParallel && command.some((word) => word.includes('{}')));
  const lines = replaces || options.has('-0 --null -d') ? input.split(/[\n\0]/).filter(Boolean) : fieldsOf(input);
  const items = listed < 0 ? lines : options.operands.slice(listed + 1);
  if (command.length === 0) return input;
  const inner = inside(program, context);
  const run = (argv: string[]): string =>
    isParallel ? readInNewShell(argv.join(' '), inner) : context.line.invoke(argv, inner);
  if (!replaces) return run([...command, ...items]);
  const placeholder = options.values('-I -J -i --replace')[0] || '{}';
  return (items.length > 0 ? items : ['']).map((item) => run(filledIn(command, placeholder, item, context))).join('');
}
