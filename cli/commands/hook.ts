import { LIMITS } from '../../core/limits';
import { answer } from '../../hooks/claude/hook';
import { attempt } from '../../workspace/files';
import { print, readInput } from '../../workspace/stdio';
import type { Command } from '../arguments';

export const command: Command = {
  help: `Usage: donegate hook

Reads one Claude Code event on stdin and writes at most one JSON reply. It always exits 0.
\`donegate init\` registers it with the host.
`,

  async run() {
    const reply = await answer(readInput(LIMITS.payloadBytes));
    attempt(() => print(reply));
    return 0;
  },
};
