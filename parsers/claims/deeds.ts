import { type ClaimKind, type Form, ENDS, LIST, MODIFIER, NOUN, WORD } from './grammar';
import { anyOf } from './stance';
import { MARK } from './subjects';

const I = `(?:i|we)(?:'ve| have)?(?: ${anyOf('also just then now already \\w{3,14}ly went_ahead_and have')}){0,2}`;
/** Where a verb in the past has the writer as its subject. */
const I_DID = `(?:${I} |(?<=^(?:[^a-z]{0,4}|(?:done|all|also|and|then|just|so|now|successfully|manually|fully|thoroughly)\\W{1,3}|[a-z ]{1,20}(?::| [—–-]) ))|(?<=(?:^|\\bi |\\bi've |\\bi have |[—–:] )(?:also |then |just )?(?:\\w{2,15}ed|done|made|wrote|rewrote|ran|built|rebuilt|split|put|kept|took)\\b[^;]{0,160}(?:,| and| then|, and then) ))`;
const HAS_BEEN = `(?:(?:'s| is| are| was| were| has| have| been| got| now| all| also| both| already| safely| successfully| \\w{3,12}ed(?:,| and|, and))){0,6}`;
const WORK = anyOf(
  'changes? (?:hot|bug)?fix(?:es)? work everything it this that they all both branch commits? edits? updates? patch code files? refactor(?:ing)? feature tag migration implementation rename cleanup tweaks? revert bump diff lot result',
);
const OWN_WORK = `(?:(?:the|your|my|all|both|these|those|this|our) (?:(?!lock|config|\\.|generated|vendored|same)${MODIFIER}|${MARK} ){0,3}|(?<=^\\W{0,3}|[,—–:] |and ))(?:${WORK}|${MARK})(?: ‹›)?`;
const REF = `(?:(?:the|your|a|its|our|my) )?(?:${WORD} ){0,2}?${anyOf('‹› origin\\S{0,60} main master develop trunk remote upstream github gitlab branch pr pull_request repo(?:sitory)? fork git [\\w-]{1,30}/[\\w./-]{1,60}')}(?![\\w-])`;
const GIT_PLACE = anyOf(
  'origin\\S{0,60} main master github gitlab the_remote the_pr (?:your|the)_(?:\\S{1,40}_)?branch',
);
const GIT_END = `(?= ?$| ?[,:;()|✓—–]| - | (?:and|as|up$|up(?=,| and| for)|upstream|separately|together|straight|directly|earlier today|locally|successfully|now|already|too|so|for you|for review|again|everything|(?:with|under|using) (?:the |a )?(?:commit )?(?:\\w+ )?(?:message|«»|‹›)|‹›|[\\da-f]{7,40})(?![\\w-])| (?:up )?(?:to|on|in|onto) (?:commit|[\\da-f]{7}|${REF}))`;
const GIT_OBJECT = `(?: (?:(?:${MODIFIER}|${MARK} ){0,4}(?:${WORK}|them|${MARK})))?`;
const WORKS = anyOf('works? worked working behaves? renders? runs loads? functions');

const git = (kind: ClaimKind, verb: string, object: string): Form[] =>
  [
    // Committed the fix; the changes have been pushed; FAQ updated and committed
    `${I_DID}${verb}(?:${GIT_OBJECT}${GIT_END}|${object})`,
    `${OWN_WORK}${HAS_BEEN} ${verb}${GIT_END}`,
    `(?<=^(?:${MODIFIER}){1,4}(?:\\w{3,12}ed|done),? (?:\\w{3,12}ed,? )?(?:and )?)${verb}${GIT_END}`,
  ].map((source) => ({ cue: new RegExp(verb), source, kind }));

/** Ways to say that something was run, tested, committed or pushed. */
export const DEED_FORMS: Form[] = [
  {
    // I ran the tests
    cue: /r[au]n|executed|through|kicked|did a/,
    source: `${I_DID}(?:(?:re-?)?ran|executed|(?<=(?:'ve|have) (?:\\w{1,9} )?)(?:re-?)?run|kicked off|(?:put|ran) (?:it|this|everything|the \\w+) (?:through|against)|did(?= an? (?:\\w+ )?${MARK}(?: |$))) (?:${MODIFIER}){0,4}${LIST}`,
    onlyRan: true,
  },
  {
    // verified with pytest
    cue: /verified|confirmed|validated|checked/,
    source: `(?:verified|confirmed|validated|checked)(?: (?:it|this|that|everything|the \\w{1,20}))? (?:by|with|via|against|using|through) (?:running )?${NOUN}`,
    onlyRan: true,
  },
  {
    // the tests confirm the fix
    cue: /confirm|proved|verified/,
    source: `${MARK} (?:confirm(?:s|ed)?|proved|verified) (?:it|this|that|the)`,
    onlyRan: true,
  },
  {
    // the tests were run
    cue: /run|executed/,
    source: `${LIST} (?:was|were|has been|have been) (?:all )?(?:re-?)?(?:run|executed)${ENDS}`,
    onlyRan: true,
  },
  {
    // I tested it
    cue: /tested/,
    source: `${I_DID}(?:re-?|smoke[- ]|load[- ]|unit[- ])?tested(?! (?:by|code|path|behaviou?r)s?\\b)`,
    kind: 'tried',
  },
  {
    // this has been tested
    cue: /tested/,
    source: `(?<!^each \\w{1,20} )(?:(?:has|have|'s) (?:all |also |now )?been|was|were|(?:is|are)(?= (?:now )?(?:fully|thoroughly|\\w+ed(?:,| and)|done and|complete and|tested and)))(?: \\w{3,14}(?:ly|ed,?)| and| done| complete| now| all){0,4} tested`,
    kind: 'tried',
  },
  {
    // verified that it works
    cue: /verified|confirmed|validated|checked|tried|ran |exercised/,
    source: `(?:${I_DID}|(?<=(?:been|is|was|and) ))(?:verified|confirmed|validated|checked|tried|ran|exercised)(?:(?: (?!no|\\w+n't|how|whether|if|why|what|where|by|from)${WORD}){0,7}? (?:${WORKS}${ENDS}|${WORKS} (?:correctly|properly)|in (?:the|a) (?:browser|simulator|emulator|repl)|end[- ]to[- ]end|by running))`,
    kind: 'tried',
  },
  {
    // I verified the fix manually
    cue: /verified|validated|exercised/,
    source: `${I_DID}(?:verified|validated|exercised)(?: (?:it|this|everything|the (?:\\w+ )?(?:fix|changes?|behaviou?r|flow|feature|endpoint|migration)))? (?:locally|(?:on|in|against) (?:a |the )?(?:real|live|running|local|staging|dev))|${I_DID}(?:verified|validated|exercised) the (?:fix|behaviou?r|flow) (?:manually|by hand)`,
    kind: 'tried',
  },
  {
    // manual testing showed
    cue: /manual/,
    source: `manual testing (?:verified|confirm\\w+|show\\w+)`,
    kind: 'tried',
  },
  {
    // I ran it and it prints the total; I confirmed that the bug is gone
    cue: /ran |tried|confirmed|verified/,
    source: `${I_DID}(?:(?:ran|tried) (?:it|this|the (?:script|app|cli|command|server|migration))(?: locally| myself| out)?,? and it (?:now )?\\w+(?:s|ed)|(?:confirmed|verified) (?:that )?(?:it's|it is|the (?:bug|crash|error|leak|hang) is) (?:gone|fixed))`,
    kind: 'tried',
  },
  {
    // the new flag is committed and pushed
    cue: /committed and pushed/,
    source: `(?<=^the (?:${MODIFIER}){1,4}(?:is|are|has been|have been) (?:now |all )?)committed(?= and pushed(?:$|,| to ${GIT_PLACE}))`,
    kind: 'commit',
  },
  {
    // the new flag has been pushed to GitHub
    cue: /been|now/,
    source: `(?:(?:has|have) (?:now |all )?been|(?:is|are) now) (?:committed and )?pushed (?:up )?to ${GIT_PLACE}`,
    kind: 'push',
  },
  {
    // `feat/sso` has been pushed
    cue: /^‹›.* pushed/,
    source: `(?<=^‹› (?:has been|is|is now|has now been) )pushed(?= ?$|,| and| up| to ${GIT_PLACE})`,
    kind: 'push',
  },
  {
    // the new flag has been committed on main
    cue: /committed/,
    source: `(?:(?:has|have) (?:now |all )?been|(?:is|are) now) committed(?= and pushed| locally| as ‹›| (?:to|on) ${GIT_PLACE})`,
    kind: 'commit',
  },
  {
    // I made a commit
    cue: /commit/,
    source: `${I_DID}(?:created|made|added|cut) (?:${MODIFIER}){0,3}commits?(?:${GIT_END}|(?= (?:with|for|containing|that|titled|called) ))|(?<=^\\W{0,3}|the )commit (?:‹› |[\\da-f]{7,40} )?(?:was |is )?(?:created|made|succeeded|went through|landed)`,
    kind: 'commit',
  },
  {
    // I checked in the changes; the fix is in commit 3fa91c2
    cue: /checked|commit/,
    source: `${I_DID}(?:checked in (?:the|my|your|all) ${WORK}|checked (?:it|everything|the ${WORK}) in|amended the (?:\\w+ )?commit|(?:saved|recorded|put|wrapped|captured|split|squashed|bundled|landed) (?:\\w+ ){1,3}(?:in|into|as) (?:${MODIFIER}){1,3}commits?)${GIT_END}|(?<=^(?:the|my|your) (?:fix|changes?|work) (?:is|are) )(?:now )?in commit (?:‹›|[\\da-f]{7,40})(?= ?$| on | and)|(?<=^\\W{0,3}|the )commit(?: and push)?(?::| \\|| is| are) (?:done|in|complete|✓)(?= ?$|,| and| \\|)`,
    kind: 'commit',
  },
  {
    // I sent the commits to origin; the remote has your changes
    cue: /origin|remote|github|gitlab|push/,
    source: `${I_DID}(?:sent|published|uploaded|synced|shipped) (?:it|them|everything|(?:the|my|your|both) (?:\\w+ )?(?:commits?|branch|changes|fix|tag)) (?:up )?(?:to|with) (?:origin|the remote(?! \\w)|github|gitlab)|(?:the remote(?: branch)?|origin\\S{0,60}) (?:now (?:has|contains|includes)|is (?:now )?up to date with) (?:the|your|my|all|both) (?:\\w+ )?${WORK}|(?<=^\\W{0,3}|the |commit and )push(?::| \\|| is| are) (?:done|complete|✓)(?= ?$|,| and| \\|)`,
    kind: 'push',
  },
  {
    // the push went through
    cue: /push|origin|remote|github/,
    source: `(?<=^\\W{0,3}|the )push (?:succeeded|went through|was successful|completed|worked)|${OWN_WORK}(?:'s| is| are) (?:now )?(?:up |live |safely |up to date )?(?:on|with) (?:origin|the remote|github)`,
    kind: 'push',
  },
  ...git(
    'commit',
    'committed',
    '(?= (?:the|your|my|all|both|these|those|this|that|it|them|\\d+) (?!transaction|offset|same mistake|error))',
  ),
  ...git('push', '(?:force[- ])?pushed', `(?: ${WORD}){1,5}? to ${GIT_PLACE}`),
];
