import { expect } from 'vitest';

const hasNull = (value) => value === null || (typeof value === 'object' && Object.values(value).some(hasNull));

/** Nothing, or one line that the host accepts for this event. */
export function expectAcceptable(stdout, eventName) {
  if (stdout === '') return;
  expect(stdout).toMatch(/^\{[^\n]*\}\n$/);
  const { decision, reason, systemMessage, hookSpecificOutput, ...unknown } = JSON.parse(stdout);
  const { updatedInput, ...specific } = hookSpecificOutput ?? {};
  expect(unknown).toEqual({});
  expect(hasNull({ decision, reason, systemMessage, specific })).toBe(false);
  expect([
    [undefined, 'undefined'],
    ['block', 'string'],
  ]).toContainEqual([decision, typeof reason]);
  expect([undefined, 'deny', 'ask']).toContain(specific.permissionDecision);
  if (hookSpecificOutput) expect(specific.hookEventName).toBe(eventName);
  if (specific.permissionDecision) expect(eventName).toBe('PreToolUse');
  if (!updatedInput) expect(stdout.length).toBeLessThanOrEqual(8000);
}
