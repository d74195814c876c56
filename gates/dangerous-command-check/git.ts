import { plural, quote } from '../../core/text';
import { isKnown, type Run, shown } from '../../parsers/shell';
import { byName, isAmong } from '../../parsers/shell/options';
import { type GitCall, gitCallOf } from './git-call';
import { DISCARDS } from './git-discards';
import { isWithin, placeOf, real } from '../shared/commands/places';
import type { CommandFinding } from './rules';
import { isMadeBy } from '../shared/commands/scratch';
import { adviceFor, describeLoss, repositoryOf, type LineState } from './uncommitted';

type Judgement = CommandFinding | undefined | false;

const canAsk = ({ cwd, run }: GitCall): boolean => !run.remote && isKnown(cwd);

/** A repository in a temp folder, or one that the line itself makes. A linked worktree shares another's history. */
function isThrowAway(call: GitCall, { world, earlier }: LineState): boolean {
  if (!canAsk(call)) return false;
  const cwd = real(call.cwd, world);
  const top = (world.kindOf(cwd) && repositoryOf(cwd, world)) || cwd;
  if (isWithin(top, real(world.root, world)) || world.kindOf(`${top}/.git`) === 'file') return false;
  return placeOf(top, world) === 'temp' || isMadeBy(earlier, top, world);
}

function discard(call: GitCall, soFar: LineState): Judgement {
  const loss = DISCARDS.get(call.subcommand)?.(call, soFar);
  if (!loss || isThrowAway(call, soFar)) return undefined;
  const lost = canAsk(call) ? loss() : undefined;
  if (!lost)
    return {
      rule: 'discard-work',
      message: 'This discards uncommitted work, and git could not be asked what there is.',
    };
  if (lost.length === 0) return undefined;
  return {
    rule: 'discard-work',
    message: `This discards ${describeLoss(lost, soFar.world)}.`,
    suggestion: adviceFor(lost),
  };
}

const ranEarlier = ({ earlier }: LineState, test: (call: GitCall) => boolean): boolean =>
  earlier.some((effect) => effect.kind === 'run' && test(gitCallOf(effect)));

function dropStash(call: GitCall, soFar: LineState): Judgement {
  const [action, which = '0'] = call.operands;
  if ((action !== 'drop' && action !== 'clear') || isThrowAway(call, soFar)) return undefined;
  const wasApplied = ({ subcommand, operands: [verb, applied = '0'] }: GitCall): boolean =>
    subcommand === 'stash' && verb === 'apply' && applied === which;
  if (action === 'drop' && call.run.onlyAfter === 'success' && ranEarlier(soFar, wasApplied)) return undefined;
  const isCurrent = canAsk(call) && !ranEarlier(soFar, stashes);
  const entries = isCurrent
    ? soFar.git(['stash', 'list', '--format=%gs'], call.cwd)?.split('\n').filter(Boolean)
    : undefined;
  if (entries?.length === 0) return undefined;
  const entry = entries?.[Number(/\d+/.exec(which)?.[0])];
  const one = entry ? `the stash ${quote(entry)}` : 'a stash';
  return {
    rule: 'drop-saved-work',
    message: `This drops ${action === 'drop' || entries?.length === 1 ? one : 'every stash'}.`,
    suggestion: 'See what it holds with `git stash show -p`, or keep it with `git stash branch <name>`.',
  };
}

function dropBranch(call: GitCall, soFar: LineState): Judgement {
  const isForced = call.has('-D') || (call.has('-d --delete') && call.has('-f --force'));
  if (!isForced || call.has('-r --remotes') || isThrowAway(call, soFar)) return undefined;
  const suggestion = 'Use `git branch -d <name>`, which deletes only what is merged.';
  const branches = call.operands;
  const others = [...branches.map((name) => `--exclude=${name}`), '--branches', '--remotes', '--tags'];
  const query = [
    'rev-list',
    '--count',
    '--ignore-missing',
    ...branches.map((name) => `refs/heads/${name}`),
    '--not',
    ...others,
  ];
  const count = canAsk(call) && branches.every(isKnown) ? soFar.git(query, call.cwd) : undefined;
  if (count === undefined)
    return { rule: 'drop-saved-work', message: 'This deletes branches that may not be merged.', suggestion };
  const message = `This deletes ${branches.slice(0, 5).join(', ')}, with ${plural(Number(count), 'commit')} that no other branch has.`;
  return Number(count) > 0 && { rule: 'drop-saved-work', message, suggestion };
}

function push(call: GitCall): Judgement {
  const refspecs = call.operands.slice(1);
  const remote = shown(call.operands[0] ?? 'the remote');
  if (call.has('-d --delete --prune') || refspecs.some((refspec) => /^\+?:./.test(refspec)))
    return { rule: 'remote-delete', message: `This deletes branches or tags on ${remote}.` };
  const isForced = call.has('-f --force --mirror') || refspecs.some((refspec) => refspec.startsWith('+'));
  return isForced && { rule: 'force-push', message: `This can overwrite other people's commits on ${remote}.` };
}

const rewrites =
  (message: string, test: (call: GitCall) => boolean) =>
  (call: GitCall, soFar: LineState): Judgement =>
    test(call) && !isThrowAway(call, soFar) && { rule: 'history-rewrite', message };

const UNRECOVERABLE = 'This destroys the means of recovering lost commits.';

const SUBCOMMANDS = byName<(call: GitCall, soFar: LineState) => Judgement>({
  stash: dropStash,
  branch: dropBranch,
  push,
  'filter-branch filter-repo': rewrites('This rewrites the whole history.', (call) => !call.has('--analyze')),
  'update-ref': rewrites('This deletes a ref, and its log with it.', (call) => call.has('-d')),
  reflog: rewrites(UNRECOVERABLE, ({ operands: [action = ''] }) => isAmong(action, 'expire delete drop')),
  gc: rewrites(UNRECOVERABLE, (call) => call.values('--prune').some((when) => isAmong(when, 'now all'))),
  prune: rewrites(UNRECOVERABLE, (call) => !call.has('-n')),
});

const HOOK_SWITCHES = [
  /^HUSKY=0$/,
  /^LEFTHOOK=(?:0|false)$/,
  /^(?:SKIP|HUSKY_SKIP_HOOKS|LEFTHOOK_EXCLUDE|OVERCOMMIT_DISABLE|SKIP_SIMPLE_GIT_HOOKS)=.+$/,
  /^GIT_CONFIG_KEY_\d+=core\.hooksPath$/,
];

function skipHooks(call: GitCall, soFar: LineState): Judgement {
  const { subcommand, operands, settings, run } = call;
  const [key = '', value] = operands.slice(Number(operands[0] === 'set'));
  if (subcommand === 'config' && /^core\.hookspath$/i.test(key) && (value === '' || value === '/dev/null'))
    return { rule: 'skip-hooks', message: "This switches off the repository's hooks." };
  if (!isAmong(subcommand, 'commit push merge pull rebase am cherry-pick revert')) return undefined;
  const skips =
    call.has(subcommand === 'commit' ? '--no-verify -n' : '--no-verify') ||
    settings.some((setting) => /^core\.hookspath=/i.test(setting)) ||
    Object.entries(run.env).some((entry) => HOOK_SWITCHES.some((hookSwitch) => hookSwitch.test(entry.join('='))));
  return (
    skips && !isThrowAway(call, soFar) && { rule: 'skip-hooks', message: `This skips the hooks of git ${subcommand}.` }
  );
}

const stashes = ({ subcommand, operands, beforeDashes }: GitCall): boolean =>
  subcommand === 'stash' &&
  beforeDashes === undefined &&
  (operands[0] === 'save' || /^(?:push)?$/.test(operands.join(' ')));

/** Follows what the line itself commits or stashes, since git is asked before any of it has run. */
function noteSaving(call: GitCall, soFar: LineState): void {
  const addsAll = (one: GitCall): boolean =>
    one.subcommand === 'add' && (one.operands.length === 0 ? one.has('-A --all') : one.operands.includes('.'));
  if (stashes(call) && !call.has('-k --keep-index -p --patch -S --staged'))
    soFar.saved = call.has('-u --include-untracked -a --all') || ranEarlier(soFar, addsAll) ? 'all' : 'tracked';
  else if (call.subcommand === 'stash' && isAmong(call.operands[0] ?? '', 'pop apply')) soFar.saved = undefined;
  else if (call.subcommand === 'commit' && ranEarlier(soFar, addsAll)) soFar.saved = 'all';
  else if (call.subcommand === 'commit' && call.has('-a --all')) soFar.saved ??= 'tracked';
  if (call.subcommand === 'commit') soFar.savingMayFail = call.run.masked !== undefined;
}

export function judgeGit(run: Run, soFar: LineState): Judgement[] {
  const call = gitCallOf(run);
  if (call.has('--help -h --dry-run') || (call.subcommand === 'push' && call.has('-n'))) return [];
  const found = [discard(call, soFar), SUBCOMMANDS.get(call.subcommand)?.(call, soFar), skipHooks(call, soFar)];
  if (!run.remote && run.onlyAfter !== 'failure') noteSaving(call, soFar);
  return found;
}
