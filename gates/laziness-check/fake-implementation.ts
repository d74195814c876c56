import { baseName, isTestPath } from '../../core/paths';
import { quote } from '../../core/text';
import type { CommentRule } from './comment-rule';
import { codeAfter, proseOf, withoutQuotations } from './remarks';

const FAKE = '(?:dummy|mock(?:ed)?|fake|faking|hard-?coded|placeholder|canned|stub(?:bed)?|simulated|made-up)';
const WOULD = "(?:would|'d|should|will need)";

/** Each says that the code below only pretends. */
const ADMISSION = new RegExp(
  [
    `\\b(?:in|for|with) (?:a |an |the )?(?:real|actual|proper|full|complete|production)(?:[- ](?:world|life|ready|grade))?\\b[^.;]{0,80}?(?:\\b|(?='))${WOULD}\\b`,
    '\\bin (?:a|the) real(?:[- ]world)? (?:app|application|system|implementation|scenario|project|service|version)\\b',
    `\\b(?:an?|the|^) ?(?:real|actual|production|proper|full) (?:\\w+ )?(?:implementation|version|app\\w*|system|code|service|one|\\w+(?= would)) ${WOULD}\\b`,
    "\\b(?:normally|ideally|in reality|in practice|eventually),? (?:we|you|this|it|i) ?(?:would|'d)\\b",
    '(?:^|\\b(?:we|you|this|here) )would (?:normally|usually|typically|actually|really) \\w+',
    '\\bwould\\b[^.;]{0,80}\\bin (?:production|a real|the real)\\b',
    `\\bfor (?:now|the moment|the time being)\\b[^.;]{0,40}\\b(?:${FAKE}|pretend|simulate|always|assume|just return|hard-?code|static|fixed|sample)`,
    `\\b(?:${FAKE}|hard-?code|pretend|always (?:return|succeed|allow|pass|approve)\\w*|just return\\w*|assume)\\b[^.;]{0,60}\\b(?:for now|for the moment|for the time being|until (?:we|the|it|there|a)\\b|for (?:the )?demo)`,
    `\\b${FAKE} (?:implementation|logic)\\b`,
    `\\breturn(?:s|ing)? (?:a |an |some |the )?${FAKE} (?:\\w+ )?(?:data|values?|results?|response|list|score|users?|token)\\b`,
    `^(?:temporary |temp |just a |this is (?:just )?a )?(?:placeholder|stub(?:bed)?(?: out)?|mock(?:ed)?|dummy|fake)(?: (?:data|response|result|return|values?))?(?:$|\\.|:| [-–—] |[,;] )`,
    '^(?:simulat(?:e|ed|ing)|pretend(?:ing)?|fake|mock) (?:that |to |we |the |a |an )?(?:\\w+ ){0,2}(?:api|call|request|response|payment|charge|send\\w*|sent|upload|lookup|query|database|success\\w*|succeed\\w*|work\\w*|went)\\b',
    `\\b(?:${FAKE}|sample|static|fixed|random)\\b[^.;]{0,60}\\b(?:stand(?:s|ing)?[ -]in for|instead of|in place of|rather than) (?:the |a |an )?(?:real|actual|live|calling|querying|hitting|fetching)\\b`,
    '\\b(?:this is|is) (?:just|only|merely) an? (?:placeholder|stub|mock|simulation|stand-in)\\b|^(?:temporary )?stand-in\\b',
    '\\bfor (?:(?:demo|demonstration|illustration) purposes|the (?:sake|purposes?) of (?:this|the) (?:example|demo)|this (?:example|demo))\\b|\\bfak(?:e|ing) it\\b',
    "\\b(?:doesn't|does not|not) (?:actually|really) (?:do|send|call|check|sav|wir|connect|hook|verif|validat|implement)\\w*[^.;]{0,50}\\byet\\b",
    '\\breplace (?:this |it )?with (?:a |an |the )?(?:real|actual)\\b',
  ].join('|'),
  'i',
);
const CUE =
  /real|actual|proper|would|['’]d\b|should|will|now\b|moment|being|until|demo|illustration|example|dummy|mock|fak|stand|instead|rather|place|hard-?cod|canned|stub|simulat|pretend|made-up/i;

const LITERAL =
  '(?:-?\\d|[frb]?["\'`[{]|(?:true|false|null|nil|none|undefined)\\b|\\(\\)|vec!|%[wi][[(]|&?[\\w.[\\]]+ ?\\{|(?:Math\\.)?random\\b|\\[\\]\\w|map\\[)';
const WRAPPER = '(?:(?:new [\\w.<>]+|[A-Z][\\w.:]{0,40}|res\\.[\\w.()]{1,30}|jsonify|dict|await)[( ] ?){0,3}';
const CANNED = new RegExp(
  `^(?:return\\b ?|echo |(?:(?:const|let|var|val|final) )?[\\w$@.<>[\\]: ]{1,60} :?= |.{1,80} => )?${WRAPPER}(?:${LITERAL}|;?$)|^pass$|^return (?:mock|fake|dummy|sample|[A-Z]\\w*(?:\\.|::)[A-Z]\\w*;?$)`,
  'i',
);
const IDLES =
  /^(?:await )?(?:[\w.:]{0,30}(?:sleep|delay|setTimeout|log|info|debug|print\w*|WriteLine)!?\b|new Promise|puts )/i;
const IS_DOUBLE = /mock|fake|stub|fixture|dummy|stories|seed/i;

export const fakeImplementation: CommentRule = {
  mayOccurIn: (text) => CUE.test(text),
  find(remark, file) {
    const prose = proseOf(remark);
    // A long comment or a doc comment explains a design. An admission is a quick aside.
    const isAside = remark.lines.filter((line) => line.text).length <= (remark.isDoc ? 2 : 4);
    const admission = isAside && CUE.test(prose.text) ? ADMISSION.exec(withoutQuotations(prose.text)) : null;
    if (
      !admission ||
      isTestPath(file.path) ||
      IS_DOUBLE.test(baseName(file.path)) ||
      /(?:^|\/)(?:mocks?|fakes?|fixtures)\//.test(file.path)
    )
      return [];
    const code = remark.lead ? [remark.lead] : codeAfter(file.text, remark, 5);
    const isCanned =
      code.length === 0
        ? remark.indent > 0
        : code.some((row) => CANNED.test(row) && !/^[{[(]$/.test(row)) || code.every((row) => IDLES.test(row));
    if (
      !isCanned ||
      code.some((row) =>
        /^(?:export |public |pub )?(?:class|struct|type) \w*(?:Fake|Mock|Stub|Dummy|Null|InMemory)/.test(row),
      )
    )
      return [];
    const line = prose.lineAt(admission.index);
    return [{ message: `The code only pretends to do the work: ${quote(line.text)}.`, span: line, key: line.text }];
  },
};
