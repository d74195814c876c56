import { expect, test } from 'vitest';
import { contextOf, converse, decisionOf } from '../support/conversation';
import { makeProject } from '../support/project';

const on = makeProject({ 'donegate.json': { assists: { 'background-tasks': true } }, 'a.ts': 'export const a = 1;\n' });
const off = makeProject();
const CALL = {
  description: 'Look',
  prompt: 'Long. '.repeat(3000),
  model: 'haiku',
  extra: { a: [1] },
  run_in_background: false,
};

test.each(['Agent', 'Task'])('%s keeps every field, and gets no decision', (tool) => {
  const reply = converse(on).before(tool, CALL);
  expect(reply.hookSpecificOutput.updatedInput).toEqual({ ...CALL, run_in_background: true });
  expect(decisionOf(reply)).toBe('none');
  expect(contextOf(reply)).toContain('notification');
});

test.each([{ ...CALL, run_in_background: true }, { ...CALL, resume: 'a1' }, {}])('leaves a call alone: %#', (input) =>
  expect(converse(on).before('Agent', input)).toEqual({}),
);

test('warns of TaskOutput, and lets it run', () => {
  const reply = converse(on).before('TaskOutput', { task_id: 'a1' });
  expect([decisionOf(reply), contextOf(reply)]).toEqual(['none', expect.stringContaining('raw log')]);
});

test.each(['Agent', 'TaskOutput'])('%s: off by default, and the environment overrides the config', (tool) => {
  expect(converse(off).before(tool, CALL)).toEqual({});
  expect(contextOf(converse(off, { CLAUDE_TASK_FORCE_BG: '1' }).before(tool, CALL))).toContain('notification');
  expect(converse(on, { CLAUDE_TASK_FORCE_BG: '0' }).before(tool, CALL)).toEqual({});
});

test('explains on stderr when asked', () => {
  const input = converse(on).payload('PreToolUse', { tool_name: 'Agent', tool_input: CALL });
  expect(on.cli(['hook'], { input }).stderr).toBe('');
  expect(on.cli(['hook'], { input, env: { CLAUDE_TASK_FORCE_BG_DEBUG: '1' } }).stderr).toContain(
    'moved to the background',
  );
});

test('a denial wins over the rewrite', () => {
  on.cli(['code', 'index']);
  const chat = converse(on);
  const call = { ...CALL, subagent_type: 'Explore' };
  expect(Object.keys(chat.before('Agent', call).hookSpecificOutput)).toEqual([
    'hookEventName',
    'permissionDecision',
    'permissionDecisionReason',
  ]);
  expect(chat.before('Agent', call).hookSpecificOutput.updatedInput.run_in_background).toBe(true);
});
