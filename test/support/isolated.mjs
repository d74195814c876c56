// Runs a real host and its scripted model in a fresh network namespace (loopback only), with an empty environment.
// Linux only. It needs `unshare`, `ip` and the right to create a namespace.
import { spawn } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const SELF = fileURLToPath(import.meta.url);

export const PATH = `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`;

/** Calls the function `inside` of a module in there. The request and the result travel as JSON. */
export async function runIsolated(moduleUrl, request) {
  const enter = ['-n', 'sh', '-c', 'ip link set lo up && exec env -i "$@"', 'sh'];
  const child = spawn('unshare', [...enter, process.execPath, '--input-type=module', '-e', entryFor(moduleUrl)], {
    env: { PATH },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = new Promise((done, fail) => child.on('close', done).on('error', fail));
  child.stdin.on('error', () => {}); // an early exit is reported through `closed`
  child.stdin.end(JSON.stringify(request));
  const [out, code] = await Promise.all([readAll(child.stdout), closed]);
  if (code !== 0) throw new Error(`the isolated run failed (exit ${code})`);
  return JSON.parse(out);
}

const entryFor = (moduleUrl) => `await (await import(${JSON.stringify(SELF)})).serve(${JSON.stringify(moduleUrl)});`;

export async function serve(moduleUrl) {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) throw new Error('the network is not isolated');
  const { inside } = await import(moduleUrl);
  process.stdout.write(JSON.stringify(await inside(JSON.parse(await readAll(process.stdin)))));
}
