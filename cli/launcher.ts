// The package's `bin`. It loads the rest through the code cache, and does nothing else.
import { join } from 'node:path';
import { LIMITS } from '../core/limits';
import { cachingLoader } from '../workspace/system/code-cache';
import { readInput } from '../workspace/system/stdio';
import { guessKindOfEvent } from './kind-of-event';

const args = process.argv.slice(2);
const input =
  args[0] === 'hook' && !args.includes('--help') && !args.includes('-h') ? readInput(LIMITS.payloadBytes) : undefined;

// Each kind of work keeps a cache of just the functions that it runs. A wrong guess only costs time.
const kindOfWork = input
  ? (args[2] ?? '') + guessKindOfEvent(input.bytes)
  : args.filter((arg, index) => index === 0 || arg === '--staged').join('');
const loader = cachingLoader(kindOfWork);
const { main } = loader.load(join(__dirname, 'main.cjs')) as typeof import('./main');
void main(args, input).then(() => {
  // `replay` promises to change no state.
  if (args[0] !== 'replay') loader.save();
  // All output is written by now, and Node's orderly teardown takes a tenth of an everyday hook.
  process.exit();
});
