// What the tests of a `find` expression pick.
import type { Selection } from './effects';
import { isAmong } from './options';

export interface FindTest {
  flag: string;
  value: string;
  isNegated: boolean;
}

const NAME_TESTS = '-name -iname -path -ipath -wholename -iwholename';
const UNITS: Record<string, number> = { c: 1, w: 2, b: 512, k: 1024, M: 1024 ** 2, G: 1024 ** 3 };

/** The globs that a plain expression such as `.*\.\(orig\|rej\)` stands for. */
function globsOfRegex(regex: string): string[] | undefined {
  const bare = regex.replace(/^\^|\$$/g, '').replace(/\\([()|])/g, '$1');
  const [, head = '', choices = bare, tail = ''] = /^([^()|]*)\(([^()]*)\)([^()|]*)$/.exec(bare) ?? [];
  const globs = choices.split('|').map((choice) => (head + choice + tail).replace(/\\?\.[*+]?/g, globOfDot));
  const hasRepeat = /(?<!\.)[*+]|[?{]/.test(bare);
  return hasRepeat || globs.some((glob) => /[\\()]/.test(glob)) ? undefined : globs;
}

function globOfDot(dot: string): string {
  if (dot.startsWith('\\')) return '.';
  return dot === '.' ? '?' : '*';
}

function globsOf({ flag, value }: FindTest): string[] | undefined {
  if (isAmong(flag, NAME_TESTS)) return [value];
  return isAmong(flag, '-regex -iregex') ? globsOfRegex(value) : undefined;
}

export const namesIn = (tests: FindTest[]): string[] =>
  tests.flatMap((test) => (test.isNegated ? [] : (globsOf(test) ?? [])));

function addSize(size: string, selection: Selection): void {
  const [, sign, count, unit] = /^([+-]?)(\d+)([cwbkMG]?)$/.exec(size) ?? [];
  if (sign === '+') selection.largerThan = Number(count) * UNITS[unit || 'b']!;
  if (sign === '-' ? count === '1' : sign === '' && count === '0') selection.holdsNoData = true;
}

/** `tests` all hold. With `-delete`, a folder goes only when it is empty. */
export function selectionOf(tests: FindTest[], action: string, maxDepth: number | undefined): Selection {
  const selection: Selection = { names: [], except: [], narrowed: false, maxDepth };
  const named: string[][] = [];
  for (const test of tests) {
    const { flag, value, isNegated } = test;
    const globs = globsOf(test);
    if (globs && flag.startsWith('-i')) selection.ignoresCase = true;
    if (globs && isNegated) selection.except.push(...globs);
    else if (globs) named[/^-i?name$/.test(flag) ? 'unshift' : 'push'](globs);
    else if (isAmong(flag, '-type -xtype')) {
      selection.narrowed ||= maxDepth !== undefined && value === (isNegated ? 'd' : 'f');
      selection.holdsNoData ||= !isNegated && (/^[lsp]$/.test(value) || (value === 'd' && action === '-delete'));
    } else if (flag === '-empty') selection.holdsNoData ||= !isNegated;
    else selection.narrowed = true;
    if (flag === '-size' && !isNegated) addSize(value, selection);
  }
  const [names = [], ...alsoNamed] = named;
  return { ...selection, names, alsoNamed, narrowed: selection.narrowed || alsoNamed.length > 0 };
}
