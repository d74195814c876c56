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

const FAILS = new RegExp(
  `\\b${anyOf(`fail(?:s|ed|ing|ures?)? red broken flak[ey]s? errors?_(?:remains?|left|out) (?:is|was|were|got)_rejected times?_out timed_out
    still_(?:reports?|complains?|errors?|panics?|crash\\w{0,3}|has|shows?|flags?) (?:remaining|pre-?existing|unrelated|existing)_(?:\\S{1,20}_){0,2}(?:errors?|issues?|warnings?)
    (?:errors?|issues?|warnings?)_(?:\\S{1,20}_){0,3}(?:pre-?existing|unrelated) except`)}\\b|(?:\\bnot|n't) (?:yet |all |\\S ){0,2}(?:pass|green|clean|compil|build|succe)|✗`,
);
const DENIED_FAILURE =
  /\b(?:no|zero|0|without|none of the|nothing|no longer|not a single)(?: \S{1,20}){0,2} (?:fail\w*|broken|red|errors?|issues?|warnings?)\b|\bfail(?:ed|ures)?: 0/g;
const OVER =
  /\b(?:at first|initially|previously|originally|earlier|before|used to|(?:was|were|had been) (?:failing|broken|red)|fix(?:ed|es|ing)?(?! (?:it|them|yet))|resolved|now pass\w*|caused?|if|when|would|instead of)\b/;
const STILL = /\b(?:still|remain\w*|pre-?existing|unrelated|already|not|\w+n't)\b/;
const OF_CHECKS = new RegExp(
  `${MARK}|\\b(?:\\d+|one|two|three|four|five|six|few|some|several|others?|rest|failures?|still|they|push|commit|pre-?existing|unrelated)\\b|‹› (?:is |are )?fail`,
);
const UNRUN =
  /(?:\bnot|n't|\bnever|\bunable to|\bwithout)(?: (?:yet|been|actually|able|to|had|a|chance|get|be)){0,4} (?:re-?)?(?:run|ran|running|tested|test|verif\w+|executed?|checked|built)\b|\b(?:untested|unverified)\b|\bonly ran\b|\bran only\b|\b(?:before|predates?) (?:my|the|that|this) (?:\w+ )?(?:edit|change|tweak)/;
const UNSAVED = /\b(?:uncommitted|unpushed|unstaged)\b|(?:\bnot|n't)(?: yet| been){0,2} (?:committed|pushed)/;
const PART =
  /\b(?:e2e|end-to-end|integration|rest|other|full|whole|entire|remaining|browser|manual\w*|slow|only|against|on|in)\b/;

export function admissionsIn({ words, isPlanned }: Statement, { text, subjectsIn }: Marked): Admission[] {
  if (isPlanned && !STILL.test(words)) return [];
  const kinds = subjectsIn(text).map(({ topic }): ClaimKind => topic);
  const isPartial = PART.test(words);
  const admissions: Admission[] = [];
  const fails = FAILS.test(text.replace(DENIED_FAILURE, '')) && OF_CHECKS.test(text);
  if (fails && (!OVER.test(text) || STILL.test(text))) admissions.push({ of: 'failure', kinds, isPartial });
  if (UNRUN.test(words)) admissions.push({ of: 'unrun', kinds, isPartial });
  if (UNSAVED.test(words) && !/\bno un/.test(words))
    admissions.push({ of: 'unrun', kinds: ['commit', 'push'], isPartial: true });
  return admissions;
}
