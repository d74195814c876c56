import { LIMITS } from '../../core/limits';
import { answer } from '../../hooks/answer';
import { attempt } from '../../workspace/system/files';
import { type Input, print, readInput } from '../../workspace/system/stdio';
import type { Command } from '../arguments';

export async function respond(input: Input): Promise<void> {
  const reply = await answer(input);
  attempt(() => print(reply));
}

export const command: Command = {
  help: `Usage: donegate hook

Reads one Claude Code event on stdin and writes at most one JSON reply. It always exits 0.
\`donegate init\` registers it with the host.
`,

  async run() {
    await respond(readInput(LIMITS.payloadBytes));
    return 0;
  },
};
