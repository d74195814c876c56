import type { Finding, Span } from '../../core/gate';
import type { SourceFile } from '../../core/subjects';
import { markdownComments } from '../../parsers/comment-lexers';
import { commentsInTree, commentsOf } from '../../parsers/comments';
import { type Language, languageOf } from '../../parsers/languages';
import { parseScript } from '../../parsers/script';
import { hasGrammar, withTree } from '../../parsers/tree-sitter';
import { delegation } from './delegation';
import { fakeImplementation } from './fake-implementation';
import { placeholder } from './placeholder';
import { type Remark, remarksIn } from './remarks';
import { possibleRemarks } from './screen';
import { mayHoldStub, stubsAmong } from './stubs';
import type { Hollow } from './stubs/hollow';
import { hollowsInScript } from './stubs/in-script';
import { hollowsInTree } from './stubs/in-tree';
import { todo } from './todo';

/** In order of precedence: a comment line gets one finding at most. */
const COMMENT_RULES = { todo, placeholder, 'fake-implementation': fakeImplementation, delegation };

type CommentRuleName = keyof typeof COMMENT_RULES;
export type LazinessRule = CommentRuleName | 'stub';

export interface ScanOptions {
  only?: readonly LazinessRule[];
  /** False parses every file. The result is the same, only slower. */
  screens?: boolean;
}

async function read(
  file: SourceFile,
  language: Language,
  wantsStubs: boolean,
): Promise<{ comments: Span[]; hollows: Hollow[] }> {
  if (hasGrammar(language)) {
    return withTree(language, file.text, (root) => ({
      comments: commentsInTree(root),
      hollows: wantsStubs ? hollowsInTree(root, file.text, language) : [],
    }));
  }
  const comments = language === 'markdown' ? markdownComments(file.text, true) : ((await commentsOf(file)) ?? []);
  return {
    comments,
    hollows: wantsStubs && language === 'script' ? hollowsInScript(await parseScript(file), file.text) : [],
  };
}

function commentFindings(file: SourceFile, remarks: Remark[], names: CommentRuleName[]): Finding<CommentRuleName>[] {
  const rules = names.map((name) => ({ name, find: COMMENT_RULES[name] }));
  const byLine = new Map<number, Finding<CommentRuleName>>();
  for (const remark of remarks) {
    for (const { name, find } of rules) {
      for (const finding of find(remark, file)) {
        const { start, end } = finding.span!;
        if (!byLine.has(end)) byLine.set(end, { ...finding, rule: name, span: { start, end } });
      }
    }
  }
  return [...byLine.values()];
}

async function lazinessInCells(notebook: SourceFile, options: ScanOptions): Promise<Finding<LazinessRule>[]> {
  const { cellsOf } = await import('../../parsers/notebook');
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
  const { only, screens = true } = options;
  const language = languageOf(file);
  if (!language) return [];
  if (language === 'notebook') return lazinessInCells(file, options);
  const wanted = (rule: LazinessRule): boolean => !only || only.includes(rule);
  const names = (Object.keys(COMMENT_RULES) as CommentRuleName[]).filter(wanted);
  const wantsStubs = wanted('stub') && !file.path.endsWith('.pyi') && (!screens || mayHoldStub(file, language));
  const isScreened = screens && !wantsStubs && (hasGrammar(language) || language === 'script');
  const possible = isScreened ? possibleRemarks(file.text, language) : undefined;
  const mayFind = (name: CommentRuleName): boolean =>
    possible!.some((remark) => COMMENT_RULES[name](remark, file).length > 0);
  if (possible && !names.some(mayFind)) return [];
  const { comments, hollows } = await read(file, language, wantsStubs);
  return [...commentFindings(file, remarksIn(file.text, comments), names), ...stubsAmong(hollows, file)];
}
