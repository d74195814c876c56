import type { Finding, Span } from '../../../core/gate';
import type { SourceFile } from '../../../core/subjects';
import { markdownComments } from '../../../parsers/comment-lexers';
import { commentsInTree, commentsOf } from '../../../parsers/comments';
import { isRealDocstring, possibleDocstrings } from '../../../parsers/docstrings';
import { type Language, languageOf } from '../../../parsers/languages';
import { screensAreOn } from '../../../parsers/phrases';
import { parseScript } from '../../../parsers/script';
import { hasGrammar, withTree } from '../../../parsers/tree-sitter';
import { delegation } from './delegation';
import { fakeImplementation } from './fakes';
import { placeholder } from './placeholder';
import { type CommentBlock, commentBlockOf, commentBlocksIn } from './comment-blocks';
import { possibleComments } from './possible-comments';
import { mayHoldStub, stubsAmong } from './stubs';
import type { PossibleStub } from './stubs/possible-stub';
import { possibleStubsInScript } from './stubs/in-script';
import { possibleStubsInTree } from './stubs/in-tree';
import { todo } from './todo';

/** In order of precedence: a comment line gets one finding at most. */
const COMMENT_RULES = { todo, placeholder, 'fake-implementation': fakeImplementation, delegation };

type CommentRuleName = keyof typeof COMMENT_RULES;
export type LazinessRule = CommentRuleName | 'stub';

export interface ScanOptions {
  only?: readonly LazinessRule[];
}

interface Parsed {
  comments: Span[];
  stubs: PossibleStub[];
  inDocstrings: Finding<CommentRuleName>[];
}

/** Docstrings are read for fakes only. Their other words speak to the code's users. */
function possibleFakesInDocstrings(file: SourceFile): { docstring: Span; findings: Finding<CommentRuleName>[] }[] {
  return possibleDocstrings(file.text)
    .map((docstring) => ({
      docstring,
      findings: commentFindings(file, [commentBlockOf(file.text, [docstring])], ['fake-implementation']),
    }))
    .filter(({ findings }) => findings.length > 0);
}

async function parse(
  file: SourceFile,
  language: Language,
  wantsStubs: boolean,
  docstrings: ReturnType<typeof possibleFakesInDocstrings>,
): Promise<Parsed> {
  if (hasGrammar(language)) {
    return withTree(language, file.text, (root) => ({
      comments: commentsInTree(root),
      stubs: wantsStubs ? possibleStubsInTree(root, file.text, language) : [],
      inDocstrings: docstrings.flatMap(({ docstring, findings }) => (isRealDocstring(root, docstring) ? findings : [])),
    }));
  }
  const comments = language === 'markdown' ? markdownComments(file.text, true) : ((await commentsOf(file)) ?? []);
  const stubs = wantsStubs && language === 'script' ? possibleStubsInScript(await parseScript(file), file.text) : [];
  return { comments, stubs, inDocstrings: [] };
}

function commentFindings(
  file: SourceFile,
  comments: CommentBlock[],
  names: CommentRuleName[],
): Finding<CommentRuleName>[] {
  const rules = names.map((name) => ({ name, find: COMMENT_RULES[name] }));
  const byLine = new Map<number, Finding<CommentRuleName>>();
  for (const comment of comments) {
    for (const { name, find } of rules) {
      for (const finding of find(comment, file)) {
        const { start, end } = finding.span!;
        if (!byLine.has(end)) byLine.set(end, { ...finding, rule: name, span: { start, end } });
      }
    }
  }
  return [...byLine.values()];
}

async function lazinessInCells(notebook: SourceFile, options: ScanOptions): Promise<Finding<LazinessRule>[]> {
  const { cellsOf } = await import('../../../parsers/notebook');
  const only = (options.only ?? (Object.keys(COMMENT_RULES) as LazinessRule[])).filter((rule) => rule !== 'stub');
  const perCell = cellsOf(notebook.text).map(async (cell) =>
    (await lazinessIn(cell, { ...options, only })).map((finding) => ({
      ...finding,
      span: { start: cell.offsetOf(finding.span!.start), end: cell.offsetOf(finding.span!.end) },
    })),
  );
  return (await Promise.all(perCell)).flat();
}

/** Placeholders, stubs and the like in one file, old and new alike. */
export async function lazinessIn(file: SourceFile, options: ScanOptions = {}): Promise<Finding<LazinessRule>[]> {
  const { only } = options;
  const screens = screensAreOn();
  const language = languageOf(file);
  if (!language) return [];
  if (language === 'notebook') return lazinessInCells(file, options);
  const wanted = (rule: LazinessRule): boolean => !only || only.includes(rule);
  const names = (Object.keys(COMMENT_RULES) as CommentRuleName[]).filter(wanted);
  const wantsStubs = wanted('stub') && !file.path.endsWith('.pyi') && (!screens || mayHoldStub(file, language));
  const docstrings = language === 'python' && wanted('fake-implementation') ? possibleFakesInDocstrings(file) : [];
  const isScreened =
    screens && !wantsStubs && docstrings.length === 0 && (hasGrammar(language) || language === 'script');
  const possible = isScreened ? possibleComments(file.text, language) : undefined;
  const mayFind = (name: CommentRuleName): boolean =>
    possible!.some((comment) => COMMENT_RULES[name](comment, file).length > 0);
  if (possible && !names.some(mayFind)) return [];
  const { comments, stubs, inDocstrings } = await parse(file, language, wantsStubs, docstrings);
  return [
    ...commentFindings(file, commentBlocksIn(file.text, comments), names),
    ...inDocstrings,
    ...stubsAmong(stubs, file),
  ];
}
