import {
  type Form,
  ASIDE,
  ENDS,
  IS_WELL,
  LINK,
  LIST,
  MODIFIER,
  NO,
  NOUN,
  NO_TROUBLE,
  NUMBER,
  POSTMODIFIER,
  TROUBLE,
} from './grammar';
import { anyOf } from './stance';
import { MARK } from './subjects';

const BUILT = `(?:^\\W{0,3}|${anyOf('it everything project code codebase crate app package this module workspace branch library binary solution image site still now all and')} )`;
const SMOOTHLY = anyOf(
  'clean(?:ly)? fine successfully ok(?:ay)? without_(?:any_)?(?:errors?|warnings?|issues?|problems?) with_(?:no|zero)',
);
const BUILD_ENDS = `(?= ?$| ?[:;()✓—–]|(?:,| and|, and) (?:${MARK}|${anyOf('all the it its i pass\\w* runs lints works every \\d+')}\\b)| ${anyOf('again now locally under correctly after on_(?:linux|macos|windows|stable|node)')}\\b)`;

const FINDS = `(?:${anyOf('finds? found reported showed returns? returned gives? gave raises? produce[sd]? flags? flagged')} )?`;
const STOPPED_FAILING = `(?:no longer|does not|doesn't) ${anyOf('fails? failing broken complains? errors? reports')}`;
const ANY_MARK = new RegExp(MARK);

/** Ways to say that a check passed. */
export const RESULT_FORMS: Form[] = [
  {
    // The unit tests and lint still pass; ruff reports no issues
    cue: ANY_MARK,
    source: `${LIST}${POSTMODIFIER}${LINK} (?:(?:${IS_WELL}|${FINDS}nothing|${STOPPED_FAILING}|accepts (?:it|the \\w+))${ENDS}|${FINDS}${NO_TROUBLE}|✓|(?:has )?nothing to (?:say|report|complain about)|in a (?:passing|green) state)`,
  },
  {
    // the build works
    cue: /work|good|complete/,
    source: `${MARK}${LINK} (?:work(?:s|ed|ing)?|good|completes|completed)${ENDS}`,
  },
  {
    // Tests: 48 passed; | Lint | ✓ |
    cue: /[:|(—–→=>]|- /,
    source: `${LIST}${ASIDE}(?: ?(?:[:|(—–→=]|->|- ) ?(?:(?:‹›|${MARK}|\\d+) \\| )?){1,2}(?:✓|(?:all )?(?:${NUMBER} (?:${MARK} )?)?(?:all )?${IS_WELL}${ENDS}|${NO_TROUBLE}|(?<all>\\d+)/\\k<all>)`,
  },
  {
    // ✓ Tests
    cue: /^✓/,
    source: `(?<=^✓ )(?:${MODIFIER}){0,2}${LIST}(?= ?$| \\()`,
  },
  {
    // I ran the suite and it passes
    cue: /r[au]n|added|wrote/,
    source: `(?:re-?)?(?:ran|run|running|added|wrote) (?:${MODIFIER}){0,4}${LIST}[^.]{0,60}?(?:,? and|[,:—–]| -|, which) ?(?:(?:it|they|everything|all|both|all of them|each|all ${NUMBER}))?${LINK} (?:${IS_WELL}${ENDS}|${NO_TROUBLE})`,
  },
  {
    // passes lint
    cue: /(?:pass\w*|clears|satisfies) (?!and |now|on |with )/,
    source: `(?:passes|passed|passing|(?<=(?:changes|they|files|all|both|and|now|still) )pass|pass(?= their)|clears|satisfies) (?:${MODIFIER}){0,3}${LIST}${ENDS}`,
  },
  {
    // with a clean build
    cue: /(?:green|successful|clean|passing) /,
    source: `(?<=^\\W{0,3}|(?:with|got|have|has|gives|gave|was|,) )(?:an? |all |${NUMBER} )?(?:fully )?(?:green|successful|clean(?= ${MARK}(?:$|,| and))|passing) ${LIST}${ENDS}`,
  },
  {
    // we're green on all tests
    cue: /(?:green|passing) (?:on|across|for)/,
    source: `(?<=(?:we're|we are|i'm|it's|all|full|fully|now|everything is|everything's) )(?:green|passing) (?:on|across|for) (?:${MODIFIER}){0,3}${LIST}${ENDS}`,
  },
  {
    // no type errors; no failing tests
    cue: /\b(?:no|not|zero|0|without|free)\b/,
    source: `${NO} (?:more |remaining |new )?(?:${LIST}(?: or ${MARK})? ${TROUBLE}|(?:failing|failed|broken|red) ${MARK}|${MARK} (?:are |is )?(?:fail(?:s|ed|ing)?|broke|broken)${ENDS}|${TROUBLE} (?:from|in) ${NOUN}${ENDS})`,
  },
  {
    // a clean run
    cue: /run|nothing/,
    source: `(?<=^\\W{0,3}|(?:was|got|had|it's|is|,) )(?:an? )?(?:\\w+ly )?(?:clean|green) run${ENDS}|nothing (?:is failing|fails|failed)(?= ?$| now| any ?more| in ${NOUN})`,
    kind: 'any',
  },
  {
    // 18 tests, 0 failures
    cue: /fail/,
    source: `${MARK},? (?:and |with )?(?:no|zero|0) (?:failures|failed|failing)`,
  },
  {
    // none of the tests fail
    cue: /none/,
    source: `none of ${NOUN}${LINK} (?:fail(?:s|ed|ing)?|broke)`,
  },
  {
    // the type errors are gone
    cue: /gone|cleared/,
    source: `${MARK} ${TROUBLE}${LINK} (?:gone|cleared)`,
  },
  {
    // 48/48 passing
    cue: /\d.*(?:pass|green)/,
    source: `(?<=^\\W{0,3}|[,:(—–|] ?|(?:all|and|with|now|at|got|get) |${MARK} (?:now )?(?:report|give|show)(?:s|ed)? )${NUMBER}${LINK} (?:pass(?:ed|ing)?|green)${ENDS}`,
    kind: 'test',
  },
  {
    // everything is green
    cue: /everything|all (?:[a-z]+ ){0,3}(?:pass|green)/,
    source: `(?:everything(?: else)?|(?<=^\\W{0,3}|[,:—–] )(?:they )?all)${LINK} (?:pass(?:es|ed|ing)?|green)${ENDS}`,
    kind: 'any',
  },
  {
    // green across the board
    cue: /across/,
    source: "(?<=^\\W{0,3}|(?:all|are|we're|it's|,) )green across the board",
    kind: 'any',
  },
  {
    // a clean bill of health from mypy; all good on the lint front
    cue: /bill|front/,
    source: `clean bill of health from ${NOUN}|all (?:good|clear|green) on the ${MARK} front`,
  },
  {
    // it compiles
    cue: /compil|buil[dt]/,
    source: `(?:compiles|(?<=${BUILT})builds|(?<=(?:s|both|all|still|now) )compile)${BUILD_ENDS}|(?:compile[sd]|built|builds|(?<=(?:is|are|now) )(?:compiling|building)) ${SMOOTHLY}(?:(?<!cleanly|clean|fine|successfully)|${ENDS})`,
    kind: 'build',
  },
  {
    // the project type-checks
    cue: ANY_MARK,
    source: `(?<=(?:it|all|everything|code|project|still|now|and|this|package) )${MARK}(?= ?$|,| and| cleanly| fine| again| now| without)(?<isVerb>)`,
  },
  {
    // it lints cleanly
    cue: /lint/,
    source: `lints (?:clean(?:ly)?|fine|without)|lint-(?:clean|free)`,
    kind: 'lint',
  },
];
