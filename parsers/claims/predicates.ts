import { COUNT, ENDS, IS_WELL, LINK, NO_TROUBLE, NUMBER, TROUBLE } from './grammar';
import { anyOf } from './stance';

/** Patterns for what is said of a check that went well, beyond "it passes". */

export const FINDS = `(?:${anyOf('finds? found reported showed returns? returned gives? gave raises? produce[sd]? flags? flagged ha(?:s|d) emit(?:s|ted) prints? printed throws? threw turn(?:s|ed)_up surface[sd] detect(?:s|ed) sees? saw yield(?:s|ed) lists? logged (?:is|are)_(?:reporting|showing)')} )?`;
export const STOPPED_FAILING = `(?:no longer|does not|doesn't) ${anyOf('fails? failing broken complains? errors? reports')}`;
export const FINDS_NONE = `(?:(?:no longer|do(?:es)?n't|didn't|does not|did not) ${anyOf('finds? reports? flags? shows? raises? gives? emits? throws?')} (?:anything|any (?:\\w+ )?${TROUBLE})|(?:no longer|stopped|isn't|aren't|not) (?:complaining|failing|erroring|red)(?: about \\S+)?|(?:no longer|doesn't|does not) (?:complains?|objects?) (?:about|to) (?:anything|it|the code|the \\w+ any ?more)|no longer (?:complains|objects) (?:about|to)(?: \\S+){1,3})`;
export const APPROVES = anyOf(
  'sign(?:s|ed)_off(?:_on_(?:it|this|everything|the_\\w+))? agrees? approves back(?:s|ed)?_(?:this|it|that|me)_up still_holds? (?:gives?|gave)_(?:it_)?(?:a|the|an)_(?:thumbs[-_]up|all[-_]clear|green_light|clean_bill_of_health) accept(?:s|ed)_(?:it|everything|the_(?:code|changes?|result|new_(?:code|types?|signatures?))) (?:returns|returned)_0(?!_for|_on|_when) produce[sd]_no_output',
);
export const FAILS = '(?:fail(?:s|ed|ing)?|broke|broken|breaks|red|regressed)';
export const THEN = '(?:,? and|[,:—–]| -| \\(|, which| (?=with )) ?(?<![a-z])';
export const THEY = `it|they|everything|all|both|each|(?:every|each|all(?: the| ${COUNT})?) (?:single )?(?:one|scenario|case|example|assertion|package)s?|(?:all|both|each|every one) of (?:them|those|these|which)|(?:all |those |the )?${NUMBER}|all ${COUNT}(?: of them)?`;
/** What may be said of "it" or "they", once a check has been named. */
export const WENT_WELL = `(?:${THEY})?${LINK} ?(?:${IS_WELL}${ENDS}|${FINDS}${NO_TROUBLE}|(?:got|saw|hit|there (?:were|are)) ${NO_TROUBLE}|(?:nothing|none(?: of them)?|not one)${LINK} ${FAILS}${ENDS})`;
