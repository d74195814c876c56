import { byName } from './options';

/** A program that runs its arguments as a command. Lists of flags are separated by spaces. */
export interface Wrapper {
  /** Flags that take a value. Those named below need not be repeated. */
  valued?: string;
  /** How many operands come before the command, such as a host or a duration. */
  skip?: number;
  /** Flags whose value is the working folder. */
  folder?: string;
  /** Flags whose value is a shell script. */
  script?: string;
  /** Flags with which no command is run. */
  inert?: string;
  /** The command is joined into one text and given to a shell. With a list, only when one of these flags is set. */
  joins?: true | string;
  /** The command starts after `--`, where there is one. */
  dashes?: boolean;
  /** With no command, a shell reads standard input. */
  opensShell?: boolean;
  elevates?: boolean;
  place?: 'host' | 'container' | 'new-container';
}

const CONTAINER_FLAGS = '-e --env --env-file -u --user --index --detach-keys';
const NEW_CONTAINER_FLAGS =
  '-v --volume --mount -p --publish --name --network --net --entrypoint --platform -l --label -m --memory --cpus -h ' +
  '--hostname --add-host --cap-add --cap-drop --device --gpus --pull --restart --shm-size --tmpfs --ulimit --link ' +
  '--security-opt --volumes-from --pid --ipc';
const inContainer: Wrapper = { valued: CONTAINER_FLAGS, folder: '-w --workdir', skip: 1, place: 'container' };
const inNewContainer: Wrapper = {
  ...inContainer,
  valued: `${CONTAINER_FLAGS} ${NEW_CONTAINER_FLAGS}`,
  place: 'new-container',
};
export const KUBECTL_FLAGS =
  '-n --namespace --context --kubeconfig --cluster --user -s --server --as --as-group --token --request-timeout -v';
const UV_FLAGS =
  '--with --with-requirements --with-editable --from -p --python --project --package --extra --group --env-file --index';

/** A `:` joins a program and its subcommands. */
export const WRAPPERS = byName<Wrapper>({
  'sudo doas pkexec run0': {
    valued: '-u --user -g --group -h --host -p --prompt -C -r -t -T -U',
    folder: '-D --chdir',
    inert: '-l --list -v --validate -e',
    opensShell: true,
    elevates: true,
  },
  'su runuser': { valued: '-s --shell -g -u', script: '-c --command', skip: 1, opensShell: true, elevates: true },
  env: { valued: '-u --unset', folder: '-C --chdir', script: '-S --split-string' },
  command: { inert: '-v -V' },
  'builtin nohup setsid unbuffer chronic busybox noglob nocorrect cross-env corepack winpty': {},
  'rtk rtk:proxy rtk:err rtk:summary proxychains proxychains4 torsocks': {},
  exec: { valued: '-a' },
  nice: { valued: '-n --adjustment' },
  ionice: { valued: '-c --class -n --classdata' },
  caffeinate: { valued: '-t -w' },
  stdbuf: { valued: '-i -o -e' },
  'time gtime': { valued: '-f --format -o --output' },
  'timeout gtimeout': { valued: '-s --signal -k --kill-after', skip: 1 },
  'taskset chrt': { skip: 1 },
  'strace ltrace': { valued: '-e -o -p -s -u' },
  'xvfb-run': { valued: '-s --server-args -n --server-num -e -f' },
  flock: { valued: '-w --timeout -E', script: '-c --command', skip: 1 },
  script: { script: '-c --command', skip: 1 },
  watch: { valued: '-n --interval', joins: true },
  'npx pnpx bunx bun:x npm:exec npm:x': { valued: '-p --package -w --workspace --prefix', script: '-c --call' },
  'pnpm:exec pnpm:dlx': { valued: '--package --filter -F', joins: '-c --shell-mode' },
  'yarn:exec yarn:dlx': { valued: '-p --package' },
  'uv:run uvx uv:tool:run': { valued: UV_FLAGS, folder: '--directory' },
  'poetry:run pipenv:run pdm:run hatch:run rye:run bundle:exec rbenv:exec pyenv:exec asdf:exec composer:exec': {},
  'pipx:run': { valued: '--spec --python' },
  'pixi:run conda:run mamba:run micromamba:run': { valued: '-n --name -p --prefix -e --environment', folder: '--cwd' },
  'mise:exec mise:x': { dashes: true, script: '-c --command', folder: '-C --cd' },
  'fnm:exec volta:run devbox:run doppler:run op:run infisical:run dotenvx:run railway:run': { dashes: true },
  'dotenv dotenv:run': { valued: '-e -f -v -c', dashes: true },
  'zellij:run zellij:r wezterm:start wezterm:cli:spawn wezterm:cli:split-pane': { dashes: true, folder: '--cwd' },
  'direnv:exec aws-vault:exec': { skip: 1, dashes: true },
  'nix:develop': { script: '-c --command' },
  'nix-shell': { script: '--run --command', skip: Infinity },
  sshpass: { valued: '-p -f -d' },
  ssh: {
    valued: '-b -B -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w',
    skip: 1,
    joins: true,
    opensShell: true,
    place: 'host',
  },
  'mosh autossh': { valued: '-p --port --ssh -M', skip: 1, joins: true, place: 'host' },
  'pssh parallel-ssh pdsh clush': { valued: '-h -H -l -p -t -w -g', joins: true, place: 'host' },
  'fly:ssh:console flyctl:ssh:console': { valued: '-a --app -u --user -r', script: '-C --command', place: 'host' },
  'gcloud:compute:ssh': {
    valued: '--zone --project',
    script: '--command',
    skip: 1,
    dashes: true,
    joins: true,
    place: 'host',
  },
  'vagrant:ssh eb:ssh': { script: '-c --command', skip: Infinity, place: 'host' },
  'aws:ecs:execute-command': {
    valued: '--cluster --task --container --region',
    script: '--command',
    place: 'container',
  },
  'gh:codespace:ssh railway:ssh': { valued: '-c --codespace -s --service', dashes: true, joins: true, place: 'host' },
  'tailscale:ssh tsh:ssh': { skip: 1, joins: true, place: 'host' },
  'multipass:exec lxc:exec incus:exec limactl:shell': { skip: 1, dashes: true, place: 'container' },
  'adb:shell': { joins: true, place: 'container' },
  'devcontainer:exec': { valued: '--workspace-folder', place: 'container' },
  wsl: {
    valued: '-d --distribution -u --user',
    folder: '--cd',
    inert: '-l --list --unregister --export --import',
    joins: true,
  },
  'systemd-run': { valued: '-u --unit -p --property -E --setenv' },
  watchexec: { valued: '-e --exts -w --watch -i --ignore -f --filter', joins: true },
  'entr git:bisect:run': {},
  'git:submodule:foreach': { joins: true },
  'heroku:run': { valued: '-a --app -r --remote', joins: true, place: 'container' },
  'docker:exec docker:container:exec docker:compose:exec docker-compose:exec': inContainer,
  'podman:exec podman:compose:exec podman-compose:exec nerdctl:exec': inContainer,
  'docker:run docker:container:run docker:compose:run docker-compose:run podman:run': inNewContainer,
  'kubectl:exec oc:exec oc:rsh': {
    valued: `${KUBECTL_FLAGS} -c --container`,
    skip: 1,
    dashes: true,
    place: 'container',
  },
});

export const DOCKER_FLAGS =
  '-H --host -c --context --config -l --log-level -f --file -p --project-name --profile --env-file --project-directory';

/** The flags with a value that may stand between a program and its subcommand. */
export const LEADING_FLAGS = byName<Pick<Wrapper, 'valued' | 'folder'>>({
  'docker docker-compose podman podman-compose': { valued: DOCKER_FLAGS },
  'kubectl oc': { valued: KUBECTL_FLAGS },
  'npm pnpm yarn': { valued: '--filter -F --workspace --prefix', folder: '-C --dir --cwd' },
  'uv poetry': { valued: '--project', folder: '-C --directory' },
});
