import { expect, test } from 'vitest';
import { contextOf, converse } from '../support/conversation';
import { judge } from '../support/gates';
import { makeProject } from '../support/project';

const agentsFor = async (text) =>
  (
    await judge('query-analyzer', { kind: 'prompt', text }, { world: { list: () => [] } })
  ).results[0].agent_suggestions.map(({ agent }) => agent);

const REQUESTS = {
  'security-scanner': [
    'Please audit the login flow for security vulnerabilities',
    'Is this endpoint vulnerable to SQL injection?',
    'Can you do a security review of src/auth/login.ts?',
    'Check `renderComment` for XSS',
    'Is our password reset secure?',
    'Review the authentication code for security issues.',
    'Audit the authentication and session handling code in this service for SQL injection and XSS',
    'Make sure there are no security holes in the upload handler',
    'Check the upload and download handlers for vulnerabilities',
  ],
  'performance-analyzer': [
    'Why is the dashboard so slow?',
    'The export takes forever, speed it up',
    'Optimize this query',
    'Find the memory leak in the worker',
    'Profile the checkout endpoint and reduce its latency',
    'We have a performance problem in the search endpoint',
    'Improve the performance of the search page',
  ],
  'test-coverage-enforcer': [
    'Write unit tests for the cart',
    'Add some tests for parse.ts',
    'We need to increase test coverage',
    'Which functions are untested?',
    'Write the missing tests for the parser',
  ],
  'dependency-auditor': [
    'Update our dependencies',
    'Are any of the npm packages outdated?',
    'Upgrade React to v19',
    'Remove unused dependencies',
    'Audit the dependencies in package.json',
  ],
  'architecture-reviewer': [
    'Review the architecture of the billing service',
    'How should we structure the new backend?',
  ],
  'documentation-writer': [
    'Update the README.md with the new flags',
    'Document the public API',
    'Write docs for the CLI',
  ],
  researcher: ['Research rate limiting algorithms', 'What are the alternatives to Redis?'],
  verifier: ['Verify that the fix works', 'Double-check the migration'],
};

test.each(Object.entries(REQUESTS).flatMap(([agent, texts]) => texts.map((text) => [text, agent])))(
  '%s',
  async (text, agent) => expect(await agentsFor(text)).toEqual([agent]),
);

test.each([
  'Rename the security variable to guard',
  'Fix the typo on the performance page',
  'The security team asked for a blue button',
  'Check the security tab for the link',
  'Add a link to the docs',
  'Run the tests',
  'Make the tests pass',
  "Add the flag, and don't write tests",
  "I'll add tests later",
  'Move the helper to test/support/security.ts',
  'Change the heading to "Improve performance"',
  'Use dependency injection here',
  'Add a performance review form for managers',
  'Update the package name',
  'My laptop is slow today, so just change the title',
  'Add a social security number field',
  'Check the social security number format',
  'Thanks, the security review went well. Now bump the version.',
  'Which architecture is this binary built for?',
  'Explain this:\n```\n// check for SQL injection\n```',
  `check ${'a '.repeat(200_000)}`,
])('a passing mention is no intent: %#', async (text) => expect(await agentsFor(text), text.slice(0, 80)).toEqual([]));

test('suggests only an agent that exists, once, sharing the limit with context-detector', () => {
  const agent = (name) => ({ [`.claude/agents/${name}.md`]: `---\nname: ${name}\n---\n` });
  const chat = converse(makeProject({ ...agent('security-scanner'), ...agent('backend-architect') }));
  expect(chat.prompt('Write unit tests for the cart')).toEqual({});
  expect(contextOf(chat.prompt('Review the architecture'))).toContain('backend-architect');
  expect(contextOf(chat.prompt('Audit this for XSS'))).toContain('security-scanner');
  expect(chat.prompt('Audit that for XSS too')).toEqual({});
  expect(
    contextOf(chat.write('src/auth/login.ts', 'export const check = (password) => verify(password);\n')) ?? '',
  ).not.toContain('security-scanner');
});
