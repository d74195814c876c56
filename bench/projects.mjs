// The throw-away projects and transcripts that the benchmark works on.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

export const PEERS = join(import.meta.dirname, 'peers/node_modules');

// Not in the temp folder, where the command guard takes short cuts.
mkdirSync(join(homedir(), '.cache'), { recursive: true });
export const HOME = mkdtempSync(join(homedir(), '.cache', 'gate-bench-'));
process.on('exit', () => removeHome(5));

export const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** A prompt in a large repository leaves a process behind, which may still write its snapshot. */
function removeHome(triesLeft) {
  try {
    rmSync(HOME, { recursive: true, force: true });
  } catch (error) {
    if (triesLeft === 0) throw error;
    sleep(500);
    removeHome(triesLeft - 1);
  }
}

/** No `NODE_EXTRA_CA_CERTS`, which adds tens of milliseconds to every start of Node. */
export const ENV = { PATH: process.env.PATH, HOME, LANG: 'C.UTF-8', DO_NOT_TRACK: '1', AISLOP_NO_TELEMETRY: '1' };

export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

write(HOME, { 'empty.js': '', '.gitconfig': '[user]\nname = dev\nemail = dev@example.com\n[gc]\nauto = 0\n' });

export const git = (root, ...args) => execFileSync('git', args, { cwd: root, env: ENV, stdio: 'ignore' });

export function repository(name, fill) {
  const root = join(HOME, name);
  mkdirSync(root);
  fill(root);
  // Git reads a file again at every `status` when it is from the same second as the index.
  sleep(1100);
  git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Start');
  return root;
}

/** 108,000 lines. */
const CORPUS = ['rxjs/src', 'eslint/lib', 'express/lib'];

export function addCorpus(root) {
  for (const part of CORPUS) cpSync(join(PEERS, part), join(root, part), { recursive: true });
}

export const corpusFiles = () =>
  CORPUS.flatMap((part) => readdirSync(join(PEERS, part), { recursive: true }).map((name) => join(part, name)))
    .filter((name) => /\.[jt]s$/.test(name))
    .map((name) => ({ name, text: readFileSync(join(PEERS, name), 'utf8') }));

const sampleFile = (name) => readFileSync(join(PEERS, 'rxjs/src/internal', name), 'utf8');

/** Real code of about 300 lines each. */
export const TYPESCRIPT = sampleFile('Subscriber.ts');
export const PYTHON = execFileSync('python3', ['-I', '-c', 'import inspect, queue; print(inspect.getsource(queue))'], {
  encoding: 'utf8',
});

const row = (type, content, more) => `${JSON.stringify({ type, message: { role: type, content }, ...more })}\n`;

function call(id, name, input, output) {
  const result = [{ type: 'tool_result', tool_use_id: id, content: output }];
  return (
    row('assistant', [{ type: 'tool_use', id, name, input }]) +
    row('user', result, { toolUseResult: { stdout: output } })
  );
}

export const REPLY = 'I added the exports. All 48 tests pass.';

/** Turns that read, edit and test, among bookkeeping rows. The last one ends in a passing run and `REPLY`. */
export function transcript(root, megabytes) {
  const path = join(HOME, `${root.split('/').at(-1)}-${megabytes}.jsonl`);
  const turn = (n) =>
    [
      row('user', 'Please add the exports.'),
      `${JSON.stringify({ type: 'attachment', attachment: { text: TYPESCRIPT } })}\n`,
      call(`r${n}`, 'Read', { file_path: join(root, 'a.ts') }, TYPESCRIPT),
      call(`g${n}`, 'Bash', { command: `grep -rn "export${n}" src | head -20` }, TYPESCRIPT.slice(0, 2000)),
      call(`e${n}`, 'Edit', { file_path: join(root, 'a.ts'), old_string: 'a', new_string: 'b' }, 'Edited.'),
      call(
        `t${n}`,
        'Bash',
        { command: 'npx vitest run 2>&1 | tail -8' },
        ' Test Files  6 passed (6)\n      Tests  48 passed (48)',
      ),
      row('assistant', [{ type: 'text', text: REPLY }]),
    ].join('');
  writeFileSync(path, '');
  for (let n = 0, bytes = 0; bytes < megabytes * 1024 * 1024; n++) {
    const text = turn(n);
    appendFileSync(path, text);
    bytes += text.length;
  }
  return path;
}
