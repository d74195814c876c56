import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { committedFiles } from '../../scripts/generated';

const MAY_IMPORT = {
  core: [],
  parsers: ['core'],
  reporters: ['core'],
  gates: ['core', 'parsers'],
  workspace: ['core', 'parsers'],
  assists: ['core', 'parsers', 'workspace'],
  hooks: ['core', 'parsers', 'reporters', 'gates', 'workspace', 'assists'],
  'use-cases': ['core', 'parsers', 'reporters', 'gates', 'workspace', 'hooks', 'package.json'],
  cli: ['core', 'parsers', 'reporters', 'gates', 'workspace', 'assists', 'hooks', 'use-cases', 'package.json'],
};

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => ({ path: join(folder, name), text: readFileSync(join(folder, name), 'utf8') }));

const importsOf = (text) =>
  [...text.matchAll(/(?:^(?:import|export|\}).* from |\bimport\()'([^']+)'/gm)].map((match) => match[1]);

it.each(Object.entries(MAY_IMPORT))('%s imports only %j', (folder, allowed) => {
  const crossings = sourcesIn(folder).flatMap(({ path, text }) =>
    importsOf(text)
      .filter((name) => name.startsWith('.'))
      .map((name) => ({ path, target: join(dirname(path), name).split('/')[0] })),
  );
  expect(crossings.length).toBeGreaterThan(0);
  expect(crossings.filter(({ target }) => target !== folder && !allowed.includes(target))).toEqual([]);
});

it.each(['core', 'gates', 'reporters'])('%s does not touch the machine', (folder) => {
  const touches = ({ text }) =>
    importsOf(text).some((name) => name.startsWith('node:') && name !== 'node:path') ||
    /(?<![\w.'"`/|\\])process\.\w/.test(text);
  expect(
    sourcesIn(folder)
      .filter(touches)
      .map(({ path }) => path),
  ).toEqual([]);
});

it("keeps the host's field names in hooks/hosts/claude", () => {
  const knowing = Object.keys(MAY_IMPORT)
    .flatMap(sourcesIn)
    .filter(({ text }) => /tool_input|hook_event_name|hookSpecificOutput|subagent_type/.test(text));
  expect(knowing.map(({ path }) => path).filter((path) => !path.startsWith('hooks/hosts/claude/'))).toEqual([]);
});

it.each(Object.entries(committedFiles()))('%s is what `npm run generate` writes', (path, content) => {
  expect(readFileSync(path, 'utf8')).toBe(content);
});

it("gives the plugin the package's version", () => {
  const versionIn = (path) => JSON.parse(readFileSync(path, 'utf8')).version;
  expect(versionIn('.claude-plugin/plugin.json')).toBe(versionIn('package.json'));
});
