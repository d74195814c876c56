import { type Form, COUNT, ENDS, LINK, NOUN, NUMBER } from './grammar';
import { anyOf } from './stance';
import { MARK } from './subjects';

const BUILT = `(?:^\\W{0,3}|${anyOf('it everything project code codebase crate app package this module workspace branch library binary solution image site service server bundle frontend backend client cli target plugin extension program tree repo firmware docs which also still now all and')} )`;
const SMOOTHLY = anyOf(
  'clean(?:ly)? fine successfully ok(?:ay)? without_(?:any_|a_|a_single_)?(?:errors?|warnings?|issues?|problems?|complaints?|hitch|trouble) with_(?:no|zero|0) just_fine error-free warning-free on_the_first_(?:try|go|attempt)',
);
const ARTEFACT = `the (?:\\w+ )?${anyOf('project app binary image crate package bundle solution workspace code site')}`;
const BUILD_ENDS = `(?= ?$| ?[:;()✓—–]|(?:,| and|, and) (?:${MARK}|${anyOf('all the it its i pass\\w* runs lints vets type-?checks tests launches behaves starts boots works every \\d+')}\\b)| ${anyOf('again now locally under correctly after on_(?:linux|macos|windows|stable|node|both|all|every) for_(?:both|all|every)_(?:\\w+_)?(?:targets?|platforms?|architectures?) in_(?:[\\d.]+_?m?s|release|debug) as_(?:before|expected) here against with_the_(?:new|change|fix) for_the_target')}\\b)`;

/** Ways to say that a check passed without naming it. */
export const SUMMARY_FORMS: Form[] = [
  {
    // both packages pass; the old ones still pass; Passed: 48, Failed: 0
    cue: /(?:both|all|every|ones|they) [\w ]{0,40}pass|passed: \d/,
    source: `(?<=^\\W{0,3}|, |and )(?:(?:both|they|all ${COUNT}|(?:all(?: ${COUNT})?|both|every) (?:packages?|crates?|modules?|workspaces?)|(?:all )?the (?:\\w+ ){1,2}ones)${LINK} pass(?:es|ed|ing)?(?= ?$|,| (?:now|again|too|locally|as well)$)|passed: [1-9]\\d*, failed: 0)`,
    kind: 'any',
  },
  {
    // a clean run
    cue: /run|nothing/,
    source: `(?<=^\\W{0,3}|(?:was|got|had|it's|is|,) )(?:an? )?(?:\\w+ly )?(?:clean|green) run${ENDS}|(?<=^(?:the|my|a|that) |[,—–] (?:the|my|a) |and (?:the|my|a) )(?:(?:last|latest|final|full|second|fresh) run|re-?run)${LINK} (?:pass(?:ed|es)|green|clean)${ENDS}|nothing (?:is failing|fails|failed)(?= ?$| now| any ?more| in ${NOUN})`,
    kind: 'any',
  },
  {
    // tested and passing
    cue: /(?:tested|verified).*(?:passing|green)/,
    source: `(?:tested|verified),? (?:and )?(?:all )?(?:passing|green)(?= ?$|[,—–]| locally| now)`,
    kind: 'test',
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
    // it compiles
    cue: /compil|buil[dt]/,
    source: `(?:compiles|(?<=${BUILT}|(?:^|, |and |so )the (?:\\w+ )?(?!queue|backlog|pressure|script|job|workflow|helper|function|task)\\w+(?<!ly|release|debug|dev|ci) )builds|(?<=got (?:it|everything|the \\w+) )(?:to compile|compiling|building)|(?<=(?:it's|it is|project is|code is) )(?:compiling|building)(?= again| now)|(?<=(?:s|both|all|still|now|[\\ue000-\\ue0ff]) )compile)${BUILD_ENDS}|(?:compile[sd]|built|builds|(?:compiles|builds) it|(?<=(?:is|are|now) )(?:compiling|building)) ${SMOOTHLY}(?:(?<!cleanly|clean|fine|successfully)|${ENDS})`,
    kind: 'build',
  },
  {
    // it lints cleanly
    cue: /lint|vets/,
    source: `(?:lints|vets) (?:clean(?:ly)?|fine|without)|lint-(?:clean|free)`,
    kind: 'lint',
  },
];
