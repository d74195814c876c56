// `npm start -- <dir>`: installs and builds when needed, then checks from the folder where npm was called.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

await import('./prepare.mjs');
const bin = fileURLToPath(new URL('../dist/donegate.cjs', import.meta.url));
const { status } = spawnSync(process.execPath, [bin, 'check', ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  stdio: 'inherit',
});
process.exitCode = status ?? 2;
