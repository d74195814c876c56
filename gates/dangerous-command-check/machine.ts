// Acts on the whole machine: its power, its network, its accounts, all its processes or containers.
import { isKnown, type Run } from '../../parsers/shell';
import { byName, isAmong, type Options, readOptions } from '../../parsers/shell/options';
import type { LineState } from './line-state';
import type { CommandFinding } from './rules';

/** Completes the sentence "This …", for a harmful use. */
type Act = (options: Options, run: Run, soFar: LineState) => string | false;

const POWER = 'shuts down or restarts the machine';
const FIREWALL = 'takes down the firewall, or locks everyone out';
const EVERY_PROCESS = "ends all of a user's processes, the agent's own among them";
const VITAL_SERVICE =
  /^(?:sshd?|networking|NetworkManager|systemd-(?:networkd|resolved|logind)|dbus|firewalld|ufw)(?:\.service)?$/;
const VITAL_PACKAGE =
  /^(?:python3?|libc6|glibc|systemd|sudo|bash|coreutils|apt|dpkg|openssh-server|linux-image.*|kernel)\*?$/;

const when =
  (does: string, test: (options: Options) => boolean): Act =>
  (options) =>
    test(options) && does;

/** `crontab -l` into the same pipeline, or into a file first, keeps what was there. */
const crontab: Act = (options, _run, { runs }) => {
  if (options.has('-r')) return 'deletes every scheduled job of the user';
  const keeps = runs.some(({ program, args }) => program === 'crontab' && args.includes('-l'));
  return !keeps && options.operands.includes('-') && 'replaces every scheduled job of the user';
};

/** The first word with a dash is the signal, so only a later `-1` means every process. */
const kill: Act = (_options, { args }) =>
  (args.slice(1).includes('-1') && EVERY_PROCESS) ||
  (args.length < 4 && args.at(-1) === '1' && !args.includes('-0') && !args.includes('-l') && POWER);

const killsByPattern: Act = (_options, { args }) => {
  const options = readOptions(
    args.filter((arg) => !/^-(?:\d+|[A-Z]{3,7})$/.test(arg)),
    { valued: '-u -U --user -s --signal -P' },
  );
  const picksAll =
    options.operands.length === 0 ? options.has('-u -U --user') : /^(?:\.[*+]?)?$/.test(options.operands[0]!);
  return picksAll && !options.has('-P') && EVERY_PROCESS;
};

/** As in `docker rm -f $(docker ps -aq)`, which takes other projects' containers too. */
const containers: Act = ({ operands }, { program }, { runs }) => {
  const isUnfiltered = ({ args, output, ...listing }: Run): boolean =>
    listing.program === program &&
    !!output &&
    /^(?:ps|container (?:ls|list|ps))\b/.test(args.join(' ')) &&
    !readOptions(args).has('-f --filter -l -n');
  const removes = /^(?:container )?(?:rm|remove|kill) /.test(operands.join(' '));
  return (
    removes &&
    !operands.every(isKnown) &&
    runs.slice(-3, -1).some(isUnfiltered) &&
    runs.at(-2)?.program !== 'grep' &&
    'takes every container on the machine'
  );
};

const services: Act = ({ operands }) => {
  if (isAmong(operands[0] ?? '', 'reboot poweroff halt kexec suspend hibernate rescue emergency')) return POWER;
  const stops = operands.some((word) => isAmong(word, 'stop disable mask'));
  return (
    stops &&
    operands.some((word) => VITAL_SERVICE.test(word)) &&
    'stops a service that the machine is reached or guarded by'
  );
};

const ACTS = byName<Act>({
  'stop-computer restart-computer': () => POWER,
  'shutdown reboot poweroff halt': (options, { args }) => !options.has('-c -k --show') && !args.includes('/a') && POWER,
  'init telinit': when(POWER, ({ operands }) => /^[016]$/.test(operands.join(' '))),
  'systemctl service': services,
  crontab,
  kill,
  'pkill killall': killsByPattern,
  killall5: () => EVERY_PROCESS,
  tmux: (options, { args }) =>
    args.includes('kill-server') && !options.has('-L -S') && "ends every one of the user's tmux sessions",
  'docker podman': containers,
  'iptables ip6tables': when(FIREWALL, (options) => options.has('-F --flush -P --policy')),
  nft: when(FIREWALL, ({ operands }) => operands.join(' ').startsWith('flush ruleset')),
  ufw: when(FIREWALL, ({ operands }) => isAmong(operands[0] ?? '', 'disable reset')),
  setenforce: when('switches off SELinux', ({ operands }) => /^(?:0|permissive)$/i.test(operands[0] ?? '')),
  'ip ifconfig': when(
    'takes down a network interface',
    ({ operands }) => operands.at(-1) === 'down' && operands[0] !== 'netns',
  ),
  'userdel deluser groupdel remove-localuser': when('deletes an account', ({ operands }) => operands.length === 1),
  passwd: when("removes or locks an account's password", (options) => options.has('-d --delete -l --lock')),
  'apt apt-get dnf yum zypper': when(
    'removes a package that the system needs',
    (options) =>
      /^(?:auto)?(?:remove|purge|erase)$/.test(options.operands[0] ?? '') &&
      !options.has('-s') &&
      options.operands.some((word) => VITAL_PACKAGE.test(word)),
  ),
  gpg: when('deletes a secret key', (options) => options.flags.some(([name]) => name.startsWith('--delete-secret'))),
  wsl: when('deletes a Linux system with all its files', (options) => options.has('--unregister')),
});

export function judgeMachine(run: Run, soFar: LineState): CommandFinding | undefined {
  const { program, args, elevated, remote, wrappers } = run;
  if (program === 'rm' && elevated && readOptions(args).has('-r -R --recursive'))
    return { rule: 'sudo-delete', message: 'This deletes recursively as root, where no permission stops a mistake.' };
  const act = ACTS.get(program);
  // A container is no machine of the user's.
  if (!act || (remote && wrappers.some((name) => /^(?:docker|podman|kubectl)\b/.test(name)))) return undefined;
  const options = readOptions(args, { valued: program === 'crontab' ? '-u' : '' });
  const does = !options.has('--help --version --dry-run') && act(options, run, soFar);
  return does ? { rule: 'machine-wide', message: `This ${does}.` } : undefined;
}
