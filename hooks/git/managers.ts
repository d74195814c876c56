import { join } from 'node:path';
import { kindOf } from '../../workspace/system/files';

interface Manager {
  name: string;
  files: string[];
  /** What to merge into the file. `command` is already quoted. */
  snippet(command: string, file: string): string;
  activate: string;
}

const lefthookSnippet = (command: string, file: string): string => {
  if (file.endsWith('.toml')) return `[pre-commit.commands.donegate]\nrun = ${command}`;
  if (/\.jsonc?$/.test(file)) return `"pre-commit": { "commands": { "donegate": { "run": ${command} } } }`;
  return `pre-commit:\n  commands:\n    donegate:\n      run: ${command}`;
};

/** These write the hook file themselves, and would overwrite ours. */
const MANAGERS: Manager[] = [
  {
    name: 'lefthook',
    files: ['lefthook', '.lefthook', '.config/lefthook'].flatMap((stem) =>
      ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((extension) => `${stem}.${extension}`),
    ),
    snippet: lefthookSnippet,
    activate: 'lefthook install',
  },
  {
    name: 'pre-commit',
    files: ['.pre-commit-config.yaml', '.pre-commit-config.yml'],
    snippet: (command) =>
      [
        'repos:',
        '  - repo: local',
        '    hooks:',
        '      - id: donegate',
        '        name: donegate',
        `        entry: ${command}`,
        '        language: system',
        '        pass_filenames: false',
        '        always_run: true',
      ].join('\n'),
    activate: 'pre-commit install',
  },
];

/** Instructions for the repository's hook manager, if it has one that donegate does not edit. */
export function managerSnippet(top: string, launch: string): string | undefined {
  for (const { name, files, snippet, activate } of MANAGERS) {
    const file = files.find((candidate) => kindOf(join(top, candidate)));
    if (!file) continue;
    const addition = snippet(JSON.stringify(`${launch} check --staged`), file);
    return `This repository's hooks are managed by ${name}. Merge this into ${file}, then run \`${activate}\`:\n\n${addition}\n`;
  }
  return undefined;
}
