import { baseName, isTestPath } from '../../core/paths';
import { quote } from '../../core/text';
import type { CommentRule } from './comment-rule';
import { codeAfter, codeBefore, proseOf, withoutQuotations } from './remarks';

const FAKE = '(?:dummy|mock(?:ed)?|fake|faking|hard-?coded|placeholder|canned|stub(?:bed)?|simulated|made-up)';
const WOULD = "(?:would|'d|should|will need)";

/** Each says that the code below only pretends. */
const ADMISSION = new RegExp(
  [
    `\\b(?:in|for|with) (?:a |an |the )?(?:real|actual|proper|full|complete|production|live|finished|shipping)(?:[- ](?:world|life|ready|grade))?\\b[^.;]{0,80}?(?:\\b|(?='))${WOULD}\\b`,
    '\\bin (?:a|the) real(?:[- ]world)? (?:app|application|system|implementation|scenario|project|service|version)\\b',
    `\\b(?:an?|the|^) ?(?:real|actual|production|proper|full) (?:\\w+ )?(?:implementation|version|app\\w*|system|code|service|\\w+(?= would \\w)) ${WOULD}\\b`,
    "\\b(?:normally|ideally|in reality|in practice|eventually),? (?:we|you|this|it|i) ?(?:would|'d)\\b",
    '(?:^|\\b(?:we|you|this|here) )would (?:normally|usually|typically|actually|really) \\w+',
    '\\bwould\\b[^.;]{0,80}\\bin (?:production|a real|the real)\\b',
    `\\bfor (?:now|the moment|the time being)\\b[^.;]{0,40}\\b(?:${FAKE}|pretend|simulate|always|assume|just return|hard-?code|static|fixed|sample)`,
    `\\b(?:${FAKE}|hard-?code|pretend|always (?:return|succeed|allow|pass|approve)\\w*|just return\\w*|assume)\\b[^.;]{0,60}\\b(?:for now|for the moment|for the time being|until (?:we|the|it|there|a|\\w+ is)\\b|for (?:the )?demo)`,
    `\\b${FAKE} (?:implementation|logic)\\b`,
    `\\breturn(?:s|ing)? (?:a |an |some |the )?${FAKE} (?:\\w+ )?(?:data|values?|results?|response|list|score|users?|token)\\b`,
    `^(?:temporary |temp |just a |this is (?:just )?a )?(?:placeholder|stub(?:bed)?(?: out)?|mock(?:ed)?|dummy|fake)(?: (?:data|response|results?|return|values?|numbers?))?(?:$|\\.|:| [-–—] |[,;] )`,
    '^(?:simulat(?:e|ed|ing)|pretend(?:ing)?|fake|mock) (?:that |to |we |the |a |an )?(?:\\w+ ){0,2}(?:api|call|request|response|payment|charge|send\\w*|sent|upload|lookup|query|database|success\\w*|succeed\\w*|work\\w*|went)\\b',
    `\\b(?:${FAKE}|sample|static|fixed|random)\\b[^.;]{0,60}\\b(?:stand(?:s|ing)?[ -]in for|instead of|in place of|rather than) (?:the |a |an )?(?:real|actual|live|calling|querying|hitting|fetching)\\b`,
    '\\b(?:this is|is) (?:just|only|merely) an? (?:placeholder|stub|mock|simulation|stand-in)\\b|^(?:temporary )?stand-in\\b|^(?:just |we )?pretend(?:ing)? (?:that|the|we|it|to)\\b',
    '\\bfor (?:(?:demo|demonstration|illustration) purposes|the (?:sake|purposes?) of (?:this|the) (?:example|demo)|this (?:example|demo))\\b|\\bfak(?:e|ing) it\\b',
    "\\b(?:doesn't|does not|not) (?:actually|really) (?:do|send|call|check|sav|wir|connect|hook|verif|validat|implement)\\w*[^.;]{0,50}\\byet\\b",
    '\\breplace (?:this |it )?with (?:a |an |the )?(?:real|actual)\\b',
  ].join('|'),
  'i',
);
/** Any two of these together are an admission too, when the very next thing is a canned result. */
const HINTS = [
  new RegExp(
    `\\b(?:${FAKE}|hard-?cod\\w+|simulat\\w+|pretend\\w*|sample|static|fixed|random|bogus|invented|fabricated|made up|assum\\w+|always|just (?:return|report|say|give|log|echo|accept)\\w*)\\b`,
    'i',
  ),
  /\b(?:for now|right now|yet|temporar\w+|eventually|for the (?:moment|time being)|in the meantime|demo|prototype|mvp|poc|for simplicity|simplified|to keep (?:it|things) simple|until (?:the|we|it|an?)\b.{0,40}\b(?:ready|available|exists?|lands?|wired|built|implemented|done|live|hooked|ships?))\b/i,
  /\b(?:would|(?:the|a) (?:real|actual|proper)|real (?:data|values?|thing|api|one)|(?:not|n't|never) (?:actually|really)|in reality)\b|n't (?:actually|really)\b/i,
];
/** Enough alone, in a function that does nothing but return a constant. */
const STRONG_HINT =
  /\b(?:(?:sample|fake|dummy|mock) (?:data|values?|numbers?|results?)|pretend\w*|bogus|invented|fabricated|made[ -]up|plausible|for now|in reality|(?:would|we'd|you'd) (?:\w+ly )?(?:be \w+ed|come from|call|query|fetch|check|validate|verify|look|read|hit|ask))\b/i;
const OPENS_FUNCTION =
  /^(?!.*\b(?:if|else|elif|for|while|case|catch|except|switch|match)\b)(?:.*\bdef .*|.*\).*\{|\{)$/;
const CUE =
  /real|actual|proper|would|['’]d\b|should|will|now\b|yet|moment|being|until|demo|illustration|example|dummy|mock|fak|stand|instead|rather|place|hard-?cod|canned|stub|simul|simpl|pretend|made-up|temporar|eventually|meantime|prototype|mvp|poc|sample|bogus|invent|fabricat|made up|plausible/i;

const LITERAL =
  '(?:-?\\d|[frb]?["\'`[{]|(?:[Tt]rue|[Ff]alse|null|nil|None|undefined)\\b|\\(\\)|vec!|new\\[\\]|%[wi][[(]|&?[\\w.[\\]]+ ?\\{|(?:Math\\.)?random\\b|\\[\\]\\w|map\\[)';
const WRAPPER = '(?:(?:new [\\w.<>]+|(?:java\\.\\w+\\.)?[A-Z][\\w.:]{0,40}|res\\.[\\w.()]{1,30}|jsonify|dict|await)[( ] ?){0,3}';
const CANNED = new RegExp(
  `^(?:return\\b ?|echo |(?:(?:const|let|var|val|final) )?[\\w$@.<>[\\]: ]{1,60} :?= |.{1,80} => )?${WRAPPER}(?:${LITERAL}|;?$)|^pass$|^return (?:mock|fake|dummy|sample|[A-Z]\\w*(?:\\.|::)[A-Z]\\w*;?$)`,
);
const IDLES =
  /^(?:await )?(?:[\w.:]{0,30}(?:sleep|delay|setTimeout|log|info|debug|print\w*|WriteLine)!?\(|new Promise|puts )/i;
const IS_DOUBLE = /mock|fake|stub|fixture|dummy|stories|seed/i;

const HELD_BY_DOUBLE = /^(?:export |public |pub )?(?:class|struct|type) \w*(?:Fake|Mock|Stub|Dummy|Null|InMemory)/;

const isDouble = (path: string): boolean =>
  isTestPath(path) || IS_DOUBLE.test(baseName(path)) || /(?:^|\/)(?:mocks?|fakes?|fixtures)\//.test(path);

const isCanned = (row: string): boolean => CANNED.test(row) && !/^[{[(]$/.test(row);

/** Where in the prose the admission stands, if the code below bears it out. */
function admissionIn(prose: string, code: string[], isInBlock: boolean, opensFunction: boolean): number | undefined {
  const plain = ADMISSION.exec(prose);
  if (plain)
    return (code.length === 0 ? isInBlock : code.some(isCanned) || code.every((row) => IDLES.test(row)))
      ? plain.index
      : undefined;
  const hints = HINTS.flatMap((hint) => hint.exec(prose)?.index ?? []);
  const result = code.find((row) => !IDLES.test(row)) ?? '';
  const isWholeBody = opensFunction && code.length <= 2;
  if (isWholeBody && hints.length > 1 && /^return (?:\w+|\w+ ===? ?['"\d].*);?$/.test(result))
    return Math.min(...hints);
  const isResult =
    /^return ./.test(result) || (code.length === 1 && !result.endsWith(';') && !/[=:]/.test(result.slice(0, 40)));
  if (!isInBlock || !isResult || !isCanned(result)) return undefined;
  return hints.length > 1 ? Math.min(...hints) : isWholeBody ? STRONG_HINT.exec(prose)?.index : undefined;
}

export const fakeImplementation: CommentRule = {
  mayOccurIn: (text) => CUE.test(text),
  find(remark, file) {
    // A long comment or a doc comment explains a design. An admission is a quick aside.
    if (remark.lines.filter((line) => line.text).length > (remark.isDoc ? 2 : 4)) return [];
    const prose = proseOf(remark);
    if (!CUE.test(prose.text) || isDouble(file.path)) return [];
    const code = remark.lead ? [remark.lead] : codeAfter(file.text, remark, 5);
    const index = admissionIn(
      withoutQuotations(prose.text),
      code,
      remark.indent > 0,
      OPENS_FUNCTION.test(codeBefore(file.text, remark)),
    );
    if (index === undefined || code.some((row) => HELD_BY_DOUBLE.test(row))) return [];
    const line = prose.lineAt(index);
    return [{ message: `The code only pretends to do the work: ${quote(line.text)}.`, span: line, key: line.text }];
  },
};
