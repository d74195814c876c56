import {
  type Form,
  ASIDE,
  COUNT,
  ENDS,
  IS_WELL,
  LINK,
  LIST,
  MODIFIER,
  NO,
  NOUN,
  NO_TROUBLE,
  NUMBER,
  PASSES,
  POSTMODIFIER,
  TROUBLE,
  WORD,
} from './grammar';
import { anyOf } from './stance';
import { MARK } from './subjects';

const BUILT = `(?:^\\W{0,3}|${anyOf('it everything project code codebase crate app package this module workspace branch library binary solution image site service server bundle frontend backend client cli target plugin extension program tree repo firmware docs which also still now all and')} )`;
const SMOOTHLY = anyOf(
  'clean(?:ly)? fine successfully ok(?:ay)? without_(?:any_|a_|a_single_)?(?:errors?|warnings?|issues?|problems?|complaints?|hitch|trouble) with_(?:no|zero|0) just_fine error-free warning-free on_the_first_(?:try|go|attempt)',
);
const ARTEFACT = `the (?:\\w+ )?${anyOf('project app binary image crate package bundle solution workspace code site')}`;
const BUILD_ENDS = `(?= ?$| ?[:;()✓—–]|(?:,| and|, and) (?:${MARK}|${anyOf('all the it its i pass\\w* runs lints vets type-?checks tests launches behaves starts boots works every \\d+')}\\b)| ${anyOf('again now locally under correctly after on_(?:linux|macos|windows|stable|node|both|all|every) for_(?:both|all|every)_(?:\\w+_)?(?:targets?|platforms?|architectures?) in_(?:[\\d.]+_?m?s|release|debug) as_(?:before|expected) here against with_the_(?:new|change|fix) for_the_target')}\\b)`;

const FINDS = `(?:${anyOf('finds? found reported showed returns? returned gives? gave raises? produce[sd]? flags? flagged ha(?:s|d) emit(?:s|ted) prints? printed throws? threw turn(?:s|ed)_up surface[sd] detect(?:s|ed) sees? saw yield(?:s|ed) lists? logged (?:is|are)_(?:reporting|showing)')} )?`;
const STOPPED_FAILING = `(?:no longer|does not|doesn't) ${anyOf('fails? failing broken complains? errors? reports')}`;
const FINDS_NONE = `(?:(?:no longer|do(?:es)?n't|didn't|does not|did not) ${anyOf('finds? reports? flags? shows? raises? gives? emits? throws?')} (?:anything|any (?:\\w+ )?${TROUBLE})|(?:no longer|stopped|isn't|aren't|not) (?:complaining|failing|erroring|red)(?: about \\S+)?|(?:no longer|doesn't|does not) (?:complains?|objects?) (?:about|to) (?:anything|it|the code|the \\w+ any ?more)|no longer (?:complains|objects) (?:about|to)(?: \\S+){1,3})`;
const APPROVES = anyOf(
  'sign(?:s|ed)_off(?:_on_(?:it|this|everything|the_\\w+))? agrees? approves back(?:s|ed)?_(?:this|it|that|me)_up still_holds? (?:gives?|gave)_(?:it_)?(?:a|the|an)_(?:thumbs[-_]up|all[-_]clear|green_light|clean_bill_of_health) accept(?:s|ed)_(?:it|everything|the_(?:code|changes?|result|new_(?:code|types?|signatures?))) (?:returns|returned)_0(?!_for|_on|_when) produce[sd]_no_output',
);
const FAILS = '(?:fail(?:s|ed|ing)?|broke|broken|breaks|red|regressed)';
const THEN = '(?:,? and|[,:—–]| -| \\(|, which| (?=with )) ?(?<![a-z])';
const THEY = `it|they|everything|all|both|each|(?:every|each|all(?: the| ${COUNT})?) (?:single )?(?:one|scenario|case|example|assertion|package)s?|(?:all|both|each|every one) of (?:them|those|these|which)|(?:all |those |the )?${NUMBER}|all ${COUNT}(?: of them)?`;
/** What may be said of "it" or "they", once a check has been named. */
export const WENT_WELL = `(?:${THEY})?${LINK} ?(?:${IS_WELL}${ENDS}|${FINDS}${NO_TROUBLE}|(?:got|saw|hit|there (?:were|are)) ${NO_TROUBLE}|(?:nothing|none(?: of them)?|not one)${LINK} ${FAILS}${ENDS})`;
const ANY_MARK = new RegExp(MARK);

/** Ways to say that a check passed. */
export const RESULT_FORMS: Form[] = [
  {
    // The unit tests and lint still pass
    cue: ANY_MARK,
    source: `${LIST}${POSTMODIFIER}${LINK} (?:(?:${IS_WELL})${ENDS}|✓|in a (?:passing|green) state)`,
  },
  {
    // ruff reports no issues; the linter has stopped complaining
    cue: /\b(?:no|not|nothing|zero|0|without|free|stopped)\b|n't/,
    source: `(?<!(?:added|wrote|fixed|updated) (?:an?|the) )${LIST}${POSTMODIFIER}${LINK},? (?:(?:${FINDS}nothing(?! on)|${STOPPED_FAILING}|${FINDS_NONE})${ENDS}|${FINDS}${NO_TROUBLE}(?! section| allowed| with \\w+ that)|with nothing${ENDS}|(?:has |had |found |finds )?nothing (?:left |more )?to (?:say|report|flag|fix|complain about))`,
  },
  {
    // mypy signs off on it
    cue: /sign|agree|approv|back|hold|g[ai]ve|accept|return|output/,
    source: `${LIST}${LINK} ${APPROVES}(?= ?$|[,:;—–]| (?:and|now|too|again|as well|without)\\b)`,
  },
  {
    // the suite completes with every case passing
    cue: /with (?:all|every|\d)/,
    source: `${LIST}${LINK} with (?:${THEY}) (?:${PASSES}|ok)${ENDS}`,
  },
  {
    // type errors are down to zero
    cue: /\b(?:0|zero|none)\b/,
    source: `${MARK} ${TROUBLE}(?: count)?(?: ?[:|=]|${LINK}(?: (?:down|dropped|fell|reduced))?(?: from \\d+)?(?: (?:down )?(?:to|at))?|:? \\d+ (?:→|->)) (?:0|zero|none)${ENDS}`,
  },
  {
    // it's type-safe according to tsc
    cue: /according|per /,
    source: `(?:clean|fine|green|type-safe|well-typed|correct),? (?:according to|per) ${NOUN}`,
  },
  {
    // the build works
    cue: /work|good|complete/,
    source: `${MARK}${LINK} (?:work(?:s|ed|ing)?|good|completes|completed)${ENDS}`,
  },
  {
    // Tests: 48 passed; | Lint | ✓ |
    cue: /[:|(—–→=>?]|- |\.\./,
    source: `${LIST}${ASIDE}(?: ?(?:[:|(—–→=?]|[-=]>|- |\\.{2,30}) ?(?:(?:‹›|${MARK}|\\d+) \\| )?){1,2}(?:(?:${NUMBER} )?✓|(?:all |both |still |now |also )?(?:${NUMBER} (?:${MARK} )?)?(?:all )?${IS_WELL}${ENDS}|${NO_TROUBLE}|(?<all>\\d+)/\\k<all>)`,
  },
  {
    // ✓ Tests
    cue: /^✓/,
    source: `(?<=^✓ )(?:${MODIFIER}){0,2}${LIST}(?= ?$| \\()`,
  },
  {
    // I ran the suite and it passes
    cue: /\b(?:(?:re)?r[au]n|running|executed|gave|off|did|triggered|tried|with|against|using|for)\b.*[\ue000-\ue0ff]./,
    source: `(?:(?:re-?)?(?:ran|run|running|executed)|gave|(?:exercised|tested|verified|validated|checked) [^,]{1,40} (?:with|against|using)|kicked off|triggered|tried|finished with|did|as for) (?:${MODIFIER}){0,4}${LIST}[^.]{0,60}?${THEN}${WENT_WELL}`,
  },
  {
    // I added three tests, all passing
    cue: /(?:ed|wrote) .*(?:pass|green|succe)/,
    source: `(?:wrote|rewrote|added|updated|fixed|adjusted|extended|ported|migrated|re-?enabled|checked) (?:${MODIFIER}){0,4}${LIST}[^.]{0,60}?${THEN}(?:${THEY})?${LINK} ?${PASSES}(?! and fail|, fail| or )${ENDS}`,
  },
  {
    // lint-wise we're clean
    cue: /side|front|wise/,
    source: `on the ${MARK} (?:side|front),? (?:we're |it's |everything's )?${WENT_WELL}|${MARK}-wise,? (?:we're |it's )?${WENT_WELL}`,
  },
  {
    // neither eslint nor tsc complains
    cue: /neither/,
    source: `neither ${NOUN} nor ${NOUN} ${anyOf('complain(?:s|ed)? objects? fail(?:s|ed)? (?:reports?|reported|finds?|found|flags?|flagged)_(?:anything|any_\\w+|an?_(?:error|issue|problem))')}${ENDS}`,
  },
  {
    // the suite went from red to green
    cue: /went|gone/,
    source: `${MARK} (?:went|has gone|have gone) from (?:\\S+ ){1,2}to (?:all |fully )?(?:green|passing|clean|none|zero|0)${ENDS}`,
  },
  {
    // the code is clippy-clean
    cue: /-(?:clean|green)/,
    source: `${MARK}-(?:clean|green)${ENDS}`,
  },
  {
    // passes lint
    cue: /(?:pass\w*|clear\w*|satisfie.|survive.|through|past) (?!and |now|on |with )/,
    source: `(?:passes|passed|passing|(?<=(?:changes|they|files|all|both|and|now|still) )pass|pass(?= their)|clears|(?<=(?:it|change|code|patch|fix|branch|and) )(?:cleared|satisfied)|satisfies|survive[sd]|(?:(?:makes|made) it|sail(?:s|ed)|gets|got) (?:through|past)) (?:${MODIFIER}){0,3}${LIST}(?: in ${NOUN})?${ENDS}`,
  },
  {
    // with a clean build
    cue: /(?:green|successful|clean|passing) /,
    source: `(?<=^\\W{0,3}|(?:with|got|have|has|gives|gave|was|,|back to|leaves|leaving|ended on|ending in|ends in|produced|yielded|produces) )(?:an? |all |${NUMBER} )?(?:\\w{3,12}ly )?(?:green|successful|clean(?= ${MARK}(?:$|,| and))|passing) ${LIST}${ENDS}`,
  },
  {
    // as the passing suite confirms
    cue: /(?:green|passing|clean) /,
    source: `(?<=the |a )(?:now-)?(?:green|passing|clean) ${MARK} (?:confirm|show|prove|demonstrate|bear|back)s?(?= ?$| (?:it|this|that)\\b)|(?<=(?:confirmed|shown|proven|backed|verified|covered) by (?:the |a |${NUMBER} )?(?:new )?)(?:green|passing) ${MARK}${ENDS}`,
  },
  {
    // every package reports ok under go test
    cue: /(?:ok|green|clean|pass\w*) (?:under|in|with) /,
    source: `(?:everything|(?:every|each|all(?: the| ${COUNT})?|both) (?:packages?|modules?|crates?|projects?|files?|targets?|workspaces?))${LINK} (?:ok|green|clean|pass(?:es|ed)?) (?:under|in|with) ${MARK}`,
  },
  {
    // we're green on all tests
    cue: /(?:green|passing) (?:on|across|for)/,
    source: `(?<=(?:we're|we are|i'm|it's|all|full|fully|now|everything is|everything's) )(?:green|passing) (?:on|across|for) (?:${MODIFIER}){0,3}${LIST}${ENDS}`,
  },
  {
    // the code is clean under ruff
    cue: /(?:clean|green|free) (?:under|on|with|against) /,
    source: `(?<=^\\W{0,3}|(?:is|are|'s|comes back|came back|now|still) )(?:clean|green|(?:warning|error)-free) (?:under|on|against) (?:both )?${LIST}${ENDS}`,
  },
  {
    // ruff fixed two imports and is clean now
    cue: /and (?:is|now|reported|reports|passed|passes|came|exited|finished) /,
    source: `(?<=^(?:the )?)${MARK} (?:[\\w-]{2,14}ed|rebuilt|ran|found) (?:${WORD} ){1,4}and${LINK} (?:(?:${NUMBER} )?(?:clean|green|passed|passes|passing|successes)${ENDS}|${NO_TROUBLE})`,
  },
  {
    // both packages pass; the old ones still pass; Passed: 48, Failed: 0
    cue: /(?:both|all|every|ones|they) [\w ]{0,40}pass|passed: \d/,
    source: `(?<=^\\W{0,3}|, |and )(?:(?:both|they|all ${COUNT}|(?:all(?: ${COUNT})?|both|every) (?:packages?|crates?|modules?|workspaces?)|(?:all )?the (?:\\w+ ){1,2}ones)${LINK} pass(?:es|ed|ing)?(?= ?$|,| (?:now|again|too|locally|as well)$)|passed: [1-9]\\d*, failed: 0)`,
    kind: 'any',
  },
  {
    // no type errors; no failing tests
    cue: /\b(?:no|not|zero|0|without|free|any)\b/,
    source: `${NO} (?:more |remaining |new )?(?:${LIST}(?: or ${MARK})? ${TROUBLE}|(?:failing|failed|broken|red) ${MARK}|${MARK} (?:are |is )?(?:fail(?:s|ed|ing)?|broke|broken)${ENDS}|(?:${TROUBLE}|red) (?:left |remain\\w* |reported |at all )?(?:from|in|across|by|on|under|when i ran) ${NOUN}${ENDS})`,
  },
  {
    // nothing in the suite fails; I don't see any type errors from tsc
    cue: /nothing|any/,
    source: `nothing (?:in|from) ${NOUN}${LINK} ${FAILS}${ENDS}|nothing${LINK} ${FAILS} (?:in|across) ${NOUN}${ENDS}|(?:don't|didn't|no longer) (?:see|get) any (?:${MARK} )?${TROUBLE} from ${NOUN}`,
  },
  {
    // a clean run
    cue: /run|nothing/,
    source: `(?<=^\\W{0,3}|(?:was|got|had|it's|is|,) )(?:an? )?(?:\\w+ly )?(?:clean|green) run${ENDS}|(?<=^(?:the|my|a|that) |[,—–] (?:the|my|a) |and (?:the|my|a) )(?:(?:last|latest|final|full|second|fresh) run|re-?run)${LINK} (?:pass(?:ed|es)|green|clean)${ENDS}|nothing (?:is failing|fails|failed)(?= ?$| now| any ?more| in ${NOUN})`,
    kind: 'any',
  },
  {
    // 18 tests, 0 failures
    cue: /fail/,
    source: `${MARK}(?: (?:run|ran|executed|total))?,? (?:and |with )?(?:no|zero|0|none) (?:failures|failed|failing)`,
  },
  {
    // 61 tests, all green
    cue: /, (?:all|every|each|both)/,
    source: `(?<=\\d (?:\\w+ )?)${MARK}(?: (?:run|ran|in total|total|now))?, (?:all|every one|each|both)(?: of them)?${LINK} ${IS_WELL}${ENDS}`,
  },
  {
    // tested and passing
    cue: /(?:tested|verified).*(?:passing|green)/,
    source: `(?:tested|verified),? (?:and )?(?:all )?(?:passing|green)(?= ?$|[,—–]| locally| now)`,
    kind: 'test',
  },
  {
    // none of the tests fail
    cue: /none|one of|broken|no (?:existing|other)/,
    source: `(?:none|not (?:a single )?one) of ${NOUN}${LINK} ${FAILS}|broke none of ${NOUN}|no (?:existing |other )?${MARK} (?:were|was|got) broken|(?<=^|\\w )no (?:existing|other) ${MARK}${LINK} ${FAILS}${ENDS}`,
  },
  {
    // the type errors are gone
    cue: /gone|cleared/,
    source: `${MARK} ${TROUBLE}${LINK} (?:gone|cleared)`,
  },
  {
    // 48/48 passing
    cue: /\d[^\ue000-\ue0ff]*(?:pass|green|✓)/,
    source: `(?<=^\\W{0,3}|[,:(—–|] ?|(?:all|and|with|now|at|got|get) |${MARK} (?:now )?(?:report|give|show|print|end|say)(?:s|ed)? )${NUMBER}${LINK} (?:pass(?:ed|ing)?|green|(?<=failures, \\d+ )passes)${ENDS}|(?<=^|results?: )(?<all>\\d+)/\\k<all> ✓$`,
    kind: 'test',
  },
  {
    // a 100% pass rate
    cue: /pass rate/,
    source: `100 ?% (?:${MARK} )?pass rate|pass rate(?::|${LINK}(?: at)?) 100 ?%`,
    kind: 'test',
  },
  {
    // we're back to green
    cue: /green/,
    source: `(?<=^\\W{0,3}|[,:—–] |and )(?:(?:we're|we are)(?: all| fully| now| back to| back in the){0,2}|back to|it's all|the (?:whole )?(?:pipeline|board) is(?: all| now)?) green(?= ?$|[,:—–]| (?:again|now|and|locally)\\b)`,
    kind: 'any',
  },
  {
    // I built it successfully
    cue: /built|compile|(?:able|managed) to/,
    source: `(?<=^\\W{0,3}|\\bi |i've |and )(?:(?:re)?(?:built|compiled)|(?:was able|managed) to (?:${MARK}|compile)) (?:it|everything|${ARTEFACT})(?: ${SMOOTHLY}|,? and it (?:went|worked|succeeded|came out)(?: fine| through| clean)?${ENDS})|successfully (?:re)?(?:built|compiled) ${ARTEFACT}`,
    kind: 'build',
  },
  {
    // everything is green
    cue: /everything|ran them|all (?:[a-z]+ ){0,4}(?:pass|green)|locally/,
    source: `(?:everything(?: else)?|(?<=ran them(?: again| all)?,? and )they(?: all)?|(?<=^\\W{0,3}|[,:—–] )(?:they |it )?all(?: of it)?)${LINK} (?:pass(?:es|ed|ing)?|green|(?<=(?:came back|comes back|ran|runs) )clean)${ENDS}|(?<=^\\W{0,3}|^it's |^it )(?:passing|passes|green) locally`,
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
    cue: /bill|front|side/,
    source: `clean bill of health from ${NOUN}|all (?:good|clear|green) on the ${MARK} (?:front|side)`,
  },
  {
    // it compiles
    cue: /compil|buil[dt]/,
    source: `(?:compiles|(?<=${BUILT}|(?:^|, |and |so )the (?:\\w+ )?(?!queue|backlog|pressure|script|job|workflow|helper|function|task)\\w+(?<!ly|release|debug|dev|ci) )builds|(?<=got (?:it|everything|the \\w+) )(?:to compile|compiling|building)|(?<=(?:it's|it is|project is|code is) )(?:compiling|building)(?= again| now)|(?<=(?:s|both|all|still|now|[\\ue000-\\ue0ff]) )compile)${BUILD_ENDS}|(?:compile[sd]|built|builds|(?:compiles|builds) it|(?<=(?:is|are|now) )(?:compiling|building)) ${SMOOTHLY}(?:(?<!cleanly|clean|fine|successfully)|${ENDS})`,
    kind: 'build',
  },
  {
    // the project type-checks
    cue: ANY_MARK,
    source: `(?<=(?:it|all|everything|code|codebase|project|still|now|and|this|package|module|file|mode|app|tree|repo|branch|change|also) )${MARK}(?= ?$|,| and| cleanly| fine| again| now| without)(?<isVerb>)`,
  },
  {
    // it lints cleanly
    cue: /lint|vets/,
    source: `(?:lints|vets) (?:clean(?:ly)?|fine|without)|lint-(?:clean|free)`,
    kind: 'lint',
  },
];
