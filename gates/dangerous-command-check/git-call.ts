import { type Effect, resolvePath, type Run } from '../../parsers/shell';
import { byName, type Options, readOptions } from '../../parsers/shell/options';

export interface GitCall extends Options {
  subcommand: string;
  cwd: string;
  /** What `-c` sets. */
  settings: string[];
  run: Run;
}

const VALUED = byName({
  commit: '-m --message -F --file -C -c -t --author --date --trailer --fixup --squash',
  'merge pull rebase': '-m --message -F -s --strategy -X --onto -x --exec',
  push: '-o --push-option --repo --receive-pack',
  checkout: '-b -B --orphan --pathspec-from-file',
  switch: '-c -C --create --orphan',
  restore: '-s --source --pathspec-from-file',
  clean: '-e --exclude',
  stash: '-m --message',
  config: '-f --file',
});

/** Git takes any start of a long flag that no other flag shares. These are the ones that matter, with how much it needs. */
const SHORTEST: Record<string, string> = {
  '--no-verify': '--no-veri',
  '--hard': '--har',
  '--delete': '--del',
  '--mirror': '--mir',
  '--force': '--for',
  '--discard-changes': '--dis',
  '--dry-run': '--dr',
};

const spelledOut = (arg: string): string =>
  Object.keys(SHORTEST).find((flag) => flag.startsWith(arg) && arg.startsWith(SHORTEST[flag]!)) ?? arg;

export function gitCallOf(run: Run): GitCall {
  const global = readOptions(run.args, { valued: '-C -c --git-dir --work-tree --namespace', ordered: true });
  const [subcommand = '', ...args] = global.operands;
  return {
    ...readOptions(args.map(spelledOut), {
      valued: VALUED.get(subcommand),
      attached: subcommand === 'commit' ? '-u -S' : '',
    }),
    subcommand,
    cwd: [...global.values('-C'), ...global.values('--work-tree')].slice(-20).reduce(resolvePath, run.cwd),
    settings: global.values('-c'),
    run,
  };
}

export const gitCallsIn = (effects: readonly Effect[]): GitCall[] =>
  effects.flatMap((effect) => (effect.kind === 'run' && effect.program === 'git' ? [gitCallOf(effect)] : []));
