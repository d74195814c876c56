import { existsSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { pruneState } from '../../workspace/state/prune';
import { sessionStore, stateRoot } from '../../workspace/state/store';
import { scratchFolder } from '../support/project';

const DAY = 24 * 60 * 60 * 1000;

it('prunes old sessions, and keeps trust', () => {
  vi.stubEnv('DONEGATE_STATE_DIR', scratchFolder());
  const [session, trust] = [sessionStore('a'), stateRoot().sub('trust')];
  session.write('note', 1);
  trust.write('note', 1);
  pruneState(Date.now() + 10 * DAY);
  expect(session.read('note')).toBe(1);
  pruneState(Date.now() + 20 * DAY);
  expect([existsSync(session.folder), trust.read('note')]).toEqual([false, 1]);
});

it('keeps a hostile session id inside the state folder', () => {
  expect(sessionStore('../../x').folder).toMatch(/\/v1\/sessions\/\w+$/);
});
