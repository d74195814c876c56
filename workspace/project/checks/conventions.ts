// The commands that a project's files point to by custom, the project's own tasks before its tools.
import { join } from 'node:path';
import { asObject, asString, tryJson } from '../../../core/json';
import { kindOf, list, readText } from '../../system/files';
import type { Candidate } from '.';

/** Reads a file in the project root. A missing one is empty. */
type Read = (name: string) => string;
type Has = (name: string) => boolean;

/** The usual names of the tasks that check a project. The first of a kind that is fit to run is taken. */
const TASKS = [
  'format:check',
  'format-check',
  'fmt:check',
  'fmt-check',
  'check:format',
  'check-format',
  'check-fmt',
  'prettier:check',
  'lint:format',
  'test:format',
  'format',
  'fmt',
  'prettier',
  'typecheck',
  'type-check',
  'check-types',
  'check:types',
  'types:check',
  'test:types',
  'types',
  'tsc',
  'mypy',
  'lint',
  'lint:check',
  'check:lint',
  'lint-check',
  'lint:ci',
  'test:lint',
  'vet',
  'clippy',
  'test',
  'tests',
  'test:ci',
  'test:run',
  'test:unit',
  'test-unit',
  'unit',
  'check',
];

const TASK_FILES: [file: string, runner: string][] = [
  ['justfile', 'just'],
  ['Justfile', 'just'],
  ['Makefile', 'make'],
  ['makefile', 'make'],
  ['GNUmakefile', 'make'],
  ['Taskfile.yml', 'task'],
  ['Taskfile.yaml', 'task'],
  ['mise.toml', 'mise run'],
  ['.mise.toml', 'mise run'],
  ['composer.json', 'composer run'],
  ['deno.json', 'deno task'],
];

const PACKAGE_MANAGERS = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
] as const;

const PYTHON_LAUNCHERS = [
  ['uv.lock', 'uv run '],
  ['poetry.lock', 'poetry run '],
  ['pdm.lock', 'pdm run '],
  ['Pipfile.lock', 'pipenv run '],
] as const;

/** A command, the files that mean it is used, and the section that does in a shared config file. */
const PYTHON_TOOLS: [command: string, files: string[], section: RegExp][] = [
  ['black --check .', [], /^\[tool\.black\]/m],
  ['ruff format --check', [], /^\[tool\.ruff\.format\]/m],
  ['mypy .', ['mypy.ini', '.mypy.ini'], /^\[(?:tool\.)?mypy\]/m],
  ['pyright', ['pyrightconfig.json'], /^\[tool\.pyright\]/m],
  ['ruff check', ['ruff.toml', '.ruff.toml'], /^\[tool\.ruff[\].]/m],
  ['ruff check --no-fix', ['ruff.toml', '.ruff.toml'], /^\[tool\.ruff[\].]/m],
  ['flake8', ['.flake8'], /^\[flake8\]/m],
  ['pytest', ['pytest.ini', 'conftest.py', 'tests/conftest.py'], /^\[(?:tool[.:])?pytest[\].]|["']pytest\b/m],
];

/** A name that starts with `*` stands for any file that ends so. */
const TOOLCHAINS: [file: string, ...commands: string[]][] = [
  ['go.mod', 'go vet ./...', 'go test ./...'],
  ['rustfmt.toml', 'cargo fmt --check'],
  ['.rustfmt.toml', 'cargo fmt --check'],
  ['clippy.toml', 'cargo clippy'],
  ['Cargo.toml', 'cargo test'],
  ['mvnw', './mvnw -q test'],
  ['pom.xml', 'mvn -q test'],
  ['gradlew', './gradlew test'],
  ['build.gradle', 'gradle test'],
  ['build.gradle.kts', 'gradle test'],
  ['.rubocop.yml', 'bundle exec rubocop'],
  ['.rspec', 'bundle exec rspec'],
  ['phpstan.neon', 'vendor/bin/phpstan analyse'],
  ['phpunit.xml', 'vendor/bin/phpunit'],
  ['phpunit.xml.dist', 'vendor/bin/phpunit'],
  ['mix.exs', 'mix test'],
  ['Package.swift', 'swift test'],
  ['*.sln', 'dotnet test'],
];

function packageScripts(read: Read, has: Has): Candidate[] {
  const manifest = asObject(tryJson(read('package.json')));
  const manager =
    /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(asString(manifest.packageManager) ?? '')?.[0] ??
    PACKAGE_MANAGERS.find(([lockFile]) => has(lockFile))?.[1] ??
    'npm';
  return TASKS.filter((name) => asObject(manifest.scripts)[name]).map((name) => ({
    // `bun test` is Bun's own runner, not the script.
    command: name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`,
    source: 'package.json',
  }));
}

function pythonTools(read: Read, has: Has): Candidate[] {
  const launcher = PYTHON_LAUNCHERS.find(([lockFile]) => has(lockFile))?.[1] ?? '';
  return PYTHON_TOOLS.flatMap(([command, files, section]) => {
    const source =
      files.find(has) ?? ['pyproject.toml', 'setup.cfg', 'tox.ini'].find((name) => section.test(read(name)));
    return source ? [{ command: launcher + command, source }] : [];
  });
}

export function candidatesByCustom(root: string): Candidate[] {
  const read: Read = (name) => readText(join(root, name)) ?? '';
  const has: Has = (name) =>
    name.startsWith('*')
      ? list(root).some((one) => one.endsWith(name.slice(1)))
      : kindOf(join(root, name)) !== undefined;
  return [
    ...TASK_FILES.filter(([file]) => has(file)).flatMap(([source, runner]) =>
      TASKS.map((name) => ({ command: `${runner} ${name}`, source })),
    ),
    ...packageScripts(read, has),
    ...pythonTools(read, has),
    ...TOOLCHAINS.filter(([file]) => has(file)).flatMap(([source, ...commands]) =>
      commands.map((command) => ({ command, source })),
    ),
  ];
}
