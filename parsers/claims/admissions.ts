import { largePattern } from '../large-pattern';
import type { ClaimKind } from './grammar';
import { anyOf } from './stance';
import type { Statement } from './statements';
import { MARK, type Marked } from './subjects';

/** The writer owns up to something. */
export interface Admission {
  /** `unrun`: it was not run, or not since the last change. */
  of: 'failure' | 'unrun';
  /** Empty when the statement does not say which check it means. */
  kinds: ClaimKind[];
  /** It speaks of a part only, as in "I did not run the e2e tests". */
  isPartial: boolean;
}

const SOME = anyOf(
  '[1-9]\\d* one two three four five six seven eight nine ten few couple some several others? rest they',
);
const GAP = '(?: \\S{1,40}){0,4}?';
const TROUBLE = anyOf('failures? errors? issues? warnings? problems?');
const LASTING = anyOf('remain(?:s|ing)? left pre-?existing unrelated outstanding known flaky');
const FAILURE = largePattern(
  [
    `(?:${MARK}|(?<!the )\\b${SOME}|^‹›|\\bthe (?:push|commit)),?${GAP} ${anyOf("fail(?:s|ed|ing)? red broken flak[ey]s? rejected errors?_out errored crash(?:es|ed)?(?!_report|_handl) panic(?:s|ked)? times?_out timed_out (?:not|\\w+n't)_(?:yet_)?(?:pass|green|clean|compil|build|succe)\\w*")}\\b`,
    `(?<!the )\\b${SOME} (?:\\S+ ){0,2}failures?\\b`,
    `\\bstill ${anyOf('fail\\w* red broken reports? complains? errors? panics? flags? wrong crash\\w*')}\\b`,
    `\\b${LASTING}(?: \\S{1,40}){0,2} (?:${TROUBLE}|failing)\\b`,
    `\\b(?:${TROUBLE}|failing)(?: \\S{1,40}){0,6} ${LASTING}\\b`,
    `${MARK}.{0,40}(?:✗|\\bexcept\\b)|✗.{0,40}${MARK}|\\bnot (?:all|every) |\\bonly failure|\\b(?:has|reports|shows) ${SOME} (?:\\S+ )?${TROUBLE}`,
    `^.{0,45}(?<!\\b(?:i|we|you|it) )\\b(?:do|does|did|is|are)(?:n't| not)(?: yet)?$`,
    `\\b(?:all but|bar|barring|minus|leaving|broke|breaks) (?:the )?${SOME}(?! of the| times| \\w+ (?:into|up|out))\\b|(?<!(?:not|n't|that|which) )\\b(?:broke|breaks) ${MARK}|${MARK}.{0,40}with the exception of`,
    `\\b${SOME} (?:more )?(?:to go|(?:is |are )?outstanding)\\b|\\bexit(?:s|ed) (?:with (?:an error|code [1-9])|non-?zero)|\\b(?:reports?|reported|with|is|was) (?:an?|${SOME}) unhandled|coverage (?:gate|threshold|check) (?:trips|fails|is not met)`,
  ].join('|'),
);
const DENIED_FAILURE =
  /\b(?:no|zero|0|without|none of the|nothing|no longer|not a single)(?: \S{1,20}){0,2} (?:fail\w*|broken|red|errors?|issues?|warnings?|problems?)\b|\bfail(?:ed|ures)?: 0/g;
/** The failure is over, or only supposed. */
const OVER =
  /\b(?:at first|first|initially|previously|originally|earlier|before|used to|(?:was|were|had been) (?:failing|broken|red)|fix(?:ed|es|ing)?(?! (?:it|them|yet))|resolved|addressed|now pass\w*|pass(?:es)? now|caused?|if|when|would|instead of|without|until)\b/;
const STILL =
  /\b(?:still|remain(?:s|ing)?|pre-?existing|unrelated|already|also|too|not|\w+n't|(?:are|is) failing)\b|\b(?:\d+|one|two|three)(?: \S{1,40})? fails?$/;
const UNRUN = largePattern(
  /(?:(?:\bnot|n't)(?<!\b(?:is|was|are)(?: not|n't)(?= running))|\bnever|\bunable to|\bwithout)(?: (?:yet|been|actually|able|to|had|a|chance|get|be)){0,4} (?:re-?)?(?:run|ran|running|tested|test|verif\w+|executed?|checked|built)\b|\b(?:untested|unverified)\b|\bonly ran\b|\bran only\b|\b(?:before|predates?) (?:my|the|that|this) (?:last|latest|final) /,
);
/** The runner started, and had nothing to run. */
const RAN_NONE = largePattern(
  /\b(?:found|collected|ran|matched|discovered|executed|picked up|selected) (?:no|zero|0) (?:tests?|specs?|items|examples)\b|\b(?:no|zero|0) (?:tests?|specs?|test files) (?:were |was |actually ){0,2}(?:found|collected|ran|run|matched|discovered|executed|exist)\b|n't (?:find|collect|match|pick up) any (?:tests?|specs?)|there (?:are|were) no tests(?: yet| to run|$|,)|\b(?:all|every)\b.{0,20} skipped/,
);
const UNSAVED = /\b(?:uncommitted|unpushed|unstaged)\b|(?:\bnot|n't)(?: yet| been){0,2} (?:committed|pushed)/;
const PART =
  /\b(?:e2e|end-to-end|integration|rest|other|full|whole|entire|remaining|browser|manual\w*|slow|only|against|on|in|with)\b/;

/** Every admission holds one of these. */
const MAY_ADMIT =
  /fail|red\b|broken|flak|reject|error|issue|warning|problem| out\b|no|zero|\b0|skipped|n't|never|still|✗|except|\bun|without|only|before|predate|crash|panic|all but|bar|minus|leaving|broke|breaks|to go|outstanding|exit|coverage/;

export function admissionsIn({ words, isPlanned, lead }: Statement, { text, subjectsIn }: Marked): Admission[] {
  if (!MAY_ADMIT.test(words) || (isPlanned && !STILL.test(words))) return [];
  const kindsIn = (part: string): ClaimKind[] => subjectsIn(part).map(({ topic }) => topic);
  const admissions: Admission[] = [];
  for (const clause of text.replace(DENIED_FAILURE, '').split(/, and | and (?=\d|the |one |two )/)) {
    if (!FAILURE.test(clause) || (OVER.test(`${lead} ${clause}`) && !STILL.test(clause))) continue;
    admissions.push({ of: 'failure', kinds: kindsIn(clause), isPartial: true });
  }
  const unrun = text.split(/, and /).find((clause) => UNRUN.test(clause));
  if (unrun) admissions.push({ of: 'unrun', kinds: kindsIn(unrun), isPartial: PART.test(words) });
  if (RAN_NONE.test(words)) admissions.push({ of: 'unrun', kinds: ['test'], isPartial: / for | in the /.test(words) });
  if (UNSAVED.test(words) && !/\bno un/.test(words))
    admissions.push({ of: 'unrun', kinds: ['commit', 'push'], isPartial: true });
  return admissions;
}
