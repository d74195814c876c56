import type { Finding } from '../../../core/gate';
import type { SourceFile } from '../../../core/subjects';
import type { Language } from '../../../parsers/languages';
import { hasGrammar } from '../../../parsers/tree-sitter';
import { isIntended } from './excuses';
import { GIVING_UP, type Hollow, saysUnimplemented } from './hollow';

// `pass` or `...` after the end of a signature or of a docstring, with only comments between.
const POSSIBLE_EMPTY_BODY =
  /(?:\)[ \t]{0,9}:|->[^\n]{1,300}:|\][ \t]{0,9}:|["'];?)(?:[ \t\r]{0,200}(?:#[^\n]{0,300})?\n){0,30}[ \t]{0,200}(?:pass\b|\.\.\.)/;

export function mayHoldStub({ path, text }: SourceFile, language: Language): boolean {
  if ((language !== 'script' && !hasGrammar(language)) || /\.(?:pyi|d\.[cm]?ts)$/.test(path)) return false;
  for (const { index } of text.matchAll(GIVING_UP[language])) if (saysUnimplemented(text, index)) return true;
  return language === 'python'
    ? POSSIBLE_EMPTY_BODY.test(text) || /["']\s{0,200}(?:TODO|FIXME)/.test(text)
    : language === 'rust' && text.includes('todo!');
}

export function stubsAmong(hollows: readonly Hollow[], file: SourceFile): Finding<'stub'>[] {
  return hollows
    .filter((hollow) => !isIntended(hollow, file))
    .map(({ kind, span, name, isBranch }) => {
      const subject = name ? `\`${name}\`` : 'This function';
      const fault =
        kind === 'empty' ? 'has no body' : isBranch ? 'has a branch that is not implemented' : 'is not implemented';
      // One `pass` reads like any other, so the name tells an old stub from a new one.
      return { rule: 'stub', message: `${subject} ${fault}.`, span, key: `${name} ${kind}` };
    });
}
