import { FILE_TOO_LARGE, LIMITS } from '../core/limits';
import { type Content, decode } from './files';
import { findProjectRoot } from './locations';
import { childProcess, findProgram } from './programs';

// A query must take no lock from the user's own git, and must run no monitor that a repository names.
const QUERY_FLAGS = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-c', 'core.quotePath=false'];
const TIMEOUT_MS = 20_000;
const BLOB_BATCH_BYTES = 64 * 1024 * 1024;

export function gitBytes(args: readonly string[], cwd: string, input?: string): Buffer | undefined {
  const program = findProgram('git', findProjectRoot(cwd));
  if (!program || args.some((arg) => arg.includes('\0')) || cwd.includes('\0')) return undefined;
  const options = { cwd, input, timeout: TIMEOUT_MS, maxBuffer: 1024 ** 3, windowsHide: true };
  const { status, stdout } = childProcess().spawnSync(program, [...QUERY_FLAGS, ...args], options);
  return status === 0 ? stdout : undefined;
}

/** The output of a git query, or undefined when git is missing or fails. */
export const git = (args: readonly string[], cwd: string, input?: string): string | undefined =>
  gitBytes(args, cwd, input)?.toString('utf8');

export const gitLine = (args: readonly string[], cwd: string): string | undefined =>
  git(args, cwd)?.replace(/\r?\n$/, '');

export const splitAtNul = (output: string): string[] => output.split('\0').filter(Boolean);

/** Reads many objects in few calls. `names` are object ids or `commit:path`; what is not a blob is `missing`. */
export function readBlobs(names: readonly string[], cwd: string): Map<string, Content> {
  const contents = new Map<string, Content>(names.map((name) => [name, { kind: 'missing' }]));
  const asked = [...contents.keys()].filter((name) => !/[\r\n]/.test(name));
  const sizes = asked.length > 0 ? git(['cat-file', '--batch-check'], cwd, `${asked.join('\n')}\n`)?.split('\n') : [];
  let batch: { name: string; id: string; size: number }[] = [];
  let batchBytes = 0;
  const flush = (): void => {
    const output =
      batch.length > 0 && gitBytes(['cat-file', '--batch'], cwd, batch.map(({ id }) => `${id}\n`).join(''));
    let offset = 0;
    for (const { name, size } of batch) {
      if (!output) contents.set(name, { kind: 'unreadable', reason: 'git could not read it' });
      else {
        const start = output.indexOf(10, offset) + 1;
        contents.set(name, decode(output.subarray(start, start + size)));
        offset = start + size + 1;
      }
    }
    [batch, batchBytes] = [[], 0];
  };
  for (const [index, name] of asked.entries()) {
    const [, id, bytes] = /^([0-9a-f]+) blob (\d+)$/.exec(sizes?.[index] ?? '') ?? [];
    if (!id) continue;
    const size = Number(bytes);
    if (size > LIMITS.fileBytes) contents.set(name, { kind: 'unreadable', reason: FILE_TOO_LARGE });
    else {
      batch.push({ name, id, size });
      if ((batchBytes += size) > BLOB_BATCH_BYTES) flush();
    }
  }
  flush();
  return contents;
}
