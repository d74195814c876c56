import type { JsonObject } from '../../core/json';
import type { Env, Host } from '../host';

interface Listing {
  name: string;
  program: string;
  /** The files and folders, from a project or a home folder, that decide whether donegate runs. */
  settings: string[];
  load(): Promise<{ host: Host }>;
}

/** The only registry of hosts. An adapter is loaded when it is used. */
export const HOSTS = {
  claude: {
    name: 'Claude Code',
    program: 'claude',
    settings: ['.claude/settings.json', '.claude/settings.local.json'],
    load: () => import('./claude'),
  },
  codex: {
    name: 'Codex',
    program: 'codex',
    settings: ['.codex/hooks.json', '.codex/config.toml'],
    load: () => import('./codex'),
  },
  gemini: {
    name: 'Gemini CLI',
    program: 'gemini',
    settings: ['.gemini/settings.json', '.gemini/trustedFolders.json'],
    load: () => import('./gemini'),
  },
  copilot: {
    name: 'Copilot CLI',
    program: 'copilot',
    settings: [
      '.copilot/hooks/donegate.json',
      '.copilot/settings.json',
      '.github/hooks/donegate.json',
      '.github/copilot/settings.json',
      '.github/copilot/settings.local.json',
    ],
    load: () => import('./copilot'),
  },
  opencode: {
    name: 'OpenCode',
    program: 'opencode',
    settings: ['.opencode/plugins/donegate.js', '.config/opencode/plugins/donegate.js'],
    load: () => import('./opencode'),
  },
  cursor: {
    name: 'Cursor',
    program: 'cursor',
    settings: ['.cursor/hooks.json'],
    load: () => import('./cursor'),
  },
} satisfies Record<string, Listing>;

export type HostId = keyof typeof HOSTS;

export const HOST_IDS = Object.keys(HOSTS) as HostId[];
export const DEFAULT_HOST: HostId = 'claude';

export const loadHost = async (id: HostId): Promise<Host> => (await HOSTS[id].load()).host;

/**
 * Who has called a registration made for Claude Code. Copilot runs those, and Gemini copies them. Both stamp their
 * payloads, which Claude Code does not. Cursor runs them too, with payloads that nobody has seen, so it gets no answer.
 */
export function callerOfBareHook(payload: JsonObject, env: Env): HostId | undefined {
  if (payload.cursor_version !== undefined || (env.CURSOR_VERSION && !env.CLAUDECODE)) return undefined;
  if (typeof payload.timestamp !== 'string' || payload.permission_mode !== undefined) return DEFAULT_HOST;
  return /^(?:Before|After)/.test(String(payload.hook_event_name)) ? 'gemini' : 'copilot';
}
