import { isGateOn } from '../../../../core/config';
import { probeFault } from './probe';
import { type SettingsStatus, settingsStatus } from './status';
import type { Project } from '../../../../workspace/project/load';
import { type Diagnosis, fail, ok, warn } from '../../../install/diagnosis';

async function diagnoseFile(status: SettingsStatus, { root, config }: Project): Promise<Diagnosis[]> {
  const { scope, path, unreadable, command, isComplete, disablesHooks } = status;
  const again = `Run \`donegate init --scope ${scope}\`.`;
  if (unreadable) return [fail('Hooks', unreadable, 'Claude Code ignores a settings file that it cannot read.')];
  const found = disablesHooks ? [fail('Hooks', `${path} sets disableAllHooks.`, 'Remove that key.')] : [];
  if (command === undefined) return found;
  found.push(
    isComplete
      ? ok('Hooks', `registered in ${path}`)
      : fail('Hooks', `The registration in ${path} is incomplete or out of date.`, again),
  );
  const fault = await probeFault(command, root);
  if (fault === undefined) return [...found, ok('Test event', 'the registered command objects to a protected write')];
  const isSwitchedOff = !isGateOn(config, 'pre-write-check') || config.rules['pre-write-check/git-internals'] === 'off';
  if (isSwitchedOff && fault === 'it did not object')
    return [...found, ok('Test event', 'the registered command runs')];
  return [
    ...found,
    fail(
      'Test event',
      `\`${command}\` was sent a protected write, and ${fault}.`,
      `Check that \`node\` is on PATH and donegate is installed. ${again}`,
    ),
  ];
}

export async function diagnose(project: Project): Promise<Diagnosis[]> {
  const files = settingsStatus(project.root, project.config.custom);
  const found = (await Promise.all(files.map((status) => diagnoseFile(status, project)))).flat();
  const commands = new Set(files.flatMap(({ command }) => command ?? []));
  if (commands.size > 1)
    found.push(
      warn(
        'Hooks',
        'Two copies are registered, so findings come twice.',
        'Run `donegate uninstall --scope <scope>` for one.',
      ),
    );
  if (commands.size > 0) return found;
  const plugin = files.find(({ enablesPlugin }) => enablesPlugin);
  return [
    ...found,
    plugin
      ? ok('Hooks', `the plugin is enabled in ${plugin.path}`)
      : fail('Hooks', 'donegate is not registered with Claude Code.', 'Run `donegate init`.'),
  ];
}
