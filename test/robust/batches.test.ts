import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { converse } from '../support/conversation';
import { makeProject } from '../support/project';

const stub = (name) => `export function ${name}() {\n  throw new Error("Not implemented");\n}\n`;
const TEST = "import { it, expect } from 'vitest';\nit('adds', () => {\n  expect(1 + add(1)).toBe(2);\n});\n";
const filler = (value) =>
  Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [`docs/m${n}.txt`, `Page ${n}, ${value}.\n`]));

it('judges a change of several batches as one: what moved is not new, and the checks run once', () => {
  const project = makeProject({
    ...filler('first'),
    'donegate.json': { verify: ['echo ran >> ../runs.txt'] },
    'src/a.ts': `${stub('old')}export const a = 1;\n`,
    'src/z.ts': 'export const z = 1;\n',
    'a/add.test.ts': TEST,
  });
  project.cli(['trust']);
  const chat = converse(project);
  chat.prompt();
  rmSync(join(project.root, 'a'), { recursive: true });
  project.write({
    ...filler('second'),
    'src/a.ts': `${stub('first')}export const a = 1;\n`,
    'src/z.ts': `export const z = 1;\n${stub('old')}${stub('last')}`,
    'z/add.test.ts': TEST,
  });
  chat.ran('node rewrite.js');
  const found = (text) => text.match(/src\/\w\.ts:\d+|tamper-check/g);
  expect(found(chat.stop().reason)).toEqual(['src/a.ts:2', 'src/z.ts:6']);
  expect(project.read('../runs.txt')).toBe('ran\n');
  project.spawn('git', ['add', '-A']);
  expect(found(project.cli(['check', '--staged', '--format', 'claude']).stdout)).toEqual(['src/a.ts:2', 'src/z.ts:6']);
});

it('judges more changed files than a checkpoint lists, and says so when it has no start to compare with', () => {
  const project = makeProject({ 'src/a.ts': 'export const a = 1;\n' });
  const chat = converse(project);
  chat.prompt();
  const pages = Array.from({ length: 20_100 }, (_, n) => [`pages/${n}.txt`, `Page ${n}.\n`]);
  project.write({ ...Object.fromEntries(pages), 'src/z.ts': stub('last') });
  chat.ran('node generate.js');
  expect(chat.stop().reason).toContain('src/z.ts:2');

  chat.prompt();
  chat.ran('node generate.js');
  expect(chat.stop().systemMessage).toContain('what programs wrote in the project, since it holds too many unsaved');

  chat.prompt();
  chat.ran('node generate.js');
  expect(chat.stop()).toEqual({});
}, 120_000);

it('gives the same report when helpers share a scan, and when they fail', () => {
  const files = Array.from({ length: 2100 }, (_, n) => [
    `src/f${n}.ts`,
    n % 100 === 0 ? stub(`f${n}`) : 'export {};\n',
  ]);
  const project = makeProject(Object.fromEntries(files), { git: false });
  const failure = join(project.home, 'fail.cjs');
  writeFileSync(failure, "if (process.argv.includes('--scan')) process.exit(1);");
  const shared = project.cli(['check']);
  expect(shared.stdout).toContain('21 issues in 2,100 files');
  expect(project.cli(['check'], { env: { NODE_OPTIONS: `--require ${failure}` } })).toEqual(shared);
});
