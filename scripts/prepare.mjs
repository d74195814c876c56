// Installs the build tools when they are missing, then builds. npm and pre-commit read stdout, so all goes to stderr.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function run(program, args, shell = false) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], shell });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(2);
}

if (!existsSync(new URL('../node_modules/esbuild/package.json', import.meta.url))) {
  // An outer `npm install -g` or `npm pack --dry-run` hands its flags down through the environment.
  const flags = [
    '--global=false',
    '--dry-run=false',
    '--prefix=.',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ];
  run('npm', ['ci', ...flags], process.platform === 'win32');
}
run(process.execPath, ['scripts/build.mjs']);
