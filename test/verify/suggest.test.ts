import { expect, it } from 'vitest';
import { suggestVerify } from '../../workspace/project/suggest-verify';
import { scratchFolder, writeFiles } from '../support/project';

const scripts = (all, more) => ({ 'package.json': { scripts: all, ...more } });

it.each([
  [{}, []],
  [
    scripts({ test: 'vitest run', lint: 'eslint .', typecheck: 'tsc' }),
    ['npm run typecheck', 'npm run lint', 'npm test'],
  ],
  [{ ...scripts({ test: 'jest' }), 'pnpm-lock.yaml': '' }, ['pnpm test']],
  [scripts({ test: 'jest' }, { packageManager: 'bun@1.2.0' }), ['bun run test']],
  [scripts({ test: 'echo "Error: no test specified" && exit 1' }), []],
  [scripts({ test: 'jest --watch', lint: 'eslint --fix .' }), []],
  [scripts({ test: 'jest --watchAll=false' }), ['npm test']],
  [{ 'package.json': '{ broken' }, []],
  [
    { 'pyproject.toml': '[tool.ruff.lint]\n[tool.pytest.ini_options]\n', 'uv.lock': '' },
    ['uv run ruff check', 'uv run pytest'],
  ],
  [{ 'go.mod': 'module m\n' }, ['go vet ./...', 'go test ./...']],
  [{ 'go.mod': 'module m\n', Makefile: 'lint:\n\tgo vet\ntest: lint\n\tgo test\n' }, ['make lint', 'make test']],
  [{ 'Cargo.toml': '', Makefile: 'test := 1\n' }, ['cargo test']],
  [{ 'pom.xml': '', mvnw: '' }, ['./mvnw -q test']],
])('for %j it suggests %j', (files, commands) => {
  const root = scratchFolder();
  writeFiles(root, files);
  expect(suggestVerify(root)).toEqual(commands);
});
