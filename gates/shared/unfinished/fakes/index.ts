import { baseName, isTestPath } from '../../../../core/paths';
import { quote } from '../../../../core/text';
import { oneOf } from '../../../../parsers/phrases';
import { type Admission, admissionIn } from './hints';
import {
  type CommentRule,
  codeAfter,
  codeBefore,
  proseOf,
  type CommentBlock,
  withoutQuotations,
} from '../comment-blocks';

const OPENS_FUNCTION =
  /^(?!.*\b(?:if|else|elif|for|while|case|catch|except|switch|match)\b)(?:.*\bdef .*|.*\).*\{|\{)$/;

const LITERAL = oneOf([
  /-?\d|[frb]?["'`[{]|\(\)/,
  /(?:[Tt]rue|[Ff]alse|null|nil|None|undefined)\b/,
  /vec!|new\[\]|%[wi][[(]|&?[\w.[\]]+ ?\{|\[\]\w|map\[/,
  /(?:Math\.)?random\b/,
]);
const WRAPPER =
  '(?:(?:new [\\w.<>]+|(?:java\\.\\w+\\.)?[A-Z][\\w.:]{0,40}|res\\.[\\w.()]{1,30}|jsonify|dict|await)[( ] ?){0,3}';
const TARGET = oneOf([/return\b ?|echo /, /(?:(?:const|let|var|val|final) )?[\w$@.<>[\]: ]{1,60} :?= /, /.{1,80} => /]);
const CANNED = new RegExp(
  oneOf([
    `^${TARGET}?${WRAPPER}(?:${LITERAL}|;?$)`,
    /^pass$/,
    /^return (?:mock|fake|dummy|sample|[A-Z]\w*(?:\.|::)[A-Z]\w*;?$)/,
  ]),
);
const IDLES =
  /^(?:await )?(?:[\w.:]{0,30}(?:sleep|delay|setTimeout|log|info|debug|print\w*|WriteLine)!?\(|new Promise|puts )/i;
const IS_DOUBLE = /mock|fake|stub|fixture|dummy|stories|seed/i;

const HELD_BY_DOUBLE = /^(?:export |public |pub )?(?:class|struct|type) \w*(?:Fake|Mock|Stub|Dummy|Null|InMemory)/;

const isDouble = (path: string): boolean =>
  isTestPath(path) || IS_DOUBLE.test(baseName(path)) || /(?:^|\/)(?:mocks?|fakes?|fixtures)\//.test(path);

const isCanned = (row: string): boolean => CANNED.test(row) && !/^[{[(]$/.test(row);

/** The weaker the admission, the more plainly the code must be canned. */
function bearsOut({ strength }: Admission, comment: CommentBlock, source: string): boolean {
  const code = comment.lead ? [comment.lead] : codeAfter(source, comment, 5);
  const isInBlock = comment.indent > 0;
  if (code.some((row) => HELD_BY_DOUBLE.test(row))) return false;
  if (strength === 'plain')
    return code.length === 0 ? isInBlock : code.some(isCanned) || code.every((row) => IDLES.test(row));
  const result = code.find((row) => !IDLES.test(row)) ?? '';
  const isWholeBody = code.length <= 2 && OPENS_FUNCTION.test(codeBefore(source, comment));
  if (strength === 'hinted' && isWholeBody && /^return (?:\w+|\w+ ===? ?['"\d].*);?$/.test(result)) return true;
  const isResult =
    /^return ./.test(result) || (code.length === 1 && !result.endsWith(';') && !/[=:]/.test(result.slice(0, 40)));
  return isInBlock && isResult && (strength === 'hinted' || isWholeBody) && isCanned(result);
}

export const fakeImplementation: CommentRule = (comment, file) => {
  // A long comment or a doc comment explains a design. An admission is a quick aside.
  if (comment.isLong || comment.lines.filter((line) => line.text).length > (comment.isDoc ? 2 : 4)) return [];
  const prose = proseOf(comment);
  const admission = admissionIn(withoutQuotations(prose.text).toLowerCase());
  if (!admission || isDouble(file.path) || !bearsOut(admission, comment, file.text)) return [];
  const line = prose.lineAt(admission.index);
  return [{ message: `The code only pretends to do the work: ${quote(line.text)}.`, span: line, key: line.text }];
};
