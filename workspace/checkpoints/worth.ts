// What is worth a copy, as far as a name tells.
import { isEnvFile, isKeyName } from '../../core/file-kinds';
import { baseName } from '../../core/paths';

const names = (text: string): Set<string> => new Set(text.split(/\s+/));

/** A tool fills these, and would fill them again. */
const CACHES = names(`node_modules bower_components jspm_packages .pnpm-store .venv venv site-packages __pycache__
  .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .eggs .next .nuxt .svelte-kit .turbo .parcel-cache .vite
  .angular .gradle .dart_tool .terraform .direnv .nyc_output .cache .hg .svn Pods DerivedData`);

/** Build output, where git ignores it or there is no git to ask. */
const OUTPUT = names('dist build _build target obj coverage htmlcov');

const IRREPLACEABLE = new RegExp(
  [
    String.raw`\.env$`,
    String.raw`^\.(?:envrc|dev\.vars|npmrc|pypirc|netrc|pgpass)$`,
    String.raw`\.(?:pem|crt|gpg|kdbx|mobileprovision)$`,
    String.raw`(?:^|[._-])(?:secrets?|credentials?|service[_-]?account|kubeconfig)(?:[._-]|$)`,
    String.raw`(?:^|[._])local[._]|\.local$|\.override\.`,
    String.raw`\.(?:db|db3|sqlite3?|duckdb|rdb|mdb|realm)(?:[.-](?:wal|journal))?$`,
    String.raw`\.(?:sql|dump)(?:\.gz)?$`,
    String.raw`\.(?:tfstate|tfvars)(?:\.|$)`,
  ].join('|'),
  'i',
);

export const isCacheFolder = (name: string): boolean => CACHES.has(name);
export const isOutputFolder = (name: string): boolean => OUTPUT.has(name);
export const isInCache = (path: string): boolean => path.split('/').slice(0, -1).some(isCacheFolder);

/** Of the files that git ignores, those that no tool would make again. */
export const isIrreplaceable = (path: string): boolean =>
  isEnvFile(path) || isKeyName(path) || IRREPLACEABLE.test(baseName(path)) || /(?:^|\/)\.?secrets\//.test(path);
