import { describe, expect, it } from 'vitest';
import { usefulEnd } from '../../gates/stop-verify/output';
import { converse } from '../support/conversation';
import { judge } from '../support/gates';
import { makeProject, scratchFolder } from '../support/project';

const CHECK = 'echo run >> runs\nif grep -q broken a.js; then echo "a.js is broken"; exit 3; fi\n';

function started(config = {}, env = { DONEGATE_TRUST: '1' }) {
  const project = makeProject({ 'a.js': 'a();\n', 'v.sh': CHECK, 'donegate.json': { verify: ['sh v.sh'], ...config } });
  const talk = converse(project, env);
  talk.prompt();
  return { project, talk, runs: () => (project.has('runs') ? project.read('runs').split('\n').length - 1 : 0) };
}

describe('through the hook', () => {
  it('holds a failure with its output, and runs again only after a change', () => {
    const { talk, runs } = started();
    talk.write('a.js', 'broken();\n');
    talk.ran('ls');
    expect(talk.stop().reason).toMatch(
      /"sh v\.sh" failed with exit code 3:\n {4}a\.js is broken\n.*stop-verify\/failed/,
    );
    expect(talk.stop().decision).toBe('block');
    expect(talk.stop()).toEqual({ systemMessage: expect.stringContaining('a.js is broken') });
    expect(runs()).toBe(1);
    talk.write('a.js', 'mended();\n');
    expect(talk.stop()).toEqual({});
    expect(talk.stop()).toEqual({});
    expect(runs()).toBe(2);
  });

  it('runs nothing that is not trusted', () => {
    const { talk, runs } = started({}, {});
    talk.write('a.js', 'broken();\n');
    expect(talk.stop().decision).toBeUndefined();
    expect(runs()).toBe(0);
  });

  it('kills the whole process group at the time limit, and tells the user', async () => {
    const verify = ['sleep 60 & echo $! > pid; wait', 'sh v.sh'];
    const { project, talk, runs } = started({ verify, gates: { 'stop-verify': { timeout: 1 } } });
    talk.write('a.js', 'b();\n');
    expect(talk.stop()).toEqual({ systemMessage: expect.stringMatching(/timed out[^]*"sh v\.sh" was not run/) });
    expect(runs()).toBe(0);
    const stat = `/proc/${project.read('pid').trim()}/stat`;
    await expect.poll(() => (project.has(stat) ? project.read(stat) : ') Z')).toContain(') Z');
  });
});

describe('when it runs', () => {
  const root = scratchFolder();
  const ran = (command, exitCode = 0, output = '') => ({ kind: 'ran', command, cwd: root, exitCode, output });
  const wrote = (name) => ({ kind: 'wrote', path: `${root}/${name}` });
  const prompt = { kind: 'prompt', text: 'Go on.' };
  const GREEN = ' Test Files  1 passed (1)\n      Tests  3 passed (3)\n';

  async function commandsRun(steps, { path = 'a.js', verify = ['npm test'] } = {}) {
    const commands = [];
    const run = async (command) => (commands.push(command), { exitCode: 0, timedOut: false, output: '' });
    const turn = { reply: '', evidence: () => ({ readable: true, steps }) };
    const subject = { kind: 'change', files: [{ path, after: 'x' }], turn: steps && turn };
    expect((await judge('stop-verify', subject, { root, config: { verify }, world: { run } })).unchecked).toEqual([]);
    return commands;
  }

  it.each([
    [0, [ran('npm test')]],
    [0, [ran(`cd ${root} && npm run test 2>&1`)]],
    [0, [ran('npm test | tail', 0, GREEN)]],
    [0, [ran('npm test'), wrote('README.md'), ran('git commit -am x')]],
    [0, [ran('sed -i s/a/b/ a.js && npm test')]],
    [1, []],
    [1, [ran('npm test', 1)]],
    [1, [ran('npm test'), ran('npm test', 1)]],
    [1, [ran('npm test || true')]],
    [1, [ran('echo npm test')]],
    [1, [ran('npm test -- a.test.js')]],
    [1, [ran('cd other && npm test')]],
    [1, [ran('npm test'), wrote('b.js')]],
    [1, [ran('npm test && sed -i s/a/b/ a.js')]],
    [1, [ran('npm test'), ran('./rewrite-all')]],
    [1, [ran('npm test'), prompt]],
  ])('%d time(s) (%#)', async (count, steps) => {
    expect(await commandsRun([prompt, wrote('a.js'), ...steps])).toHaveLength(count);
  });

  it('runs only the commands that have not passed', async () => {
    const verify = ['./gate.sh && npm test', 'npm run lint'];
    expect(await commandsRun([wrote('a.js'), ran('./gate.sh'), ran('npm test')], { verify })).toEqual(['npm run lint']);
  });

  it('runs nothing for docs, outside a turn, or with nothing configured', async () => {
    expect(await commandsRun([], { path: 'README.md' })).toEqual([]);
    expect(await commandsRun(undefined)).toEqual([]);
    expect(await commandsRun([], { verify: [] })).toEqual([]);
  });
});

it('keeps the failures and the end of a long output, without colour or secrets', () => {
  const table = Array.from({ length: 500 }, (_, row) => `file${row}.js | 100%`);
  const lines = [
    '\x1b[31mFAIL a.test.js\x1b[0m',
    ...table,
    '10%\r99%',
    'API_TOKEN=abcd1234',
    'npm error code 1',
    '1 failed',
  ];
  const end = usefulEnd(lines.join('\n'));
  expect(end).toMatch(/^FAIL a\.test\.js\n…\n[^]*file499\.js \| 100%\n99%\nAPI_TOKEN=x{8}\n1 failed$/);
  expect(end.length).toBeLessThan(1800);
});
