// The package's `bin`. It loads the rest through the code cache, and does nothing else.
import { join } from 'node:path';
import { LIMITS } from '../core/limits';
import { cachingLoader } from '../workspace/code-cache';
import { readInput } from '../workspace/stdio';

const args = process.argv.slice(2);
const input = args.length === 1 && args[0] === 'hook' ? readInput(LIMITS.payloadBytes) : undefined;

/** Each kind of work keeps a cache of just the functions that it runs. A wrong guess only costs time. */
function kindOfWork(): string {
  if (!input) return args.filter((arg, index) => index === 0 || arg === '--staged').join('');
  const head = input.bytes.toString('latin1', 0, 4096);
  return [/"hook_event_name": ?"(\w+)/, /"tool_name": ?"(\w+)/, /"file_path": ?"[^"]*\.(py|[jt]s)/]
    .map((field) => field.exec(head)?.[1])
    .join('');
}

const loader = cachingLoader(kindOfWork());
const { main, respond } = loader.load(join(__dirname, 'main.cjs')) as typeof import('./main');
void (input ? respond(input) : main(args)).then(loader.save);
