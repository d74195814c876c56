// Programs that start a command and return before it ends, or that take commands among other arguments.
import { type Context, deeper, inFolder, withFlow } from './context';
import { byName, isAmong, readOptions } from './options';
import { readInNewShell } from './shells';
import { elsewhere } from './unwrap';

interface Started {
  /** A text is for a shell, and a list is a program with its arguments. */
  command: string | string[];
  folder?: string;
  isRemote?: boolean;
}

const TMUX_STARTS =
  'new-session new new-window neww split-window splitw run-shell run respawn-pane respawnp respawn-window respawnw ' +
  'display-popup popup';

function tmuxCommand([name = '', ...args]: string[]): Started[] {
  if (isAmong(name, 'send-keys send')) {
    const keys = readOptions(args, { valued: '-t -N', ordered: true }).operands;
    return [
      { command: keys.map((key) => (/^(?:Enter|C-[a-z])$/i.test(key) ? '\n' : key.replace(/^Space$/, ' '))).join('') },
    ];
  }
  const options = readOptions(args, { valued: '-s -n -t -c -e -F -x -y -l -p -w', ordered: true });
  const { operands } = options;
  const command = operands.length === 1 ? operands[0]! : operands;
  return isAmong(name, TMUX_STARTS) ? [{ command, folder: options.values('-c')[0] }] : [];
}

function tmux(args: string[]): Started[] {
  const commands: string[][] = [[]];
  for (const word of readOptions(args, { valued: '-L -S -f', ordered: true }).operands) {
    if (word === ';') commands.push([]);
    else commands.at(-1)!.push(word);
  }
  return commands.flatMap(tmuxCommand);
}

function screen(args: string[]): Started[] {
  const options = readOptions(args, { valued: '-S -p -t -c -h', ordered: true });
  const [first, text = ''] = options.operands;
  if (!options.has('-X')) return options.has('-r -x -l') ? [] : [{ command: options.operands }];
  return first === 'stuff' ? [{ command: text.replace(/\\[nr]|\^M|\r/g, '\n') }] : [];
}

const given =
  (flags: string, isRemote = false) =>
  (args: string[]): Started[] =>
    readOptions(args, { valued: flags })
      .values(flags)
      .map((command) => ({ command, isRemote }));

/** `--parameters commands=…` holds a list, in JSON or in the CLI's shorthand. */
function systemsManager(args: string[]): Started[] {
  const [parameters = ''] = readOptions(args, { valued: '--parameters' }).values('--parameters');
  const [, list] = /commands"? ?[=:] ?\[?([^\]]*)/.exec(parameters) ?? [];
  const commands = list?.match(/"[^"]*"|'[^']*'|^[^"']+$/g) ?? [];
  return commands.map((command) => ({ command: command.replace(/^["']|["']$/g, ''), isRemote: true }));
}

const STARTERS = byName<(args: string[], context: Context) => Started[]>({
  'tmux byobu': tmux,
  screen,
  'at batch': (_args, { input }) => (input ? [{ command: input }] : []),
  nodemon: given('-x --exec'),
  ansible: given('-a --args', true),
  az: (args) => (args.includes('run-command') ? given('--scripts', true)(args) : []),
  aws: (args) => (args.includes('send-command') ? systemsManager(args) : []),
  git: (args) => (args[0] === 'rebase' ? given('-x --exec')(args) : []),
  hyperfine(args) {
    const options = readOptions(args, { valued: '-p --prepare -s --setup -c --cleanup -w --warmup -r --runs -n' });
    return [...options.values('-p --prepare -s --setup -c --cleanup'), ...options.operands].map((command) => ({
      command,
    }));
  },
  concurrently: (args) =>
    readOptions(args, { valued: '-n --names -c --prefix-colors -p --prefix -s --success' }).operands.map((command) => ({
      command: command.replace(/^(npm|pnpm|yarn|bun):/, '$1 run '),
    })),
});

/** Follows the commands that a program starts. Their exit status is not the line's. */
export function readTerminal(program: string, args: string[], outer: Context): void {
  for (const { command, folder = '.', isRemote } of STARTERS.get(program)?.(args, outer) ?? []) {
    const started: Context = {
      ...withFlow(deeper(outer), { masked: 'background', output: 'file' }),
      wrappers: [...outer.wrappers, program],
      wrapperCalls: [...outer.wrapperCalls, { program, args }],
      input: undefined,
    };
    const context = inFolder(isRemote ? elsewhere('host', [], started) : started, folder);
    if (typeof command === 'string') readInNewShell(command, context);
    else context.line.invoke(command, context);
  }
}
