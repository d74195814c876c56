import { isTestPath } from '../../core/paths';
import type { FileChange } from '../../core/subjects';
import { languageOfPath } from '../../parsers/languages';
import { linesOnlyIn } from './lines';
import { largePattern } from '../../parsers/large-pattern';

const TEST_LANGUAGES: unknown[] = ['script', 'python', 'go', 'rust', 'java'];
const SAMPLE_FOLDER = /(?:^|\/)(?:_{0,2}fixtures?_{0,2}|testdata)\//;
const RUST_TESTS = /#\[(?:cfg\(test\)|(?:\w{1,30}::)?(?:test|rstest|test_case|wasm_bindgen_test)\b)/;

const SETTINGS_FILE = largePattern(
  `(?:^|/)(?:${[
    String.raw`(?:package|composer|deno|donegate|donegate-baseline|[tj]sconfig[\w.-]*|\.oxlintrc)\.json`,
    String.raw`(?:gnu)?makefile|\.?justfile|[\w-]+\.mk|taskfile\.ya?ml|\.?mise\.toml`,
    String.raw`(?:jest|vitest|vite|playwright|eslint|nyc|next)\.config\.\w+|\.(?:nycrc|c8rc|mocharc|eslintrc|coveragerc)(?:\.\w+)?`,
    String.raw`(?:pyproject|\.?ruff)\.toml|setup\.cfg|(?:tox|pytest|\.?mypy)\.ini|pom\.xml|build\.gradle(?:\.kts)?`,
    String.raw`\.github/workflows/[^/]+\.ya?ml|(?:\.gitlab-ci|\.?codecov|lefthook)\.ya?ml|\.husky/pre-\w+`,
    String.raw`(?:run[_-]?)?(?:tests?|lint|check|verify|ci)\.sh`,
  ].join('|')})$`,
  'i',
);

const IMPORT = /^(?:import|from|use|package)\b|^(?:const|let|var) .{1,200} = require\(/;
/** Without one of these, a line that is only added can switch nothing off. */
const SWITCHES_OFF =
  /skip|only|todo|fixme|fail|pending|ignore|(?:dis|en)abled|assume|runIf|\.if\b|__test__|should_panic|cfg\(|\b[xf](?:it|test|specify|describe|suite|context)\b|^return\b|^try\b|^if ?\(?(?:false|0)\b|\/\*|^(?:"""|''')$/i;
/** An assertion with no call in its arguments, or with a constant for an alternative, may be one that cannot fail. */
const MAY_BE_HOLLOW =
  /(?:assert|expect|require|\bt\.)[\w.!]{0,40}[ (]{1,2}(?:t, )?(?:true|not |!|[\d"'])|(?:\|\||or) true|[(, ](\w{1,40})(?:, | ={2,3} |\)\.\w{1,20}\()\1\b|>= 0|OrEqual\(0|expect\([^()]{0,80}\);?$/i;

export const holdsSettings = ({ path }: FileChange): boolean => SETTINGS_FILE.test(path) && !SAMPLE_FOLDER.test(path);

export function isTestFile(path: string, text: string | undefined): text is string {
  const language = languageOfPath(path);
  if (text === undefined || !TEST_LANGUAGES.includes(language) || SAMPLE_FOLDER.test(path)) return false;
  return language === 'rust' ? RUST_TESTS.test(text) : isTestPath(path);
}

export const holdsTests = ({ path, before, after, renamedFrom = path }: FileChange): boolean =>
  isTestFile(renamedFrom, before) || isTestFile(path, after);

/** False for the usual change, which only adds tests, so that no parser has to load. */
export function mayWeakenTests({ path, before = '', after = '' }: FileChange): boolean {
  if (!isTestFile(path, after)) return true;
  const testsIn = (text: string): string => (path.endsWith('.rs') ? text.slice(text.search(RUST_TESTS)) : text);
  const [was, is] = [testsIn(before), testsIn(after)];
  if (was === is) return false;
  const isOnlyAddedTo = (): boolean => {
    const lines = is.split('\n');
    let next = 0;
    return was
      .split('\n')
      .every((line) => line.trim() === '' || IMPORT.test(line) || (next = lines.indexOf(line, next) + 1) > 0);
  };
  return !isOnlyAddedTo() || linesOnlyIn(is, was).some((line) => SWITCHES_OFF.test(line) || MAY_BE_HOLLOW.test(line));
}
