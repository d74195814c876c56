interface HostFacts {
  name: string;
  program: string;
  /** The files, from a project or a home folder, that decide whether donegate runs. In lower case. */
  settings: string[];
}

/** What gates and commands may know of each agent host without loading its adapter. */
export const HOSTS = {
  claude: {
    name: 'Claude Code',
    program: 'claude',
    settings: ['.claude/settings.json', '.claude/settings.local.json'],
  },
  codex: { name: 'Codex', program: 'codex', settings: ['.codex/hooks.json', '.codex/config.toml'] },
  gemini: { name: 'Gemini CLI', program: 'gemini', settings: ['.gemini/settings.json'] },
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
  },
  opencode: {
    name: 'OpenCode',
    program: 'opencode',
    settings: ['.opencode/plugins/donegate.js', '.config/opencode/plugins/donegate.js'],
  },
  cursor: { name: 'Cursor', program: 'cursor-agent', settings: ['.cursor/hooks.json'] },
} satisfies Record<string, HostFacts>;

export type HostId = keyof typeof HOSTS;

export const isHostProgram = (name: string): boolean => Object.values(HOSTS).some(({ program }) => program === name);
