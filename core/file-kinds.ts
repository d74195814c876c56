import { baseName, extensionOf } from './paths';
import type { SourceFile } from './subjects';

export const VENDORED_FOLDERS = [
  'node_modules',
  'bower_components',
  'jspm_packages',
  'vendor',
  'vendored',
  '_vendor',
  'third_party',
  'third-party',
  'site-packages',
  '.venv',
  'venv',
  '.tox',
  '__pycache__',
  'Pods',
  '.yarn',
  '.git',
  '.hg',
  '.svn',
  '.next',
  '.nuxt',
  '.svelte-kit',
  '.terraform',
  '__generated__',
  '__snapshots__',
];

export const isVendoredFolder = (name: string): boolean => VENDORED_FOLDERS.includes(name);

/** Each lock file, and the command that keeps it. */
const LOCK_FILES = new Map([
  ['package-lock.json', 'npm install'],
  ['npm-shrinkwrap.json', 'npm install'],
  ['yarn.lock', 'yarn install'],
  ['pnpm-lock.yaml', 'pnpm install'],
  ['bun.lock', 'bun install'],
  ['bun.lockb', 'bun install'],
  ['deno.lock', 'deno install'],
  ['cargo.lock', 'cargo update'],
  ['go.sum', 'go mod tidy'],
  ['go.work.sum', 'go work sync'],
  ['poetry.lock', 'poetry lock'],
  ['uv.lock', 'uv lock'],
  ['pipfile.lock', 'pipenv lock'],
  ['pdm.lock', 'pdm lock'],
  ['pixi.lock', 'pixi install'],
  ['gemfile.lock', 'bundle install'],
  ['composer.lock', 'composer update'],
  ['packages.lock.json', 'dotnet restore'],
  ['gradle.lockfile', 'gradle dependencies --write-locks'],
  ['podfile.lock', 'pod install'],
  ['package.resolved', 'swift package resolve'],
  ['pubspec.lock', 'dart pub get'],
  ['mix.lock', 'mix deps.get'],
  ['flake.lock', 'nix flake lock'],
  ['.terraform.lock.hcl', 'terraform init'],
]);

/** Undefined for any other file. */
export const lockFileCommand = (path: string): string | undefined => LOCK_FILES.get(baseName(path).toLowerCase());

export function isEnvFile(path: string): boolean {
  const name = baseName(path).toLowerCase();
  return (
    /^\.env(?:\.|$)/.test(name) && !/\.(?:example|sample|template|tpl|dist|defaults|schema|d\.ts)(?:\.|$)/.test(name)
  );
}

export const isKeyName = (path: string): boolean =>
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?$|\.(?:key|p12|pfx|p8|ppk|jks|keystore)$|(?:(?<!pub|public[_.-]?)key|private)\.pem$/i.test(
    baseName(path),
  );

/** A header followed by key material. A text that only names the header holds no key. */
export const holdsPrivateKey = (text: string): boolean =>
  /^-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\r?\n(?:[\w-]+: .*\r?\n|\r?\n){0,4}[A-Za-z0-9+/=]{16}/m.test(
    text,
  );

const GENERATED_NAME =
  /\.(?:min|bundle|chunk)\.\w+$|-min\.js$|\.(?:pb|pb\.gw|gen|generated|g|designer)\.\w+$|_(?:pb2|pb2_grpc|pb|generated)\.\w+$/i;
const COMMENT_OPENING = String.raw`^[ \t]{0,8}(?://|/?\*|#|--|<!--|""")`;
const SAYS_GENERATED = [
  String.raw`@generated\b`,
  '<auto-?generated',
  String.raw`\bgenerated\b.{0,120}\bdo not (?:edit|modify)`,
  String.raw`\bdo not (?:edit|modify)\b.{0,120}generated\b`,
  String.raw`\bthis (?:file|code|module) (?:is|was|has been) (?:auto-?|automatically |machine[- ])?generated\b`,
  String.raw`\b(?:auto-?|automatically )generated (?:by|from|file|code)\b`,
];
const GENERATED_HEADER = new RegExp(`${COMMENT_OPENING}.{0,160}?(?:${SAYS_GENERATED.join('|')})`, 'im');

export function isMinified({ path, text }: SourceFile): boolean {
  if (text.length < 2000 || !/^(?:[cm]?js|css)$/.test(extensionOf(path))) return false;
  let lines = 1;
  for (let index = text.indexOf('\n'); index >= 0 && lines * 300 < text.length; index = text.indexOf('\n', index + 1))
    lines++;
  return lines * 300 < text.length;
}

/** Vendored code, generated code and lock files, as far as the path tells. */
export const isForeignPath = (path: string): boolean =>
  path.split('/').slice(0, -1).some(isVendoredFolder) ||
  GENERATED_NAME.test(path) ||
  lockFileCommand(path) !== undefined;

/** Generated and minified code, as far as the text tells. */
export function isMachineMade(file: SourceFile): boolean {
  const head = file.text.slice(0, 800);
  return (/generated/i.test(head) && GENERATED_HEADER.test(head)) || isMinified(file);
}
