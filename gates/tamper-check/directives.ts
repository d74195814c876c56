// The comments and attributes that silence a tool, and whether one accounts for itself.
import { oneOf, screened } from '../../parsers/phrases';

export const SILENCED = { types: 'the type checker', lint: 'the linter', donegate: 'donegate' };
export type Tool = keyof typeof SILENCED;

interface Directive {
  tool: Tool;
  pattern: string;
  /** What names its rules, straight after it. Absent where the syntax has no place for a rule. */
  rules?: RegExp;
  /** It stands in the code, and not in a comment. */
  isAttribute?: boolean;
}

const SPACED_LIST = /^[ \t]+(?!all\b)[@\w][\w@/.-]*(?:, ?[@\w][\w@/.-]*)*/;
const BRACKETED = /^ ?[[(][^\])]+[\])]/;
const CODES = /^(?::? ?| )[A-Z]{1,6}\d+(?:[, ]{1,2}[A-Z]{1,6}\d+)*/;
const AFTER_A_SIGN = /^ ?[=:] ?(?!all\b)[\w.-]+(?:, ?[\w.-]+)*/;
const NO_RULE_WILL_DO = /(?!)/;

const DIRECTIVES: Directive[] = [
  { tool: 'types', pattern: '@ts-(?:ignore|expect-error)' },
  { tool: 'types', pattern: '@ts-nocheck|mypy: ?ignore-errors', rules: NO_RULE_WILL_DO },
  { tool: 'types', pattern: '(?:type|pyright|ty): ?ignore|pyre-(?:ignore|fixme)', rules: BRACKETED },
  { tool: 'types', pattern: '@phpstan-ignore-(?:next-)?line' },
  { tool: 'types', pattern: '@phpstan-ignore|@psalm-suppress', rules: SPACED_LIST },
  { tool: 'lint', pattern: '(?:es|ox|style)lint-disable(?:-next-line|-line)?', rules: SPACED_LIST },
  { tool: 'lint', pattern: '(?:biome|deno-lint)-ignore|lint:ignore', rules: SPACED_LIST },
  {
    tool: 'lint',
    pattern: 'rubocop: ?(?:disable|todo)|swiftlint:disable(?::\\w{4,8})?|phpcs:(?:ignore|disable)',
    rules: SPACED_LIST,
  },
  { tool: 'lint', pattern: '(?:(?:ruff|flake8): ?)?(?:noqa|NOQA)|nosec', rules: CODES },
  { tool: 'lint', pattern: 'pylint: ?disable(?:-next)?|shellcheck disable|nolint|nosemgrep', rules: AFTER_A_SIGN },
  { tool: 'lint', pattern: 'NOLINT(?:NEXTLINE|BEGIN)?', rules: BRACKETED },
  { tool: 'lint', pattern: 'NOSONAR|NOPMD' },
  { tool: 'donegate', pattern: String.raw`donegate-ignore [\w-]{1,40}/[\w-]{1,40}` },
  {
    tool: 'lint',
    pattern: String.raw`#!?\[(?:allow|expect)\(`,
    rules: /^\s*(?!warnings\b|clippy::all\b)[\w:]+(?:,\s*(?!reason\b)[\w:]+)*/,
    isAttribute: true,
  },
  {
    tool: 'lint',
    pattern: String.raw`@Suppress(?:Warnings)?\(`,
    rules: /^[\s{]*(?:value ?= ?\{?)?"(?!all")[^)]*\)/,
    isAttribute: true,
  },
  { tool: 'lint', pattern: '#pragma warning disable', rules: CODES, isAttribute: true },
];

const ANY_DIRECTIVE = screened({
  id: 'suppression',
  pattern: oneOf(DIRECTIVES.map(({ pattern }) => String.raw`(${pattern})(?:(?<=\()|(?![\w-]))`)),
});

export interface FoundDirective extends Directive {
  text: string;
  start: number;
}

export const directivesIn = (text: string): FoundDirective[] =>
  ANY_DIRECTIVE.matchAll(text).map((match) => ({
    ...DIRECTIVES[match.findLastIndex((group) => group !== undefined) - 1]!,
    text: match[0],
    start: match.index,
  }));

const LONGEST_DIRECTIVE = 500;
const OWN_LINE_COMMENT = /^\s*(?:\/\/(?![/!])|\{?\/\*(?!\*)|#(?![![]|pragma|if|region)|--|<!--)(.*)/;

/** The rules that a directive names, and what follows them. Undefined when it could name one and does not. */
function partsOf(
  { rules, text: directive, start }: FoundDirective,
  text: string,
): { named: string; rest: string } | undefined {
  const after = text.slice(start + directive.length, start + LONGEST_DIRECTIVE);
  const named = rules ? rules.exec(after)?.[0] : '';
  return named === undefined ? undefined : { named, rest: after.slice(named.length) };
}

export const rulesNamedBy = (found: FoundDirective, text: string): string | undefined =>
  partsOf(found, text)?.named.trim();

/** Words, once any other directive is taken out. */
function isProse(comment: string): boolean {
  const [other] = directivesIn(comment);
  const words = comment.slice(0, other?.start).replace(/\b(?:TODO|FIXME|TS\d+|pragma: no cover|fmt: \w+)\b/g, '');
  return /\p{L}{4}|\p{L}{2}\W{1,4}\p{L}{2}/u.test(words);
}

/** It names its rule, and gives a reason on its own line or in a comment above that `earlierText` lacks. */
export function isExplained(found: FoundDirective, text: string, earlierText: string): boolean {
  const rest = partsOf(found, text)?.rest;
  if (rest === undefined) return false;
  if (/^,\s*reason ?= ?"[^"]/.test(rest)) return true;
  const tail = rest.split('\n', 1)[0]!;
  // Code may follow an attribute or a closed comment.
  const beside = found.isAttribute ? (/\/[/*](.*)/.exec(tail)?.[1] ?? '') : tail.replace(/(?:\*\/|-->).*/, '');
  const lines = text.slice(Math.max(0, found.start - LONGEST_DIRECTIVE), found.start).split('\n');
  const lead = /(?:^|\s)(?:\/\/|#) (.*)(?:\/\/|#)\s*$/.exec(lines.pop()!)?.[1] ?? '';
  // Other attributes and directives may stand between a reason and what it explains.
  const above =
    lines.findLast((line) => !/^\s*(?:#\[|@\w|\/\/\s*$)/.test(line) && directivesIn(line).length === 0) ?? '';
  const comment = earlierText.includes(above.trim()) ? '' : (OWN_LINE_COMMENT.exec(above)?.[1] ?? '');
  return [beside, lead, comment].some(isProse);
}
