import type { Setting, SettingsChange } from './read';

/** Where commands stand among a file's keys, joined by `/`. The group is the name of the task. */
const TASK_KEYS = [
  /^(?:scripts|recipes|shell)\/([^/]+)$/,
  /^jobs\/([^/]+)\/(?:uses|steps\/run(?:-and-continue)?)$/,
  /(?:^|\/)(?:tasks|scripts|commands)\/([^/]+)(?:\/(?:run|cmds?|shell))?$/,
  /^([^/]+)\/(?:script|commands)$/,
  /(pytest)(?:\/ini_options)?\/addopts$/,
];

export function taskNameOf({ keys }: Setting): string | undefined {
  const place = keys.join('/');
  return TASK_KEYS.find((pattern) => pattern.test(place))?.exec(place)![1];
}

export const textOf = (settings: Setting[] = []): string =>
  settings.map(({ keys, value }) => `${keys.join('/')} ${value}`).join('\n');

/** False for the usual change to a manifest, so that the shell analysis need not load. */
export const changesATask = ({ earlier, now }: SettingsChange): boolean =>
  textOf(earlier.filter(taskNameOf)) !== textOf(now.filter(taskNameOf));
