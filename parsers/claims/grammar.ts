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
/** Words that may stand before a noun. No verb that we know, and nothing that starts a clause. */
export const MODIFIER = `(?!${anyOf("and or but except besides into out that which is are was were no not to in on for with of i we it \\w+n't fail\\w* pass\\w* ran run fixed added updated wrote")} )${WORD} `;
export const NOUN = `(?:${MODIFIER}){0,4}${MARK}`;
export const ASIDE = '(?: \\([^()]{1,80}\\))?';
export const LIST = `${MARK}(?:${ASIDE}(?:,? (?:and|&|plus|as well as) |, | ?[/+] ?| )(?:(?:${NOUN}|fmt|format\\w{0,4}|‹›))){0,5}`;
export const POSTMODIFIER = `(?: ${anyOf('in for on under across of from covering around against i_(?:added|wrote|ran|touched) that_(?:i_added|cover|failed|(?:were|was)_(?:failing|red|broken))')}(?: (?!(?:and|not|never|should|will|would|to|may|might|can|could|must|that|which|\\w+n't) )(?:${WORD}|${MARK})){0,5}?(?<! (?:the|a|an|for|of|in|on|both)))?${ASIDE}(?:, including [^,]{1,60},)?`;
const ADVERB = anyOf(
  'now anymore before_and_after still all both also again already fully completely totally entirely finally each just consistently reliably indeed actually perfectly 100% then successfully too',
);
export const LINK = `(?:(?:'s|'re| ${anyOf(`${ADVERB} is are was were has have been do does did remains? stays? stayed continues?(?:_to)? (?:un(?:affected|changed|touched)|intact)_and keeps? (?:comes?|came)_(?:back|out|up) back_to back went goes turned looks? runs? ran re-?ran finish(?:es|ed) complete[sd]? exit(?:s|ed) reports? shows? confirmed verified`)})){0,4}`;
const PASSES = anyOf('pass(?:es|ed|ing)? succeed(?:s|ed|ing)? green successful(?:ly)?');
export const TROUBLE = anyOf(
  'errors? warnings? issues? problems? failures? violations? complaints? findings? offen[sc]es? diagnostics regressions? hitch',
);
export const NO = anyOf('no zero 0 without(?:_any|_a_single|_a)? not_a_single free_of no_longer_any');
export const NO_TROUBLE = `(?:with )?${NO} (?:(?:new|more|remaining|further|other|${MARK}) )?${TROUBLE}`;
export const IS_WELL = anyOf(
  `${PASSES} clean(?:ly)? happy ok okay fine clear satisfied quiet silent error-free warning-free (?:checks?|checked)_out holds?_up type-clean (?:goes|go|went|sails?|sailed|gets?|got)_through (?:with_)?(?:exit_)?(?:code_|status_)?0(?!_\\w) success`,
);
/** What may follow "pass" when it does not mean handing something over. */
export const ENDS = `(?= ?$| ?[,:;()|✓—–!?]| - | \\d| ${anyOf(`${ADVERB} and with without on in(?!_(?:an?|one|two|three|their|its)_|_the_(?!ci|container)) after locally here as for across under cleanly fine at since so because including against when once both every this end_to_end from using via per plus like first thanks following by along alongside together despite out_of straight throughout unchanged unmodified untouched as-is either \\w{3,14}ly(?!_\\w+ed_)`)}(?![\\w-]))`;
