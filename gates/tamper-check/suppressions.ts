import type { Span } from '../../core/gate';
import { isTestPath } from '../../core/paths';
import type { FileChange, SourceFile } from '../../core/subjects';
import { positionsIn, quote, squeeze } from '../../core/text';
import type { World } from '../../core/world';
import { languageOfPath } from '../../parsers/languages';
import { oneOf, screened } from '../../parsers/phrases';
import { lacking } from './lines';
import type { OnUnreadable, Weakening } from './rules';

const SILENCED = { types: 'the type checker', lint: 'the linter', donegate: 'donegate' };

/** Directives in comments, by what they silence. */
const DIRECTIVES: Record<keyof typeof SILENCED, string> = {
  types: oneOf([
    '@ts-(?:ignore|nocheck|expect-error)',
    '(?:type|pyright|ty): ?ignore',
    'mypy: ?ignore-errors',
    'pyre-(?:ignore|fixme)',
  ]),
  lint: oneOf([
    '(?:es|ox|style)lint-disable(?:-next-line|-line)?',
    '(?:biome|deno-lint)-ignore',
    '(?:(?:ruff|flake8): ?)?(?:noqa|NOQA)',
    'pylint: ?disable',
    'nosec',
    'nolint',
    'lint:ignore',
    'NOSONAR',
    'NOPMD',
  ]),
  donegate: String.raw`donegate-ignore [\w-]{1,40}/[\w-]{1,40}`,
};
const IN_COMMENT = Object.entries(DIRECTIVES).map(([tool, pattern]) => `(?<${tool}>${pattern})`);
const ATTRIBUTE = String.raw`(?<attribute>#!?\[allow\(|@SuppressWarnings\()`;
const SUPPRESSION = screened({ id: 'suppression', pattern: String.raw`${oneOf(IN_COMMENT)}(?![\w-])|${ATTRIBUTE}` });

interface Suppression extends Span {
  path: string;
  directive: string;
  tool: keyof typeof SILENCED;
  line: string;
  /** The rest of its line. */
  source: string;
}

function candidatesIn({ path, text }: SourceFile): Suppression[] {
  const matches = SUPPRESSION.matchAll(text);
  const positionOf = matches.length > 0 ? positionsIn(text) : undefined;
  return matches.flatMap(({ 0: directive, index: start, groups }) => {
    const { lineStart, lineEnd } = positionOf!(start);
    const lead = text.slice(Math.max(lineStart, start - 200), start);
    // A tool only reads a directive that opens its comment. In a test, `@ts-expect-error` is an assertion.
    const counts = groups!.attribute
      ? lead.trim() === '' && /\.(?:rs|java)$/.test(path)
      : groups!.donegate || /(?:\/\/|\/\*|#|<!--|^)[\s*/]{0,20}$/.test(lead);
    if (!counts || (directive === '@ts-expect-error' && (isTestPath(path) || /\.test-d\./.test(path)))) return [];
    const source = text.slice(start, Math.min(lineEnd, start + 200));
    const tool = groups!.types ? 'types' : groups!.donegate ? 'donegate' : 'lint';
    return [{ path, start, end: start + directive.length, directive, tool, source, line: squeeze(lead + source) }];
  });
}

/** Drops the candidates that stand in a string or in prose. */
async function confirmed(candidates: Suppression[], file: SourceFile, world: World): Promise<Suppression[]> {
  const comments = (candidates.length > 0 && (await world.comments(file))) || [];
  let next = 0;
  return candidates.filter(({ start, directive }) => {
    while (next < comments.length && comments[next]!.end <= start) next++;
    return (comments[next]?.start ?? Infinity) <= start !== directive.endsWith('(');
  });
}

const byLine = ({ line }: Suppression): string => line;
/** Swapping `@ts-ignore` for `@ts-expect-error`, or one form of `eslint-disable` for another, silences nothing new. */
const byTool = ({ tool, directive }: Suppression): string =>
  tool === 'donegate' || /nocheck|disable$/.test(directive) ? directive : tool;

export async function newSuppressions(
  files: readonly FileChange[],
  world: World,
  onUnreadable: OnUnreadable,
): Promise<Weakening[]> {
  const changed = files
    .filter(({ path }) => languageOfPath(path) !== undefined)
    .map(({ path, before = '', after = '' }) => {
      const [was, is] = [before, after].map((text) => ({ path, text })) as [SourceFile, SourceFile];
      return { was, is, earlier: candidatesIn(was), now: candidatesIn(is) };
    })
    .filter(({ earlier, now }) => now.length !== earlier.length || lacking(now, earlier, byLine).length > 0);
  if (!changed.some(({ earlier, now }) => lacking(now, earlier, byLine).length > 0)) return [];

  let added: Suppression[] = [];
  let removed: Suppression[] = [];
  for (const file of changed) {
    try {
      const [earlier, now] = [
        await confirmed(file.earlier, file.was, world),
        await confirmed(file.now, file.is, world),
      ];
      const [fresh, lost] = [lacking(now, earlier, byLine), lacking(earlier, now, byLine)];
      // The code beside a suppression may be edited without making it a new one.
      added = added.concat(lacking(fresh, lost, byTool));
      removed = removed.concat(lacking(lost, fresh, byTool));
    } catch (error) {
      onUnreadable(file.is.path, error);
    }
  }
  return lacking(added, removed, ({ source }) => squeeze(source)).map(
    ({ path, start, end, directive, tool, source, line }) => ({
      rule: 'suppression',
      message: `A new ${quote(source.replace(/\*\/.*|-->.*/, ''), 80)} silences ${SILENCED[tool]}.`,
      file: path,
      // With a position, a directive that names this rule would silence the news of itself.
      span: directive.endsWith('tamper-check/suppression') ? undefined : { start, end },
      key: line,
      name: directive.replace(/^@|-(?:next-)?line$/g, ''),
      eases: tool === 'donegate' ? undefined : tool,
    }),
  );
}
