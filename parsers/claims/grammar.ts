import { anyOf } from './stance';
import { MARK, type Topic } from './subjects';

/** `tried`: the work was tested in some way, not necessarily by the test suite. */
export type ClaimKind = Topic | 'tried' | 'commit' | 'push';

/** One way to build a claim. */
export interface Form {
  pattern: RegExp;
  /** What it is about, where it mentions no check. */
  kind?: ClaimKind;
  /** It says that the check ran, not how it went. */
  onlyRan?: boolean;
}

const form = (source: string, more?: Omit<Form, 'pattern'>): Form => ({
  pattern: new RegExp(`(?<![\\w'-])(?:${source})(?![\\w'-])`, 'g'),
  ...more,
});

const WORD = "[\\w‹›/.'+#-]{1,40}";
const NUMBER = anyOf('\\d[\\d,]{0,8}(?:_?/_?\\d[\\d,]{0,8}|_(?:out_)?of_\\d[\\d,]{0,8})?');
/** Words that may stand before a noun. No verb that we know, and nothing that starts a clause. */
const MODIFIER = `(?!${anyOf("and or but except besides into out that which is are was were no not to in on for with of i we it \\w+n't fail\\w* pass\\w* ran run fixed added updated wrote")} )${WORD} `;
const NOUN = `(?:${MODIFIER}){0,4}${MARK}`;
const ASIDE = '(?: \\([^()]{1,80}\\))?';
const LIST = `${MARK}(?:${ASIDE}(?:,? (?:and|&|plus|as well as) |, | ?[/+] ?| )(?:(?:${NOUN}|fmt|format\\w{0,4}|‹›))){0,5}`;
const POSTMODIFIER = `(?: ${anyOf('in for on under across of from covering around against i_(?:added|wrote|ran|touched) that_(?:i_added|cover|failed|(?:were|was)_(?:failing|red|broken))')}(?: (?!(?:and|not|never|should|will|would|to|may|might|can|could|must|that|which|\\w+n't) )(?:${WORD}|${MARK})){0,5}?(?<! (?:the|a|an|for|of|in|on|both)))?${ASIDE}(?:, including [^,]{1,60},)?`;
const ADVERB = anyOf(
  'now anymore before_and_after still all both also again already fully completely totally entirely finally each just consistently reliably indeed actually perfectly 100% then successfully too',
);
const LINK = `(?:(?:'s|'re| ${anyOf(`${ADVERB} is are was were has have been do does did remains? stays? stayed continues?(?:_to)? (?:un(?:affected|changed|touched)|intact)_and keeps? (?:comes?|came)_(?:back|out|up) back_to back went goes turned looks? runs? ran re-?ran finish(?:es|ed) complete[sd]? exit(?:s|ed) reports? shows? confirmed verified`)})){0,4}`;
const PASSES = anyOf('pass(?:es|ed|ing)? succeed(?:s|ed|ing)? green successful(?:ly)?');
const TROUBLE = anyOf(
  'errors? warnings? issues? problems? failures? violations? complaints? findings? offen[sc]es? diagnostics regressions? hitch',
);
const NO = anyOf('no zero 0 without(?:_any|_a_single|_a)? not_a_single free_of no_longer_any');
const NO_TROUBLE = `(?:with )?${NO} (?:(?:new|more|remaining|further|other|${MARK}) )?${TROUBLE}`;
const IS_WELL = anyOf(
  `${PASSES} clean(?:ly)? happy ok okay fine clear satisfied quiet silent error-free warning-free (?:checks?|checked)_out (?:goes|go|went|sails?|sailed|gets?|got)_through (?:with_)?(?:exit_)?(?:code_|status_)?0(?!_\\w) success`,
);
/** What may follow "pass" when it does not mean handing something over. */
const ENDS = `(?= ?$| ?[,:;()|✓—–!?]| - | \\d| ${anyOf(`${ADVERB} and with without on in(?!_(?:an?|one|two|three|their|its)_|_the_(?!ci|container)) after locally here as for across under cleanly fine at since so because including against when once both every this end_to_end from using via per plus like first thanks following by unchanged unmodified untouched as-is either \\w{3,14}ly(?!_\\w+ed_)`)}(?![\\w-]))`;
const I = `(?:i|we)(?:'ve| have)?(?: ${anyOf('also just then now already \\w{3,14}ly went_ahead_and have')}){0,2}`;
/** Where a verb in the past has the writer as its subject. */
const I_DID = `(?:${I} |(?<=^(?:[^a-z]{0,4}|(?:done|all|also|and|then|just|so|now|successfully|manually|fully|thoroughly)\\W{1,3}|[a-z ]{1,20}(?::| [—–-]) ))|(?<=(?:^|\\bi |\\bi've |\\bi have |[—–:] )(?:also |then |just )?(?:\\w{2,15}ed|done|made|wrote|rewrote|ran|built|rebuilt|split|put|kept|took)\\b[^;]{0,160}(?:,| and| then|, and then) ))`;
const HAS_BEEN = `(?:(?:'s| is| are| was| were| has| have| been| got| now| all| also| both| already| safely| successfully| \\w{3,12}ed(?:,| and|, and))){0,6}`;
const WORK = anyOf(
  'changes? fix(?:es)? work everything it this that they all both branch commits? edits? updates? patch code files? refactor(?:ing)? feature tag migration implementation',
);
const OWN_WORK = `(?:(?:the|your|my|all|both|these|those|this|our) (?:(?!lock|\\.|generated|vendored|same)${MODIFIER}|${MARK} ){0,3}|(?<=^\\W{0,3}|[,—–:] |and ))(?:${WORK}|${MARK})(?: ‹›)?`;
const REF = `(?:(?:the|your|a|its|our|my) )?(?:${WORD} ){0,2}?${anyOf('‹› origin\\S{0,60} main master develop trunk remote upstream github gitlab branch pr pull_request repo(?:sitory)? fork git [\\w-]{1,30}/[\\w./-]{1,60}')}(?![\\w-])`;
const GIT_END = `(?= ?$| ?[,:;()|✓—–]| - | (?:and|as|up$|locally|successfully|now|already|too|so|for you|everything|with (?:the |a )?(?:message|«»|‹›)|‹›|[\\da-f]{7,40})(?![\\w-])| (?:up )?(?:to|on|in|onto) (?:commit|[\\da-f]{7}|${REF}))`;
const GIT_OBJECT = `(?: (?:(?:${MODIFIER}|${MARK} ){0,4}(?:${WORK}|them|${MARK})))?`;
const WORKS = anyOf('works? worked working behaves? renders? runs loads? functions');

const BUILT = `(?:^\\W{0,3}|${anyOf('it everything project code codebase crate app package this module workspace branch library binary solution image site still now all and')} )`;
const SMOOTHLY = anyOf(
  'clean(?:ly)? fine successfully ok(?:ay)? without_(?:any_)?(?:errors?|warnings?|issues?|problems?) with_(?:no|zero)',
);
const BUILD_ENDS = `(?= ?$| ?[:;()✓—–]|(?:,| and|, and) (?:${MARK}|${anyOf('all the it its i pass\\w* runs lints works every \\d+')}\\b)| ${anyOf('again now locally under correctly after on_(?:linux|macos|windows|stable|node)')}\\b)`;

const git = (kind: ClaimKind, verb: string, object: string): Form[] => [
  form(`${I_DID}${verb}(?:${GIT_OBJECT}${GIT_END}|${object})`, { kind }),
  form(`${OWN_WORK}${HAS_BEEN} ${verb}${GIT_END}`, { kind }),
  // "FAQ updated and committed"
  form(`(?<=^(?:${MODIFIER}){1,4}(?:\\w{3,12}ed|done),? (?:\\w{3,12}ed,? )?(?:and )?)${verb}${GIT_END}`, { kind }),
];

export const FORMS: Form[] = [
  // "The unit tests and lint still pass", "ruff reports no issues", "the build works"
  form(
    `${LIST}${POSTMODIFIER}${LINK} (?:${IS_WELL}${ENDS}|(?:(?:finds?|found|reported|showed|returns?|returned|gives?|gave|raises?|produces?|produced|flags?|flagged) )?(?:${NO_TROUBLE}|nothing${ENDS})|✓|(?:no longer|does not|doesn't) (?:fails?|failing|broken|complains?|errors?|reports)${ENDS}|(?:has )?nothing to (?:say|report|complain about)|accepts (?:it|the \\w+)${ENDS}|in a (?:passing|green) state)`,
  ),
  form(`${MARK}${LINK} (?:work(?:s|ed|ing)?|good|completes|completed)${ENDS}`),
  // "Tests: 48 passed", "| Lint | ✓ |", "pytest (12 passed)"
  form(
    `${LIST}${ASIDE}(?: ?(?:[:|(—–→=]|->|- ) ?(?:(?:‹›|${MARK}|\\d+) \\| )?){1,2}(?:✓|(?:all )?(?:${NUMBER} (?:${MARK} )?)?(?:all )?${IS_WELL}${ENDS}|${NO_TROUBLE}|(?<all>\\d+)/\\k<all>)`,
  ),
  form(`(?<=^✓ )(?:${MODIFIER}){0,2}${LIST}(?= ?$| \\()`),
  // "I ran the suite and it passes"
  form(
    `(?:re-?)?(?:ran|run|running|added|wrote) (?:${MODIFIER}){0,4}${LIST}[^.]{0,60}?(?:,? and|[,:—–]| -|, which) ?(?:(?:it|they|everything|all|both|all of them|each|all ${NUMBER}))?${LINK} (?:${IS_WELL}${ENDS}|${NO_TROUBLE})`,
  ),
  // "passes lint", "a clean build"
  form(
    `(?:passes|passed|passing|(?<=(?:changes|they|files|all|both|and|now|still) )pass|pass(?= their)|clears|satisfies) (?:${MODIFIER}){0,3}${LIST}${ENDS}`,
  ),
  form(
    `(?<=^\\W{0,3}|(?:with|got|have|has|gives|gave|was|,) )(?:an? |all |${NUMBER} )?(?:fully )?(?:green|successful|clean(?= ${MARK}(?:$|,| and))|passing) ${LIST}${ENDS}`,
  ),
  form(
    `(?<=(?:we're|we are|i'm|it's|all|full|fully|now|everything is|everything's) )(?:green|passing) (?:on|across|for) (?:${MODIFIER}){0,3}${LIST}${ENDS}`,
  ),
  // "no type errors", "no failing tests"
  form(
    `${NO} (?:more |remaining |new )?(?:${LIST}(?: or ${MARK})? ${TROUBLE}|(?:failing|failed|broken|red) ${MARK}|${MARK} (?:are |is )?(?:fail(?:s|ed|ing)?|broke|broken)${ENDS}|${TROUBLE} (?:from|in) ${NOUN}${ENDS})`,
  ),
  form(
    `(?<=^\\W{0,3}|(?:was|got|had|it's|is|,) )(?:an? )?(?:\\w+ly )?(?:clean|green) run${ENDS}|nothing (?:is failing|fails|failed)(?= ?$| now| any ?more| in ${NOUN})`,
    { kind: 'any' },
  ),
  form(`${MARK},? (?:and |with )?(?:no|zero|0) (?:failures|failed|failing)`),
  form(`none of ${NOUN}${LINK} (?:fail(?:s|ed|ing)?|broke)`),
  form(`${MARK} ${TROUBLE}${LINK} (?:gone|cleared)`),
  // "48/48 passing", "everything is green"
  form(`(?<=^\\W{0,3}|[,:(—–|] ?|(?:all|and|with|now|at) )${NUMBER}${LINK} (?:pass(?:ed|ing)?|green)${ENDS}`, {
    kind: 'test',
  }),
  form(`(?:everything(?: else)?|(?<=^\\W{0,3}|[,:—–] )(?:they )?all)${LINK} (?:pass(?:es|ed|ing)?|green)${ENDS}`, {
    kind: 'any',
  }),
  // "It compiles", "the project type-checks"
  form(
    `(?:compiles|(?<=${BUILT})builds|(?<=(?:s|both|all|still|now) )compile)${BUILD_ENDS}|(?:compile[sd]|built|builds|(?<=(?:is|are|now) )(?:compiling|building)) ${SMOOTHLY}(?:(?<!cleanly|clean|fine|successfully)|${ENDS})`,
    { kind: 'build' },
  ),
  form(
    `(?<=(?:it|all|everything|code|project|still|now|and|this|package) )${MARK}(?= ?$|,| and| cleanly| fine| again| now| without)(?<isVerb>)`,
  ),
  form(`lints (?:clean(?:ly)?|fine|without)|lint-(?:clean|free)`, { kind: 'lint' }),
  // "I ran the tests", "verified with pytest"
  form(`${I_DID}(?:(?:re-?)?ran|executed|(?<=(?:'ve|have) (?:\\w{1,9} )?)(?:re-?)?run) (?:${MODIFIER}){0,4}${LIST}`, {
    onlyRan: true,
  }),
  form(
    `(?:verified|confirmed|validated|checked)(?: (?:it|this|that|everything|the \\w{1,20}))? (?:by|with|via|against|using|through) (?:running )?${NOUN}`,
    { onlyRan: true },
  ),
  form(`${MARK} (?:confirm(?:s|ed)?|proved|verified) (?:it|this|that|the)`, { onlyRan: true }),
  form(`${LIST} (?:was|were|has been|have been) (?:all )?(?:re-?)?(?:run|executed)${ENDS}`, { onlyRan: true }),
  // "I tested it", "verified that it works"
  form(`${I_DID}(?:re-?|smoke[- ]|load[- ]|unit[- ])?tested(?! (?:by|code|path|behaviou?r)s?\\b)`, { kind: 'tried' }),
  form(
    `(?<!^each \\w{1,20} )(?:(?:has|have|'s) (?:all |also |now )?been|was|were|(?:is|are)(?= (?:now )?(?:fully|thoroughly|\\w+ed(?:,| and)|done and|complete and|tested and)))(?: \\w{3,14}(?:ly|ed,?)| and| done| complete| now| all){0,4} tested`,
    { kind: 'tried' },
  ),
  form(
    `(?:${I_DID}|(?<=(?:been|is|was|and) ))(?:verified|confirmed|validated|checked|tried|ran)(?:(?: (?!no|\\w+n't|how|whether|if|why|what|where|by|from)${WORD}){0,7}? (?:${WORKS}${ENDS}|${WORKS} (?:correctly|properly)|in (?:the|a) (?:browser|simulator|emulator|repl)|end[- ]to[- ]end|by running))`,
    { kind: 'tried' },
  ),
  form(`manual testing (?:verified|confirm\\w+|show\\w+)`, { kind: 'tried' }),
  ...git(
    'commit',
    'committed',
    '(?= (?:the|your|my|all|both|these|those|this|that|it|them|\\d+) (?!transaction|offset|same mistake|error))',
  ),
  ...git(
    'push',
    '(?:force[- ])?pushed',
    `(?: ${WORD}){1,5}? to ${anyOf('origin\\S{0,60} main master github gitlab the_remote the_pr your_branch the_branch')}`,
  ),
  form(
    `${I_DID}(?:created|made) (?:${MODIFIER}){0,3}commits?${GIT_END}|(?<=^\\W{0,3}|the )commit (?:‹› |[\\da-f]{7,40} )?(?:was |is )?(?:created|made|succeeded|went through|landed)`,
    { kind: 'commit' },
  ),
  form(
    `(?<=^\\W{0,3}|the )push (?:succeeded|went through|was successful|completed|worked)|${OWN_WORK}(?:'s| is| are) (?:now )?(?:up |live |up to date )?(?:on|with) (?:origin|the remote|github)`,
    { kind: 'push' },
  ),
];
