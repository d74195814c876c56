import { choiceOf } from '../../core/choice';
import { LIMITS } from '../../core/limits';
import { answer } from '../../hooks/answer';
import { HOST_IDS, type HostId } from '../../hooks/hosts';
import { attempt } from '../../workspace/system/files';
import { type Input, print, readInput } from '../../workspace/system/stdio';
import type { Command } from '../arguments';

/** The host that `--host <id>` or `--host=<id>` names. Other words are ignored, so that no registration breaks on them. */
function hostIn(args: string[]): HostId | undefined {
  const words = args.flatMap((arg) => arg.split('='));
  return words.includes('--host') ? choiceOf('host', words[words.indexOf('--host') + 1] ?? '', HOST_IDS) : undefined;
}

export async function respond(args: string[], input: Input): Promise<void> {
  const reply = await answer(input, hostIn(args));
  attempt(() => print(reply));
}

export const command: Command = {
  help: `Usage: donegate hook [--host <id>]

Reads one event of an agent host on stdin, and writes at most one reply. It exits 0 whatever the event holds.
\`donegate init\` registers it with the host.

  --host <id>  ${HOST_IDS.join(', ')}. The default is claude.
`,

  async run(args) {
    await respond(args, readInput(LIMITS.payloadBytes));
    return 0;
  },
};
