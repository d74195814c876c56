import { join } from 'node:path';
import { asObject, asString, tryJson } from '../../core/json';
import { kindOf, readText } from '../system/files';

/** Reads a file in the project root. A missing one is empty. */
type Read = (name: string) => string;
type Has = (name: string) => boolean;

/** The usual names of the tasks that check a project, quickest first. One of each row is taken. */
const TASKS = [['typecheck', 'type-check', 'check-types'], ['lint'], ['test', 'tests']];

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
] as const;

/** A command, the files that mean it is used, and the section that does in a shared config file. */
const PYTHON_TOOLS: [command: string, files: string[], section: RegExp][] = [
  ['mypy .', ['mypy.ini', '.mypy.ini'], /^\[(?:tool\.)?mypy\]/m],
  ['ruff check', ['ruff.toml', '.ruff.toml'], /^\[tool\.ruff[\].]/m],
  ['pytest', ['pytest.ini', 'conftest.py', 'tests/conftest.py'], /^\[(?:tool[.:])?pytest[\].]|["']pytest\b/m],
];

/** In each row, the first file that exists gives the commands. */
const TOOLCHAINS: [file: string, ...commands: string[]][][] = [
  [['go.mod', 'go vet ./...', 'go test ./...']],
  [['Cargo.toml', 'cargo test']],
  [
    ['mvnw', './mvnw -q test'],
    ['pom.xml', 'mvn -q test'],
    ['gradlew', './gradlew test'],
    ['build.gradle', 'gradle test'],
    ['build.gradle.kts', 'gradle test'],
  ],
  [['.rspec', 'bundle exec rspec']],
  [
    ['phpunit.xml', 'vendor/bin/phpunit'],
    ['phpunit.xml.dist', 'vendor/bin/phpunit'],
  ],
];

/** A script that never ends, rewrites files, or is the stub that `npm init` leaves. */
const UNFIT_SCRIPT = /--watch(?:All)?(?![\w=-])|--(?:fix|write)(?![\w-])|no test specified/;

const tasksWhere = (exists: (name: string) => boolean): string[] => TASKS.flatMap((names) => names.find(exists) ?? []);

function packageScripts(read: Read, has: Has): string[] {
  const manifest = asObject(tryJson(read('package.json')));
  const scripts = asObject(manifest.scripts);
  const manager =
    /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(asString(manifest.packageManager) ?? '')?.[0] ??
    PACKAGE_MANAGERS.find(([lockFile]) => has(lockFile))?.[1] ??
    'npm';
  return tasksWhere((name) => Boolean(asString(scripts[name])) && !UNFIT_SCRIPT.test(String(scripts[name]))).map(
    // `bun test` is Bun's own runner, not the script.
    (name) => (name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`),
  );
}

const recipes = (program: string, text: string): string[] =>
  tasksWhere((name) => new RegExp(`^${name} ?:(?!=)`, 'm').test(text)).map((name) => `${program} ${name}`);

function pythonTools(read: Read, has: Has): string[] {
  const shared = ['pyproject.toml', 'setup.cfg', 'tox.ini'].map(read).join('\n');
  const launcher = PYTHON_LAUNCHERS.find(([lockFile]) => has(lockFile))?.[1] ?? '';
  return PYTHON_TOOLS.filter(([, files, section]) => files.some(has) || section.test(shared)).map(
    ([command]) => launcher + command,
  );
}

/** The commands that look right for this project's `verify`. Nothing is run to find them. */
export function suggestVerify(root: string): string[] {
  const read: Read = (name) => readText(join(root, name)) ?? '';
  const has: Has = (name) => kindOf(join(root, name)) !== undefined;
  // A task runner with a test task is the project's own front door to its other tools.
  const runners = [recipes('just', read('justfile') || read('Justfile')), recipes('make', read('Makefile'))];
  const frontDoor = runners.find((commands) => commands.some((command) => / tests?$/.test(command)));
  return (
    frontDoor ?? [
      ...packageScripts(read, has),
      ...pythonTools(read, has),
      ...TOOLCHAINS.flatMap((row) => row.find(([file]) => has(file))?.slice(1) ?? []),
    ]
  );
}
