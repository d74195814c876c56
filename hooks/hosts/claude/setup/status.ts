import type { CustomGate } from '../../../../core/config';
import { messageOf } from '../../../../core/errors';
import { asObject, asString } from '../../../../core/json';
import { isUpToDate } from './install';
import { hooksIn } from '../../../install/hook-groups';
import { type InstallScope, INSTALL_SCOPES } from '../../../install/scope';
import { hookGroups, isOurCommand, settingsPath } from './registration';
import { NO_SETTINGS, parseSettings, readSettings } from '../../../install/settings-file';

/** What one of the host's settings files says about donegate. */
export interface SettingsStatus {
  scope: InstallScope;
  path: string;
  unreadable?: string;
  command?: string;
  /** Every event and tool that this version and this config need is registered. */
  isComplete?: boolean;
  enablesPlugin?: boolean;
  disablesHooks?: boolean;
}

export function settingsStatus(root: string, custom: readonly CustomGate[]): SettingsStatus[] {
  const scopes = INSTALL_SCOPES.filter(
    (scope) => scope !== 'project' || settingsPath(scope, root) !== settingsPath('user', root),
  );
  return scopes.map((scope) => {
    const path = settingsPath(scope, root);
    try {
      const text = readSettings(path) ?? NO_SETTINGS;
      const settings = parseSettings(text);
      const command = asString(hooksIn(settings).find(({ hook }) => isOurCommand(hook))?.hook.command);
      const isComplete =
        command !== undefined &&
        (isUpToDate(text, hookGroups(command, custom)) || (scope === 'user' && isUpToDate(text, hookGroups(command))));
      const enablesPlugin = Object.entries(asObject(settings.enabledPlugins)).some(
        ([name, isOn]) => name.startsWith('donegate@') && isOn,
      );
      return { scope, path, command, isComplete, enablesPlugin, disablesHooks: settings.disableAllHooks === true };
    } catch (error) {
      return { scope, path, unreadable: messageOf(error) };
    }
  });
}
