import { type Config, CONFIG_FILE } from './config';
import { isForeignPath, isMachineMade } from './file-kinds';
import { globMatcher } from './globs';
import type { FileChange } from './subjects';

/** Which paths the file gates look at: not the ignored, the vendored or the generated. */
export async function pathScope(config: Config): Promise<(path: string) => boolean> {
  const isIgnored = await globMatcher(config.ignore);
  return (path) => !isForeignPath(path) && !isIgnored(path);
}

export async function changesInScope(changes: readonly FileChange[], config: Config): Promise<FileChange[]> {
  const inScope = await pathScope(config);
  // The config must not be able to hide its own change.
  return changes.filter(
    ({ path, before, after }) =>
      path === CONFIG_FILE || (inScope(path) && !isMachineMade({ path, text: after ?? before ?? '' })),
  );
}

/** A change to the config cannot switch off the report of that very change. */
export function configToJudge(changes: readonly FileChange[], config: Config): Config {
  const change = changes.find(({ path }) => path === CONFIG_FILE);
  if (!change || change.before?.includes('tamper-check')) return config;
  const gates = { ...config.gates, 'tamper-check': true };
  return {
    ...config,
    gates,
    rules: Object.fromEntries(Object.entries(config.rules).filter(([id]) => id !== 'tamper-check/config-changed')),
  };
}
