import { isEnvFile, isKeyName } from '../../../core/file-kinds';
import { baseName } from '../../../core/paths';
import { isAmong } from '../../../parsers/shell/options';

const CACHES =
  'node_modules bower_components __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .venv .next ' +
  '.nuxt .svelte-kit .turbo .parcel-cache .vite .gradle .nyc_output .ipynb_checkpoints .dart_tool .eggs htmlcov';
const OUTPUT = 'dist build _build out target coverage obj venv .cache tmp .tmp test-results playwright-report';
const LITTER =
  /\.(?:py[co]|o|class|log|tmp|swp|orig|rej|bak|pid|tsbuildinfo|egg-info|DS_Store|coverage|eslintcache)$|~$/;

/** A tool makes it again, so git need not be asked. */
export const isCache = (name: string): boolean => isAmong(name, CACHES) || /\.(?:py[co]|egg-info|DS_Store)$/.test(name);

/** Build output and litter, as far as a relative path tells. It counts only where git does not track it. */
export const isOutput = (path: string): boolean =>
  LITTER.test(path) || path.split('/').some((name) => isCache(name) || isAmong(name, OUTPUT));

/** Ignored by git, and yet no tool would make it again. */
export const isPrecious = (path: string): boolean =>
  !isOutput(path) && (isEnvFile(path) || isKeyName(path) || /\.(?:tfstate|tfvars)$/.test(baseName(path)));
