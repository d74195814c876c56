import path from 'node:path';
import { expect, it } from 'vitest';
import { globMatcher } from '../../core/globs';
import { isInside, isOutsideProject, projectPath } from '../../core/paths';
import { judge } from '../support/gates';

it.each([
  ['win32', 'C:\\Work\\app', 'C:\\Work\\app\\src\\a.ts', 'src/a.ts'],
  ['win32', 'C:\\Work\\app', 'c:/work/APP/src/../.env', '.env'],
  ['win32', 'C:\\Work\\app', 'src\\a.ts', 'src/a.ts'],
  ['win32', 'C:\\Work\\app', 'C:\\Work\\app2\\a.ts', 'C:/Work/app2/a.ts'],
  ['win32', 'C:\\Work\\app', 'D:\\a.ts', 'D:/a.ts'],
  ['win32', '\\\\host\\share\\app', '\\\\host\\share\\app\\a.ts', 'a.ts'],
  ['win32', 'C:\\Work\\app', '\\\\host\\share\\a.ts', '//host/share/a.ts'],
  ['posix', '/work/app', '/work/app/..hidden/a\\b.ts', '..hidden/a\\b.ts'],
  ['posix', '/work/app', '/work/app/../app2/a.ts', '/work/app2/a.ts'],
  ['posix', '/work/app', '/work/app//src/./lib/', 'src/lib'],
  ['posix', '/work/app', '/work/app/', '.'],
  ['posix', '/work/app', '../app2/a.ts', '/work/app2/a.ts'],
])('on %s, in %s, %s is shown as %s', (platform, root, file, shown) => {
  const flavour = path[platform];
  expect(projectPath(root, file, flavour)).toBe(shown);
  expect(isOutsideProject(shown)).toBe(!isInside(root, flavour.resolve(root, file), flavour));
});

it.each([
  'C:\\app\\.ENV',
  'C:\\app\\.env. ',
  'C:\\app\\.env::$DATA',
  'C:\\app\\.Git\\config',
  'D:\\x\\node_modules\\a\\b.js',
])('protects the Windows path %s', async (file) => {
  const subject = { kind: 'write', stage: 'edit', path: projectPath('C:\\app', file, path.win32) };
  expect((await judge('pre-write-check', subject)).issues).toMatchObject([{ severity: 'block' }]);
});

it.each([
  [['legacy/**'], 'legacy/a/.b.ts', true],
  [['legacy'], 'src/legacy/a.ts', true],
  [['./legacy/'], 'legacy/a.ts', true],
  [['/legacy'], 'src/legacy/a.ts', false],
  [['*.gen.ts'], 'src/a.gen.ts', true],
  [['legacy/**', '!legacy/keep.ts'], 'legacy/keep.ts', false],
])('%j matches %s: %s', async (globs, file, matches) => {
  expect((await globMatcher(globs))(file)).toBe(matches);
});
