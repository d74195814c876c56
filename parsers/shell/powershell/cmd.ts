// The command that `cmd /c` is given: its own commands on files, and native programs.
import { type Context, deeper, inSubshell, selectionWord, withFlow } from '../context';
import { isAmong } from '../options';
import { UNKNOWN } from '../values';
import { asPath, variableValue } from './words';

function readOne([word = '', ...args]: string[], context: Context): void {
  const name = word.toLowerCase();
  const isSwitch = (arg: string): boolean => /^(?:\/{1,2}[a-z-]{1,2}(?::\w+)?)+$/i.test(arg);
  const goesDown = args.some((arg) => isSwitch(arg) && /\/s/i.test(arg));
  const paths = args.filter((arg) => !isSwitch(arg)).map((arg) => asPath(arg, context));
  const run = (...argv: string[]): void => void context.line.invoke(argv, context);
  if (isAmong(name, 'rd rmdir')) run(...(goesDown ? ['rm', '-r'] : ['rmdir']), '--', ...paths);
  else if (isAmong(name, 'del erase'))
    run('rm', '--', ...paths.map((path) => (goesDown ? everywhereBelow(path, context) : path)));
  else if (isAmong(name, 'move copy')) run(name === 'move' ? 'mv' : 'cp', '--', ...paths);
  else if (isAmong(name, 'cd chdir')) run('cd', ...paths);
  else if (name !== '') run(asPath(name, context), ...args);
}

/** `del /s` looks for a pattern in every folder below, and empties a folder that it is given. */
function everywhereBelow(path: string, context: Context): string {
  const [, folder = '.', pattern] = /^(?:(.*)\/)?([^/]*[*?][^/]*)$/.exec(path.slice(0, 500)) ?? [];
  const names = pattern && pattern !== '*.*' ? [pattern] : [];
  return selectionWord(pattern ? folder : path, { names, except: [], narrowed: false, ignoresCase: true }, context);
}

/** Undefined when `cmd` is given no command. */
export function readCmd(args: string[], outer: Context): string | undefined {
  const start = args.findIndex((arg) => /^\/{1,2}[ck]$/i.test(arg));
  if (start < 0) return undefined;
  const words = args.slice(start + 1);
  const text =
    words.length === 1 ? words[0]! : words.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ');
  const expanded = text.replace(
    /%(\w{1,40})%/g,
    (_, name: string) => variableValue(`env:${name}`, outer)[0] ?? UNKNOWN,
  );
  const commands: string[][] = [[]];
  for (const token of expanded.match(/(?:"[^"]*"?|[^\s"&|])+|[&|]+/g) ?? []) {
    if (/^[&|]/.test(token)) commands.push([]);
    else commands.at(-1)!.push(token.replaceAll('"', ''));
  }
  const context = withFlow(
    { ...deeper(outer), wrappers: [...outer.wrappers, 'cmd'] },
    commands.length > 1 ? { masked: 'sequence' } : {},
  );
  return inSubshell(context, (inner) => {
    for (const command of commands) readOne(command, inner);
    return UNKNOWN;
  });
}
