import { dirname } from 'node:path';
import type { CustomGate } from '../../core/config';
import { UserError } from '../../core/errors';
import { asString } from '../../core/json';
import { kindOf, readText } from '../../workspace/system/files';
import { ourHooksIn, planHooks, planWithoutHooks, type WantedGroups } from './hooks-file';
import type { RegistrationFile } from './host-setup';
import { parseSettings, withKey } from './settings-file';

/** Entries in a JSON file that holds the user's own hooks too. `finish` makes a host's further edits to the text. */
export const entriesInSettings = (
  wanted: (command: string, custom: readonly CustomGate[]) => WantedGroups,
  finish?: (text: string) => string,
): RegistrationFile => ({
  plan: (path, command, custom) => planHooks(path, wanted(command, custom), finish),
  planRemoval: (path) => planWithoutHooks(path),
  commandIn: (path) => asString(ourHooksIn(path)[0]?.hook.command),
});

/** A file that is all donegate's. One of that name which `commandOf` does not know is the user's, and is left alone. */
export function fileOfItsOwn(
  textFor: (command: string) => string,
  commandOf: (text: string) => string | undefined,
): RegistrationFile {
  const commandIn = (path: string): string | undefined => commandOf(readText(path) ?? '');
  return {
    commandIn,
    plan(path, command) {
      if (kindOf(path) && commandIn(path) === undefined) {
        throw new UserError(
          `${path} was left as it is, because donegate did not write it. Rename it, then run this again.`,
        );
      }
      const text = textFor(command);
      return { steps: readText(path) === text ? [] : [{ action: 'write', path, text }], notes: [] };
    },
    planRemoval: (path) => ({
      steps: commandIn(path) === undefined ? [] : [{ action: 'remove', path, tidyUpTo: dirname(dirname(path)) }],
      notes: [],
    }),
  };
}

/** For the hosts whose hooks file must name its format. */
export const withVersion = (text: string): string =>
  'version' in parseSettings(text) ? text : withKey(text, 'version', 1);
