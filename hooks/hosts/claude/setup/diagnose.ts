import { isGateOn } from '../../../../core/config';
import { messageOf } from '../../../../core/errors';
import { asObject, asString, type JsonObject } from '../../../../core/json';
import type { Project } from '../../../../workspace/project/load';
import { type Diagnosis, fail, ok, warn } from '../../../install/diagnosis';
import type { Registered } from '../../../install/hook-groups';
import { gapsIn, ourHooksIn } from '../../../install/hooks-file';
import { isInstalled } from '../../../install/launch';
import { NO_SETTINGS, parseSettings, readSettings } from '../../../install/settings-file';
import { type SettingsFile, settingsFiles } from './places';
import { probeFault } from './probe';
import { commandFor, hookGroups, registeredBundle } from './registration';

interface FileState extends SettingsFile {
  settings: JsonObject;
  unreadable?: string;
  ours: Registered[];
}

function stateOf(file: SettingsFile): FileState {
  try {
    return { ...file, settings: parseSettings(readSettings(file.path) ?? NO_SETTINGS), ours: ourHooksIn(file.path) };
  } catch (error) {
    return { ...file, settings: {}, unreadable: messageOf(error), ours: [] };
  }
}

const enablesPlugin = ({ settings }: FileState): boolean =>
  Object.entries(asObject(settings.enabledPlugins)).some(([name, isOn]) => name.startsWith('donegate@') && isOn);

const initAgain = ({ scope }: SettingsFile): string =>
  `Run \`donegate init${scope === 'user' ? ' --scope user' : ''}\`.`;

function diagnoseFile(file: FileState, { root, config }: Project): Diagnosis[] {
  const { scope, path, unreadable, settings, ours } = file;
  if (unreadable) return [fail('Hooks', unreadable, 'Claude Code ignores a settings file that it cannot read.')];
  const found =
    settings.disableAllHooks === true ? [fail('Hooks', `${path} sets disableAllHooks.`, 'Remove that key.')] : [];
  if (ours.length === 0) return found;
  const command = commandFor(registeredBundle(ours[0]!, root));
  const gaps = gapsIn(ours, hookGroups(command, scope === 'user' ? [] : config.custom));
  if (gaps.length > 0)
    found.push(fail('Hooks', `The registration in ${path} lacks ${gaps.join('; ')}.`, initAgain(file)));
  if (ours.some(({ hook }) => hook.command !== command)) {
    const detail = `The command in ${path} is out of date: it can crash in a worktree, and where donegate is not installed.`;
    found.push(warn('Hooks', detail, initAgain(file)));
  }
  return found.length > 0 ? found : [ok('Hooks', `registered in ${path}`)];
}

async function testEvent(file: FileState, { root, config }: Project): Promise<Diagnosis> {
  const [registered] = file.ours as [Registered];
  const bundle = registeredBundle(registered, root);
  if (!isInstalled(bundle, root))
    return fail(
      'Test event',
      `${file.path} starts ${bundle}, which is not there.`,
      `Install donegate. ${initAgain(file)}`,
    );
  const fault = await probeFault(asString(registered.hook.command)!, root);
  if (fault === undefined) return ok('Test event', 'the registered command objects to a protected write');
  const isSwitchedOff = !isGateOn(config, 'pre-write-check') || config.rules['pre-write-check/git-internals'] === 'off';
  if (isSwitchedOff && fault === 'it did not object') return ok('Test event', 'the registered command runs');
  const detail = `The command in ${file.path} was sent a protected write, and ${fault}.`;
  return fail('Test event', detail, `Check that \`node\` is on PATH and donegate is installed. ${initAgain(file)}`);
}

export async function diagnose(project: Project): Promise<Diagnosis[]> {
  const files = settingsFiles(project.root).map(stateOf);
  const found = files.flatMap((file) => diagnoseFile(file, project));
  const registered = files.filter(({ ours }) => ours.length > 0);
  const plugin = files.find(enablesPlugin);
  if (registered.length === 0 && !plugin)
    return [...found, fail('Hooks', 'donegate is not registered with Claude Code.', 'Run `donegate init`.')];
  if (registered.length === 0) found.push(ok('Hooks', `the plugin is enabled in ${plugin!.path}`));
  if (!files.some((file) => file.reachesAll && (registered.includes(file) || enablesPlugin(file)))) {
    const { scope } = files.find(({ reachesAll }) => reachesAll)!;
    found.push(
      warn('Hooks', 'A session that starts in a subfolder is not guarded.', `Run \`donegate init --scope ${scope}\`.`),
    );
  }
  const oneForEachCommand = new Map(registered.map((file) => [file.ours[0]!.hook.command, file]));
  return [...found, ...(await Promise.all([...oneForEachCommand.values()].map((file) => testEvent(file, project))))];
}
