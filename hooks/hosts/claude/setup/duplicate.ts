import { existsSync } from 'node:fs';
import { asString, tryJson } from '../../../../core/json';
import { readText } from '../../../../workspace/system/files';
import { hooksIn } from '../../../install/hook-groups';
import { INSTALL_SCOPES } from '../../../install/scope';
import { bundleOf, isOurCommand, settingsPath } from './registration';

/** Whether the settings start a working donegate for this event too. The plugin then leaves the event to that one. */
export const isRegisteredInSettings = (eventName: string, root: string): boolean =>
  INSTALL_SCOPES.some((scope) =>
    hooksIn(tryJson(readText(settingsPath(scope, root)))).some(
      ({ event, hook }) =>
        event === eventName && isOurCommand(hook) && existsSync(bundleOf(asString(hook.command)!, root)),
    ),
  );
