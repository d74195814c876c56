// Which writes to an agent host's settings decide whether donegate runs.
import { HOSTS } from '../../core/hosts';
import { asArray, asObject, isObject, tryJson } from '../../core/json';
import { baseName } from '../../core/paths';

const SETTINGS = Object.values(HOSTS).flatMap(({ settings }) => settings);

const endsIn = (path: string, end: string): boolean => `/${path.toLowerCase()}`.endsWith(`/${end}`);

/** Where the settings of any host would lie below a folder, as paths from that folder. */
export const settingsBelow = (folder: string): string[] =>
  SETTINGS.flatMap((file) =>
    [...file.matchAll(/\//g)].flatMap(({ index }) =>
      endsIn(folder, file.slice(0, index)) ? [file.slice(index + 1)] : [],
    ),
  );

/** The part of the settings that matters. In a file that is not JSON, that is each line on hooks or on trust. */
function registrationIn(text = '{}'): string {
  const settings = tryJson(text);
  if (!isObject(settings)) return (text.match(/^.*(?:donegate|hook|trust).*$/gim) ?? []).join('\n');
  const groups = Object.entries(asObject(settings.hooks)).flatMap(([event, list]) =>
    asArray(list).map((group) => JSON.stringify([event, group])),
  );
  const tables = [settings.enabledPlugins, settings.env].flatMap((table) =>
    Object.entries(asObject(table)).map(String),
  );
  const { enabled, disabled } = asObject(settings.hooksConfig);
  const isOff = settings.disableAllHooks === true || enabled === false;
  const ours = [...groups, ...tables, String(disabled)].filter((entry) => /donegate/i.test(entry));
  return [...ours, ...(isOff ? ['off'] : [])].join('\n');
}

/** With no `text`, the write is taken to change everything. */
export function changesRegistration(path: string, before: string | undefined, text: string | undefined): boolean {
  if (!SETTINGS.some((file) => endsIn(path, file))) return false;
  if (text === undefined || baseName(path).toLowerCase().startsWith('donegate')) return true;
  // A host ignores a file that it cannot parse.
  const breaks = isObject(tryJson(before)) && !isObject(tryJson(text));
  return breaks || registrationIn(text) !== registrationIn(before);
}
