// Installs the pinned Claude Code from npm. Its binary comes in a platform package, so no install script has to run.
import { execFileSync } from 'node:child_process';

execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], {
  cwd: import.meta.dirname,
  stdio: 'inherit',
});
