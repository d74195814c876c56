// The command that a host runs for each event. It is a line of `sh`, because it must work where donegate is missing.
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { UserError } from '../../core/errors';
import { withSlashes } from '../../core/paths';
import { BUNDLE } from '../../workspace/system/locations';
import { bundleInProject, shellQuoted } from '../../workspace/system/self';
import { checkoutOf, mainCheckoutOf } from '../../workspace/system/worktrees';
import type { InstallScope } from './scope';

export interface Launch {
  /** What follows `hook`, such as `['--host', 'codex']`. */
  args?: readonly string[];
  /** The variable in which the host names the project. Without one, the search starts where the hook runs. */
  projectVariable?: string;
  /** The reply that shows the user a text. The default is `{ systemMessage }`. */
  telling?(text: string): object;
}

/** The bundle that a registration should start: a path from the top of the checkout, or else one of this machine. */
export function bundleFor(scope: InstallScope, root: string, settingsName: string): string {
  const portable = scope === 'user' ? undefined : bundleInProject(root);
  if (portable || scope !== 'project') return portable ?? withSlashes(BUNDLE);
  throw new UserError(
    `${settingsName} is shared, and this donegate is installed outside the project, at a path that only this machine has. ` +
      'Install it as a dev dependency and run that copy, or use --scope local.',
  );
}

/**
 * Sets `$d` to the folder that has the bundle `$b`, and starts no process. It goes up to the top of the checkout. A
 * worktree may have no install, and its `.git` file leads to the main checkout.
 */
const search = (projectVariable: string | undefined): string[] => [
  `d="${projectVariable ? `\${${projectVariable}:-$PWD}` : '$PWD'}"`,
  'until [ -f "$d/$b" ] || [ -e "$d/.git" ] || [ "$d" = "${d%/*}" ]; do d="${d%/*}"; done',
  '[ -f "$d/$b" ] || { cd "$d" && read -r _ d <.git; d="${d%/.git/*}"; } 2>/dev/null',
];

/** Prints once a session, by a mark in the temp folder. After a crash, which has used up stdin, it prints each time. */
function onceASession(reply: object): string {
  const session = `{ echo "$HOME$b"; grep -Eo '"(session|conversation)_id":[^,]*' || echo $$; } | cksum`;
  const text = shellQuoted(JSON.stringify(reply));
  return `{ m="\${TMPDIR:-/tmp}/donegate-off $(${session})"; mkdir "$m" 2>/dev/null || [ ! -d "$m" ] && echo ${text}; true; }`;
}

const OFF = 'donegate is not installed or could not start, so nothing is checked.';

/** It always exits 0: to some hosts, any other code is a denial. */
export function hookCommand(bundle: string, launch: Launch = {}): string {
  const { args = [], projectVariable, telling = (systemMessage: string): object => ({ systemMessage }) } = launch;
  const [copy, file, finding, remedy] = isAbsolute(bundle)
    ? ['machine', '"$b"', [], 'Install it again, then run donegate init.']
    : ['project', '"$d/$b"', search(projectVariable), 'Install it with npm install, or pnpm, yarn or bun install.'];
  const start = [`[ -f ${file} ] && DONEGATE_COPY=${copy} node ${file} hook`, ...args].join(' ');
  const orTell = onceASession(telling(`${OFF} ${remedy}`));
  return [`b=${shellQuoted(bundle)}`, ...finding, `${start} || ${orTell}`].join('; ');
}

/** The same for a git hook, which must not stand in the way of a commit once donegate is gone. */
export function commitCommand(bundle: string): string {
  const [file, finding] = isAbsolute(bundle) ? ['"$b"', []] : ['"$d/$b"', search(undefined)];
  const orSkip = `[ -f ${file} ] || { echo "donegate is not installed, so this commit was not checked." >&2; exit 0; }`;
  return `(${[`b=${shellQuoted(bundle)}`, ...finding, orSkip, `node ${file} check --staged`].join('; ')})`;
}

/** The bundle that a registered command names. Undefined for a command that is not donegate's. */
export function bundleNamedIn(command: string): string | undefined {
  // The second form is that of version 0.1.0.
  const word =
    /^b=(["'].*?donegate\.cjs["']); /s.exec(command)?.[1] ??
    /^(?:node )?(.*\bdonegate\.cjs["']?) hook$/s.exec(command)?.[1];
  return word?.replace(/^["']|["']$/g, '').replaceAll(`'\\''`, "'");
}

/** Whether the command's search would find the bundle from a project's root. */
export function isInstalled(bundle: string, root: string): boolean {
  if (isAbsolute(bundle)) return existsSync(bundle);
  const top = checkoutOf(root) ?? root;
  return [top, mainCheckoutOf(top)].some((checkout) => existsSync(join(checkout, bundle)));
}
