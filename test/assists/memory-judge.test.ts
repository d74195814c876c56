import { execFile } from 'node:child_process';
import { createServer } from 'node:http';
import { text as readAll } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { converse } from '../support/conversation';
import { BIN, makeProject } from '../support/project';

let respond;
let requests = [];
const server = createServer(async (request, response) => {
  requests.push({ url: request.url, headers: request.headers, body: JSON.parse(await readAll(request)) });
  respond(response);
});
await new Promise((done) => server.listen(0, '127.0.0.1', done));
afterAll(() => server.close().closeAllConnections());

const TITLES = ['Kafka certificates', 'Kafka certificates in staging', 'Kafka certificates in the old data centre'];
const records = Object.fromEntries(
  TITLES.map((title, index) => [`.claude/memory/runbooks/${index}.json`, { title, content: { text: 'private body' } }]),
);
const says = (text) => (response) => response.end(JSON.stringify({ content: [{ type: 'text', text }] }));

/** The hook gets a throw-away environment: a dummy key, and the loopback mock as its base URL. */
async function shown(
  responder,
  { memory = { judge: true }, key = 'dummy-key', prompt = 'Renew the Kafka certificates', trusted = true } = {},
) {
  [respond, requests] = [responder, []];
  const project = makeProject({ ...records, 'donegate.json': { assists: { memory } } }, { git: false });
  if (trusted) project.cli(['trust']);
  const env = {
    ...project.env,
    ANTHROPIC_API_KEY: key,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}/`,
  };
  const stdout = await new Promise((done) =>
    execFile(process.execPath, [BIN, 'hook'], { cwd: project.root, env }, (_, output) => done(output)).stdin.end(
      converse(project).payload('UserPromptSubmit', { prompt }),
    ),
  );
  expect(JSON.parse(stdout || '{}').systemMessage).toEqual(
    trusted ? undefined : expect.stringContaining('donegate trust'),
  );
  return [...stdout.matchAll(/runbooks\/(\d)/g)].map((match) => Number(match[1]));
}

test('filters with one call, which holds no record body and no secret', async () => {
  const prompt = `Renew the Kafka certificates, ghp_${'a1'.repeat(15)}`;
  expect(
    await shown(says('```json\n{"keep": [2, 1]}\n```'), { memory: { judge: true, model: 'small' }, prompt }),
  ).toEqual([1, 2]);
  expect(requests).toMatchObject([
    { url: '/v1/messages', headers: { 'x-api-key': 'dummy-key' }, body: { model: 'small' } },
  ]);
  expect(JSON.stringify(requests[0].body)).not.toMatch(/private body|a1a1/);
});

test('may keep nothing', async () => expect(await shown(says('{"keep": []}'))).toEqual([]));

test.each([
  ['an error status', (response) => response.writeHead(500).end('{}')],
  ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ['prose', says('They all look fine.')],
  ['a number that is no candidate', says('{"keep": [7]}')],
  ['a dropped connection', (response) => response.destroy()],
  ['an answer that never ends', (response) => response.write('{')],
])('falls back to the BM25 order on %s', async (_, responder) => {
  expect(await shown(responder)).toEqual([0, 1, 2]);
  expect(requests).toHaveLength(1);
});

test.each([{ memory: true }, { trusted: false }, { key: '' }, { prompt: 'Write a haiku about autumn' }])(
  'makes no call with %j',
  async (options) => {
    await shown(says('{"keep": []}'), options);
    expect(requests).toEqual([]);
  },
);
