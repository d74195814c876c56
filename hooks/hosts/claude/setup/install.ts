import { join } from 'node:path';
import { UserError } from '../../../../core/errors';
import { asObject, asStrings } from '../../../../core/json';
import { PACKAGE_ROOT } from '../../../../core/package-root';
import { fingerprint } from '../../../../core/text';
import { attempt, kindOf, list, readText } from '../../../../workspace/system/files';
import { git } from '../../../../workspace/system/git';
import { folderHolding } from '../../../../workspace/system/locations';
import type { FileStep, Plan } from '../../../../workspace/system/plan';
import { absoluteLaunch, bundleInProject } from '../../../../workspace/system/self';
import { stateRoot, type Store } from '../../../../workspace/state/store';
import type { InstallRequest } from '../../../host';
import { type HookGroup, hooksIn } from '../../../install/hook-groups';
import { type InstallScope, INSTALL_SCOPES } from '../../../install/scope';
import { hookGroups, hostFolder, isOurCommand, isOurReviewer, REVIEWER, settingsPath } from './registration';
import {
  emptyKeysIn,
  NO_SETTINGS,
  parseSettings,
  readSettings,
  withGroup,
  withoutHooks,
} from '../../../install/settings-file';

/** What was there before `init`, which the settings alone cannot tell. Without one, `uninstall` tidies all it can. */
const receipts = (): Store => stateRoot().sub('installs');

const isOurs = (hook: unknown): boolean => isOurCommand(hook) || isOurReviewer(hook);

const isRegistered = (scope: InstallScope, root: string): boolean =>
  hooksIn(attempt(() => parseSettings(readSettings(settingsPath(scope, root))!))).some(({ hook }) =>
    isOurCommand(hook),
  );

export function isUpToDate(settings: string, wanted: [string, HookGroup][]): boolean {
  const present = hooksIn(parseSettings(settings)).filter(({ hook }) => isOurCommand(hook));
  const has = ([event, { matcher, hooks }]: [string, HookGroup]): boolean =>
    present.some(
      (found) => found.event === event && found.matcher === matcher && found.hook.command === hooks[0]!.command,
    );
  return present.length === wanted.length && wanted.every(has);
}

const shippedAgents = (folder: string): { path: string; text: string }[] =>
  list(join(PACKAGE_ROOT, 'agents')).map((name) => ({
    path: join(folder, 'agents', name),
    text: readText(join(PACKAGE_ROOT, 'agents', name)) ?? '',
  }));

/** An agent file is ours only while it is as `init` wrote it. */
function isOurAgent({ path, text }: { path: string; text: string }): boolean {
  const [present, receipt] = [readText(path), asObject(receipts().read(path))];
  return present !== undefined && (present === text || receipt.written === fingerprint(present));
}

function commandFor(scope: InstallScope, root: string): string {
  const portable = scope === 'user' ? undefined : bundleInProject(root);
  if (portable) return `node "\${CLAUDE_PROJECT_DIR}/${portable}" hook`;
  if (scope !== 'project') return `${absoluteLaunch()} hook`;
  throw new UserError(
    '.claude/settings.json is shared, and this donegate is installed outside the project, at a path that only this machine has. ' +
      'Install it as a dev dependency and run that copy, or use --scope local.',
  );
}

export function planInstall({ root, scope: asked, reviewer, custom }: InstallRequest): Plan {
  const scope = asked ?? (bundleInProject(root) ? 'project' : 'local');
  const path = settingsPath(scope, root);
  const wanted = hookGroups(commandFor(scope, root), custom);
  const before = readSettings(path);
  let text = before ?? NO_SETTINGS;
  if (!isUpToDate(text, wanted)) {
    text = wanted.reduce(
      (settings, [event, group]) => withGroup(settings, event, group),
      withoutHooks(text, isOurCommand, []),
    );
  }
  if (reviewer && !hooksIn(parseSettings(text)).some(({ hook }) => isOurReviewer(hook)))
    text = withGroup(text, 'Stop', REVIEWER);

  const isFirst = !isRegistered(scope, root);
  const agents = shippedAgents(hostFolder(scope, root));
  const written = agents.filter(
    (agent) => !kindOf(agent.path) || (isOurAgent(agent) && readText(agent.path) !== agent.text),
  );
  const usersOwn = agents.filter((agent) => kindOf(agent.path) && !isOurAgent(agent));
  const others = INSTALL_SCOPES.filter((other) => settingsPath(other, root) !== path && isRegistered(other, root));
  const isExposed =
    scope === 'local' && folderHolding(root, '.git') && git(['check-ignore', '-q', path], root) === undefined;
  return {
    steps: [...(text === before ? [] : [{ path, text }]), ...written].map((file): FileStep => ({
      action: 'write',
      ...file,
    })),
    notes: [
      ...usersOwn.map((agent) => `Kept your own ${agent.path}.`),
      ...others.map(
        (other) =>
          `donegate is also registered in ${settingsPath(other, root)}. \`donegate uninstall --scope ${other}\` removes that.`,
      ),
      ...(isExposed ? ['.claude/settings.local.json is for this machine only. Add it to .gitignore.'] : []),
    ],
    remember() {
      if (isFirst) receipts().write(path, { existed: before !== undefined, empty: emptyKeysIn(before ?? NO_SETTINGS) });
      for (const agent of written) receipts().write(agent.path, { written: fingerprint(agent.text) });
    },
  };
}

function settingsSteps(scope: InstallScope, root: string): FileStep[] {
  const path = settingsPath(scope, root);
  const before = readSettings(path);
  if (before === undefined) return [];
  const receipt = asObject(receipts().read(path));
  const text = withoutHooks(before, isOurs, asStrings(receipt.empty));
  if (text === before) return [];
  const isOnlyOurs = text === NO_SETTINGS && receipt.existed !== true && kindOf(path) === 'file';
  return [isOnlyOurs ? { action: 'remove', path, tidyUpTo: hostFolder(scope, root) } : { action: 'write', path, text }];
}

/** Without a scope, both of the project's own settings files are cleared. */
export function planUninstall(root: string, asked?: InstallScope): Plan {
  const scopes: InstallScope[] = asked ? [asked] : ['project', 'local'];
  const folder = hostFolder(scopes[0]!, root);
  const settings = scopes.flatMap((scope) => settingsSteps(scope, root));
  const remaining = INSTALL_SCOPES.filter(
    (scope) => isRegistered(scope, root) && !settings.some(({ path }) => path === settingsPath(scope, root)),
  );
  const areAgentsInUse = remaining.some((scope) => hostFolder(scope, root) === folder);
  const agents = areAgentsInUse ? [] : shippedAgents(folder).filter(isOurAgent);
  const steps = [...agents.map(({ path }): FileStep => ({ action: 'remove', path, tidyUpTo: folder })), ...settings];
  return {
    steps,
    notes: remaining.map(
      (scope) =>
        `donegate is still registered in ${settingsPath(scope, root)}. \`donegate uninstall --scope ${scope}\` removes that.`,
    ),
    remember: () => steps.forEach(({ path }) => receipts().remove(path)),
  };
}
