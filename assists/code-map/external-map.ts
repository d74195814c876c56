import { join } from 'node:path';
import { printable, shorten } from '../../core/text';
import { kindOf, realPath } from '../../workspace/system/files';
import { findProgram } from '../../workspace/system/programs';
import { runCommand } from '../../workspace/system/run-command';
import { shellQuoted } from '../../workspace/system/self';

const TOOLS = ['claudemem', 'mnemex'];
const TIMEOUT_MS = 3000;

export interface ExternalMap {
  name: string;
  program: string;
}

/** A code search tool on PATH whose index is in the project. The tool has two names, and either reads either folder. */
export function externalMap(root: string): ExternalMap | undefined {
  const indexed = TOOLS.filter((name) => kindOf(realPath(join(root, `.${name}`))) === 'folder');
  for (const name of indexed.length > 0 ? new Set([...indexed, ...TOOLS]) : []) {
    const program = findProgram(name, root);
    if (program) return { name, program };
  }
  return undefined;
}

/** Undefined when the tool fails or takes too long. */
export async function externalOverview(
  { program }: ExternalMap,
  root: string,
  keywords: string,
  room: number,
): Promise<string | undefined> {
  const command = `${shellQuoted(program)} --agent map ${shellQuoted(keywords)}`;
  const { exitCode, stdout } = await runCommand(command, { cwd: root, timeoutMs: TIMEOUT_MS });
  return exitCode === 0 ? shorten(printable(stdout).trim(), room) : undefined;
}
