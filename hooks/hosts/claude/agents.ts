import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../../core/package-root';
import { attempt, list, readText } from '../../../workspace/system/files';
import { homeFolder } from '../../../workspace/system/locations';

/** The user's own `.claude` folder. */
export const userHostFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homeFolder(), '.claude');

export function runsAsPlugin(): boolean {
  const pluginRoot = process.env.CLAUDE_PLUGIN_ROOT;
  return Boolean(pluginRoot) && attempt(() => realpathSync(pluginRoot!) === realpathSync(PACKAGE_ROOT)) === true;
}

/** The host knows an agent by the name in its front matter, whatever its file is called. */
function namesIn(folder: string, depth = 0): string[] {
  return list(folder).flatMap((entry) => {
    if (!entry.endsWith('.md')) return depth < 2 ? namesIn(join(folder, entry), depth + 1) : [];
    const declared = /^name:[ \t]*["']?([\w.-]+)/m.exec(readText(join(folder, entry))?.slice(0, 4000) ?? '');
    return [declared?.[1] ?? entry.slice(0, -3)];
  });
}

/** The name that launches an agent here, or undefined when there is no such agent. */
export function launchName(agent: string, root: string): string | undefined {
  const folders = [join(root, '.claude', 'agents'), join(userHostFolder(), 'agents')];
  if (folders.some((folder) => namesIn(folder).includes(agent))) return agent;
  return runsAsPlugin() && existsSync(join(PACKAGE_ROOT, 'agents', `${agent}.md`)) ? `donegate:${agent}` : undefined;
}
