import { describe, expect, test } from 'vitest';
import { contextOf, converse, decisionOf } from '../support/conversation';
import { file, judge } from '../support/gates';
import { makeProject } from '../support/project';

const RULES = '.claude/skills/skill-rules.json';
const SKILLS = {
  style: { priority: 'low', promptTriggers: { keywords: ['css', 'C++', '.env', 'error handling', 'café', '部署'] } },
  backend: {
    priority: 'high',
    type: 'domain',
    promptTriggers: { keywords: ['api'], intentPatterns: ['(create|add).*?route'] },
    fileTriggers: { pathPatterns: ['server/**/*.ts'], pathExclusions: ['**/*.test.ts'] },
  },
  database: {
    priority: 'critical',
    enforcement: 'block',
    promptTriggers: { keywords: ['prisma'] },
    fileTriggers: { pathPatterns: ['**/*.ts'], contentPatterns: ['prisma\\.'] },
  },
  secrets: { fileTriggers: { contentPatterns: ['^import vault'] } },
};

const prompt = (text) => ({ kind: 'prompt', text });
const written = (path, text = '') => file(path, text, { stage: 'edit' });

async function suggested(rules, subject) {
  const { root } = makeProject({ [RULES]: rules }, { git: false });
  const { issues, unchecked } = await judge('skill-activation-prompt', subject, { root });
  return {
    names: issues.map(({ message }) => /"(.*?)"/.exec(message)[1]),
    skipped: unchecked.map(({ reason }) => reason),
  };
}

describe.each([
  ['a skills map', { version: '1.0', notes: { keywords: ['api'] }, skills: SKILLS }],
  ['skills at the top level', { version: '1.0', ...SKILLS }],
])('%s', (_, rules) => {
  test.each([
    [prompt('Fix the CSS, the API and Prisma'), ['database', 'backend', 'style']],
    [prompt('A rapid change to api_key and the apis'), []],
    [prompt('Please ADD a login route'), ['backend']],
    [prompt('Port it to c++.'), ['style']],
    [prompt('Read app/.env'), ['style']],
    [prompt('Improve error\n handling'), ['style']],
    [prompt('Two cafés'), []],
    [prompt('The cafe\u0301 page'), ['style']],
    [prompt('请帮我部署服务'), ['style']],
    [written('server/routes/a.ts'), ['backend']],
    [written('server/routes/a.test.ts'), []],
    [written('lib/a.ts', 'prisma.user.find()'), ['database']],
    [written('notes.md', 'prisma.user.find()'), []],
    [written('a.py', 'import os\nimport vault\n'), ['secrets']],
    [file('server/routes/a.ts', 'prisma.user'), []],
  ])('%j', async (subject, names) => expect(await suggested(rules, subject)).toEqual({ names, skipped: [] }));
});

test.each([
  ['comments and a trailing comma', '// ours\r\n{"a": {"promptTriggers": {"keywords": ["api",],},},}'],
  ['a code fence', '```json\n{"a": {"promptTriggers": {"keywords": ["api"]}}}\n```\n'],
  ['UTF-16', Buffer.from('\ufeff{"a": {"promptTriggers": {"keywords": ["api"]}}}', 'utf16le')],
  ['other spellings', { Skills: { a: { Priority: ' HIGH ', prompt_triggers: { Keywords: ' API ' } } } }],
  [
    'values of the wrong type',
    { a: { priority: 3, promptTriggers: { keywords: [null, '', 'api'], intentPatterns: [''] } }, b: null },
  ],
])('reads %s', async (_, rules) =>
  expect(await suggested(rules, prompt('the api'))).toEqual({ names: ['a'], skipped: [] }),
);

test('names a broken file', async () => {
  expect((await suggested('{"a": ', prompt('the api'))).skipped).toEqual([
    expect.stringContaining('invalid JSON at line 1'),
  ]);
  expect((await suggested('[]', prompt('the api'))).skipped).toEqual([expect.stringContaining('must map')]);
});

test('skips and names invalid and runaway patterns, and still tries the rest', async () => {
  const rules = {
    bad: { promptTriggers: { intentPatterns: ['(unclosed', '(a+)+$'] } },
    good: { promptTriggers: { intentPatterns: ['a{3}!'] } },
  };
  expect(await suggested(rules, prompt(`${'a'.repeat(60)}!`))).toEqual({
    names: ['good'],
    skipped: [
      'the pattern "(unclosed" of the skill "bad" is invalid, so it was skipped',
      'the pattern "(a+)+$" of the skill "bad" took too long, so it was skipped',
    ],
  });
});

test('in a session, each skill is suggested once, and nothing is blocked', () => {
  const chat = converse(makeProject({ [RULES]: SKILLS }));
  expect(chat.prompt('<task-notification>prisma</task-notification>')).toEqual({});
  const reply = chat.prompt('Use prisma here');
  expect(decisionOf(reply)).toBe('none');
  expect(contextOf(reply)).toMatch(/"database" \(critical priority\).*requires it/);
  expect(chat.prompt('More prisma')).toEqual({});
  const context = contextOf(chat.write('server/a.ts', 'export const users = prisma.user;\n'));
  expect(context).toContain('"backend"');
  expect(context).not.toContain('"database"');
});
