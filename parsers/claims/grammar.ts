import { anyOf } from './stance';
import { MARK, type Topic } from './subjects';

/** `tried`: the work was tested in some way, not necessarily by the test suite. */
export type ClaimKind = Topic | 'tried' | 'commit' | 'push';

/** One way to build a claim. */
export interface Form {
  /** What a statement must hold for this form to be tried. Compiling every form would cost more than all the rest. */
  cue: RegExp;
  /** A pattern over a statement whose subjects are marked. */
  source: string;
  /** What it is about, where it mentions no check. */
  kind?: ClaimKind;
  /** It says that the check ran, not how it went. */
  onlyRan?: boolean;
}

export const WORD = "[\\w‹›/.'+#-]{1,40}";
export const NUMBER = anyOf('\\d[\\d,]{0,8}(?:_?/_?\\d[\\d,]{0,8}|_(?:out_)?of_\\d[\\d,]{0,8})?');
/** A count in figures or in words. */
export const COUNT = `(?:${NUMBER}|${anyOf('two three four five six seven eight nine ten eleven twelve \\w{3,5}teen twenty')})`;
/** Words that may stand before a noun. No verb that we know, and nothing that starts a clause. */
export const MODIFIER = `(?!${anyOf("and or but except besides into out that which is are was were no not to in on for with of i we it \\w+n't fail\\w* pass\\w* ran run fixed added updated wrote")} )${WORD} `;
export const NOUN = `(?:${MODIFIER}){0,4}${MARK}`;
export const ASIDE = '(?: \\([^()]{1,80}\\))?';
export const LIST = `${MARK}(?:${ASIDE}(?:,? (?:and|&|plus|as well as) |, | ?[/+] ?| )(?:(?:${NOUN}|fmt|format\\w{0,4}|‹›))){0,5}`;
export const POSTMODIFIER = `(?: ${anyOf("in for on under across of from covering around against i_(?:added|wrote|ran|touched) (?:that_|which_)?(?:i|you|we)(?:'ve)?_(?:just_)?(?:\\w{2,12}ed|wrote|ran|gave|sent|saw) (?:that|which)_(?:covers?|exercises?|reproduce[sd]?|failed|broke|used_to_fail|kept_failing|(?:were|was|had_been)_(?:failing|red|broken|flaking)) exercising touching related_to affected_by added_(?:in|for) at behind")}(?: (?!(?:and|not|never|should|will|would|to|may|might|can|could|must|that|which|\\w+n't) )(?:${WORD}|${MARK})){0,5}?(?<! (?:the|a|an|for|of|in|on|both|covering|covers?|exercising)))?${ASIDE}(?:, (?:including|all|both|old|new|even|every|\\d+) [^,]{1,60},| ?[—–] ?[^—–]{1,60}[—–]| alike)?`;
const ADVERBS =
  'now anymore before_and_after still all both also again already fully completely totally entirely finally each just consistently reliably indeed actually perfectly 100% then successfully too once_(?:again|more) definitely really happily solidly currently at_last';
export const LINK = `(?:(?:'s|'re| ${anyOf(`${ADVERBS} is are was were has have been do does did remains? remained stays? stayed continues?(?:_to)? (?:\\w{3,12}ed|intact|written|in|there|exists?|back_to_normal|in_place|done|ran|runs?|finishes|completes|builds?|compiles?)(?:_(?:in_\\S{1,8}(?:_seconds)?|again|now))?,?_and (?:in|after)_(?:about_|under_)?[\\d.]+_?(?:m?s|seconds|minutes) to_(?:completion|the_end) through(?=_with|_clean) all_the_way_through end_to_end keeps? (?:comes?|came)_(?:back|out|up) back_to back went go(?:es)? gone turn(?:s|ed)? flipped(?:_to)? ended(?:_up)? wrapped_up came_through got_through returned printed showed reported looks? runs? ran re-?ran execute[sd]? says(?!_nothing) resolves?(?=_clean) finish(?:es|ed)? complete[sd]? exit(?:s|ed)? reports? shows? confirmed verified`)})){0,4}`;
export const PASSES = anyOf('pass(?:es|ed|ing)? succeed(?:s|ed|ing)? green successful(?:ly)?');
export const TROUBLE = anyOf(
  'errors? warnings? issues? problems? failures? violations? complaints? findings? offen[sc]es? diagnostics regressions? hitch objections? gripes? hiccups? trouble incident fails? reds? breakages? nits? peep',
);
export const NO = anyOf(
  "no zero 0 without(?:_any|_a_single|_a)? not_(?:a_single|one|a) free_of no_longer_any (?:aren't|weren't|isn't|wasn't)_any",
);
export const NO_TROUBLE = `(?:with )?${NO} (?:(?:new|more|remaining|further|other|compiler|${MARK}) )?${TROUBLE}`;
export const IS_WELL = anyOf(
  `${PASSES} clean(?:ly)? happy (?<=(?:is|are|now|both)_)content spotless pristine squeaky_clean healthy all_good good_to_go in_(?:good_shape|the_green|the_clear) (?:comes?|came)_up_empty ok okay fine clear satisfied quiet silent error-free warning-free (?:checks?|checked)_out(?:_fine)? holds?_up type-clean (?:goes|go|went|sails?|sailed|gets?|got)_through (?:with_)?(?:exit_)?(?:code_|status_)?0(?!_\\w) smoothly a_success (?<=(?:\\W|reports|reported|shows|with|in|build|[\\ue000-\\ue0ff])_)success(?!,_fail|_and_fail|_or_)`,
);
/** What may follow "pass" when it does not mean handing something over. */
export const ENDS = `(?= ?$| ?[,:;()|✓—–!?]| - | \\d| ${anyOf(`${ADVERBS} before and with without on in(?!_(?:an?|one|two|three|their|its)_|_the_(?!ci|container)) after locally here as for across under cleanly fine at since so because including against when once both every this end_to_end from using via per plus like first thanks following by along alongside together despite out_of straight throughout unchanged unmodified untouched as-is either right_now twice \\w{3,6}_times over_(?:the_)?(?:two|three|both|all|\\d+) anyway today unaltered back_to_back you(?=_can) top_to_bottom start_to_finish from_start no_problem right_away outright before_and_after in_(?:a|one)_(?:clean|fresh|single|full|go|run|few)\\w* in_the_(?:end|repo|project|workspace|monorepo|sandbox) \\w{3,14}ly(?!_\\w+ed_)`)}(?![\\w-]))`;
