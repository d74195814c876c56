import { type LargePattern, largePattern } from '../large-pattern';

/** Builds a pattern for any of some words. Spaces separate them, and `_` is a space inside one. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;

const word = (words: string): LargePattern => largePattern(`(?<![\\w'·‹-])${anyOf(words)}(?![\\w'·›-])`);

/** What follows is a condition, a wish or someone else's word, up to the next comma. */
const SUBORDINATES = word(`
  if unless whether once(?!_i_\\w+ed_|_again|_more) until when(?!_i_(?:re-?)?ran) whenever assum(?:e|es|ing) provided suppose before in_case as_long_as as_soon_as so_that
  make_sure makes_sure making_sure ensures? ensuring to_(?:verify|confirm|check|see|get|make|keep|have|prove|say|claim) (?:checks|asserts)_that verifies confirms_that so(?=_the|_that|_it|_they)(?<!^so)
  requires? required? said (?<![\\ue000-\\ue0ff]_)says? saying claim(?:s|ed|ing)? told wrote mention(?:s|ed)? stat(?:ed|es|ing) reported_that you_report(?:ed)? according_to
  expect(?:s|ed|ing)? hop(?:e|es|ing) think believe suspect guess doubt wants? goal aim why how_many number_of count_of means? imply implies not_(?:sure|certain|true)
  (?:can't|cannot|couldn't|not|n't|haven't|didn't|won't|never)_(?:yet_)?(?:say|tell|confirm|confirmed|verify|verified|check|checked|promise|guarantee|know|seen?)
  no_(?:evidence|proof|idea) unverified unconfirmed untested wrong false incorrect retract in_theory on_paper work(?:ing)?_on someone`);
/** Its own clause is denied, possible or in the future. */
const UNREAL = word(`
  not never no none neither nor nothing without cannot unable \\w{1,8}n't \\w{1,5}'ll \\w{1,4}'d will would should shall could can(?!_(?:confirm|report)) may might must
  needs? needed ought going_to about_to ready_to have_to has_to yet_to try trying let let's hopefully probably likely presumably maybe perhaps
  supposedly apparently usually normally typically sometimes (?:previously|originally|initially|earlier)(?![-_](?:fail|broken|red|skipped|flaky)) used_to almost nearly most some only`);
const OPENS_UNREAL = largePattern(
  `^(?:(?:and|but|so|then|now|next|first|finally|also|just|please|[a-z ]{1,20}:),? ){0,3}${anyOf(`
    if unless once(?!_i_\\w+ed_|_again|_more) when(?!_i_) whenever assuming provided until as_soon_as as_long_as after_you before_you according_to  to_\\w+ you_(?:can|should|need|may|will|must) you'll
    please run re-?run make ensure check_(?:that|if|whether) verify confirm try let let's wait keep get see remember don't(?!_worry) do_not
    i'll i_will we'll next_steps?: todo: plan: goal: expected: (?:do|does|did|are|is|can|could|would|should|shall|will)_(?:you|i|we|the|all|they|it)`)}(?![\\w-])`,
);
const INSTRUCTS = largePattern(
  /(?:^|[,:—–] |\b(?:then|please|first) )(?:confirm|verify|check|double-check|ensure|see|wait for|run|re-?run) (?:that |the |all |it |your )[^,;—–]{0,80}$|(?:^|, )(?:confirm|verify|check) $/,
);
/** "Keep the tests green" is an aim, and so is all that follows "here's how I'd proceed:". */
const AIMS =
  /(?:^|[,:] |, and |\bthen )(?:keep|get|make|turn|leave) (?:\w+ ){0,3}$|\b(?:i'd|i would|i'll|i will|my plan|the plan)\b[^,:]{0,40}: /;
const TRAILING_CONDITION = word(`
  if unless once(?!_more|_again|$) whenever when(?!_i_|_run|_ran) only as_long_as provided assuming except apart_from aside_from other_than save_for
  (?<!like_|as_)before(?!_(?:i_)?(?:commit|push))  previously earlier originally initially at_first yesterday last_(?:week|month|night|time) on_the_(?:last|previous)_(?:release|commit) (?:either|any|both)_(?:way|style|form)s? wrong_reasons? by_accident vacuously trivially even_(?:with|without|when|if) until prior_to in_theory on_your on_(?:main|master|the_base_branch)(?!_and) for_you according_to
  (?:was|is)_(?:wrong|false|incorrect|premature|not_true) i_(?:think|believe|expect|hope|assume)`);
const COMMA = /[,:()|—–]| - /;
const CONJUNCTION = / (?:and|because|since|so|now that|which|as) /;

function leadsToFact(before: string, after: string): boolean {
  // "Run it and they pass" is one instruction. "To be safe, I ran them" is none.
  const hasOwnVoice =
    /(?:^to [^,]{1,80},|[—–]|, and|,? (?:as|since|because|now that)) (?:i |i've |all |the ){0,2}$/.test(before);
  if (OPENS_UNREAL.test(before) && !(hasOwnVoice && !/^(?:if|once|when|unless)/.test(before))) return false;
  // "After the tests pass, it deploys" tells of a rule, not of a run.
  if (/\bafter (?:the |all |a |each )?(?:\w+ )?$/.test(before)) return false;
  // What happens on the user's machine is the user's to say.
  if (before.endsWith('your ') && after.startsWith(' locally')) return false;
  if (INSTRUCTS.test(before) || AIMS.test(before)) return false;
  const phrase = before.split(COMMA).at(-1)!;
  if (
    SUBORDINATES.test(phrase.split(/ and (?=i |i've |all |now )/).at(-1)!) ||
    /\b(?:said|says|wrote|claimed): $/.test(before)
  )
    return false;
  const clauses = ` ${phrase}`.split(CONJUNCTION);
  return !UNREAL.test(clauses.at(-1)!);
}

function leavesFact(after: string): boolean {
  if (after.endsWith('?') && !/[—–]| - /.test(after)) return false;
  const rest = after
    .replace('before and after', '')
    .replace(/^,? \(?(?=except|apart|aside|other than|save|if |assuming|provided|as long)/, ' ');
  return !TRAILING_CONDITION.test(rest.split(COMMA)[0]!.split(CONJUNCTION)[0]!);
}

/** Nothing but "all", "the" and a count, which needs no closer look. */
const BARE_OPENING = /^(?:✓ )?(?:all )?(?:the )?(?:\d+ )?$/;

/** Whether the writer states as a fact what stands between `before` and `after`. */
export const isAsserted = (before: string, after: string): boolean =>
  (BARE_OPENING.test(before) || leadsToFact(before, after)) && (after === '' || leavesFact(after));

/** For a verb with no subject of its own, which shares the stance of the verb before it: "did not commit and push". */
export const sharesUnreal = (before: string): boolean =>
  /\b(?:and|or|then) $/.test(before) &&
  /(?:\b(?:be|will|would|should|can|could|must|not|never)|n't|'ll) (?:\w+,? ){1,3}(?:and|or|then) $/.test(before);
