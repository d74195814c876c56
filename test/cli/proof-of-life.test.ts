import { execFile } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { converse } from '../support/conversation';
import { BIN, makeProject, writeFiles } from '../support/project';

const sessionsOf = (project) => JSON.parse(project.cli(['log', '--format', 'json']).stdout).sessions;

/** A transcript where Claude Code would keep it, of a session that started in `cwd`. */
function transcript(project, id, cwd, { ago = 0, ahead = 0 } = {}) {
  const file = join('.claude/projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`);
  const time = new Date(Date.now() + (ahead - ago) * 24 * 60 * 60 * 1000);
  const row = { type: 'user', sessionId: id, cwd, timestamp: time, message: { role: 'user', content: 'Go on.' } };
  writeFiles(project.home, { [file]: `${JSON.stringify(row)}\n` });
  utimesSync(join(project.home, file), time, time);
}

it('log tells a clean session from none, also when it ran in a worktree', () => {
  const project = makeProject();
  expect(project.cli(['log']).stdout).toContain('no sign that the hooks ever ran');
  project.git('worktree', 'add', '-q', '../sibling');
  const agent = converse({ ...project, root: join(project.home, 'sibling') });
  agent.before('Bash', { command: 'ls' });
  agent.before('Bash', { command: 'ls' });
  agent.stop();
  expect(project.cli(['log']).stdout).toMatch(/^Guarded 1 session, and judged 2 calls and 1 stop.*Nothing was found/);
  expect(sessionsOf(project)).toMatchObject([
    { session: agent.id, host: 'claude', transcript: agent.transcript, calls: 2 },
  ]);
  expect(project.cli(['log'], { cwd: project.home + '/.claude' }).stdout).toContain('no sign');
});

it('doctor lists the recent sessions that were not guarded, wherever in the project they started', () => {
  const project = makeProject();
  project.git('worktree', 'add', '-q', '../sibling');
  for (const session_id of ['guarded-all', 'guarded-first'])
    converse(project).before('Bash', { command: 'ls' }, { session_id });
  transcript(project, 'guarded-all', project.root);
  transcript(project, 'guarded-first', project.root, { ahead: 1 });
  transcript(project, 'at-the-root', project.root);
  transcript(project, 'in-a-subfolder', join(project.root, 'src'));
  transcript(project, 'in-a-worktree', join(project.home, 'sibling'));
  transcript(project, 'long-ago', project.root, { ago: 30 });
  transcript(project, 'next-door', `${project.root}-old`);
  const { stdout } = project.cli(['doctor']);
  expect(stdout).toContain('Guarded 2 sessions, and judged 2 calls');
  expect(stdout.match(/[\w-]+\.jsonl was not guarded(?: after)?/g).sort()).toEqual([
    'at-the-root.jsonl was not guarded',
    'guarded-first.jsonl was not guarded after',
    'in-a-subfolder.jsonl was not guarded',
    'in-a-worktree.jsonl was not guarded',
  ]);
});

const hook = (project, input, env, ...args) =>
  new Promise((resolve) => {
    const options = { cwd: project.root, env: { ...project.env, ...env } };
    execFile(process.execPath, [BIN, 'hook', ...args], options, (_error, stdout) => resolve(stdout)).stdin.end(input);
  });

const DENIED = { tool_name: 'Bash', tool_input: { command: 'echo A=1 > .env' } };

it('gives one verdict to three registrations, and a new one each time that the event comes again', async () => {
  const project = makeProject();
  const input = converse(project).payload('PreToolUse', DENIED);
  for (let round = 0; round < 2; round++) {
    const replies = await Promise.all(
      ['project', 'machine', ''].map((copy) => hook(project, input, { DONEGATE_COPY: copy })),
    );
    expect(replies.filter(Boolean)).toEqual([expect.stringContaining('"deny"')]);
  }
  expect(sessionsOf(project)).toMatchObject([{ calls: 2 }]);
});

it('gives one verdict where a host that stamps its events runs the same command twice', async () => {
  const project = makeProject();
  const send = (time) => {
    const payload = {
      hook_event_name: 'PreToolUse',
      session_id: 's',
      cwd: project.root,
      timestamp: new Date(time),
      ...DENIED,
    };
    return hook(project, JSON.stringify(payload), {}, '--host', 'copilot');
  };
  const now = Date.now();
  expect([await send(now), await send(now), await send(now + 1)].map(Boolean)).toEqual([true, false, true]);
});

it('judges the whole checkout from a subfolder, unless git ignores that folder', () => {
  const project = makeProject({ '.gitignore': 'scratch\n', 'src/a.txt': '', 'scratch/b.txt': '' });
  for (const folder of ['src', 'scratch'])
    converse({ ...project, root: join(project.root, folder) }).before('Bash', { command: 'ls' });
  expect(sessionsOf(project).map((session) => session.project)).toEqual([project.root, join(project.root, 'scratch')]);
});
