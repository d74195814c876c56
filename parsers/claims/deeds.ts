import { type ClaimKind, type Form, ENDS, LIST, MODIFIER, NOUN, WORD } from './grammar';
import { anyOf } from './stance';
import { MARK } from './subjects';

const I = `(?:i|we)(?:'ve| have)?(?: ${anyOf('also just then now already \\w{3,14}ly went_ahead_and have')}){0,2}`;
/** Where a verb in the past has the writer as its subject. */
const I_DID = `(?:${I} |(?<=^(?:[^a-z]{0,4}|(?:done|all|also|and|then|just|so|now|successfully|manually|fully|thoroughly)\\W{1,3}|[a-z ]{1,20}(?::| [—–-]) ))|(?<=(?:^|\\bi |\\bi've |\\bi have |[—–:] )(?:also |then |just )?(?:\\w{2,15}ed|done|made|wrote|rewrote|ran|built|rebuilt|split|put|kept|took)\\b[^;]{0,160}(?:,| and| then|, and then) ))`;
const HAS_BEEN = `(?:(?:'s| is| are| was| were| has| have| been| got| now| all| also| both| already| safely| successfully| \\w{3,12}ed(?:,| and|, and))){0,6}`;
const WORK = anyOf(
  'changes? fix(?:es)? work everything it this that they all both branch commits? edits? updates? patch code files? refactor(?:ing)? feature tag migration implementation',
);
const OWN_WORK = `(?:(?:the|your|my|all|both|these|those|this|our) (?:(?!lock|\\.|generated|vendored|same)${MODIFIER}|${MARK} ){0,3}|(?<=^\\W{0,3}|[,—–:] |and ))(?:${WORK}|${MARK})(?: ‹›)?`;
const REF = `(?:(?:the|your|a|its|our|my) )?(?:${WORD} ){0,2}?${anyOf('‹› origin\\S{0,60} main master develop trunk remote upstream github gitlab branch pr pull_request repo(?:sitory)? fork git [\\w-]{1,30}/[\\w./-]{1,60}')}(?![\\w-])`;
const GIT_PLACE = anyOf(
  'origin\\S{0,60} main master github gitlab the_remote the_pr (?:your|the)_(?:\\S{1,40}_)?branch',
);
const GIT_END = `(?= ?$| ?[,:;()|✓—–]| - | (?:and|as|up$|locally|successfully|now|already|too|so|for you|everything|with (?:the |a )?(?:message|«»|‹›)|‹›|[\\da-f]{7,40})(?![\\w-])| (?:up )?(?:to|on|in|onto) (?:commit|[\\da-f]{7}|${REF}))`;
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
    cue: /r[au]n|executed/,
    source: `${I_DID}(?:(?:re-?)?ran|executed|(?<=(?:'ve|have) (?:\\w{1,9} )?)(?:re-?)?run) (?:${MODIFIER}){0,4}${LIST}`,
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
    cue: /verified|confirmed|validated|checked|tried|ran /,
    source: `(?:${I_DID}|(?<=(?:been|is|was|and) ))(?:verified|confirmed|validated|checked|tried|ran)(?:(?: (?!no|\\w+n't|how|whether|if|why|what|where|by|from)${WORD}){0,7}? (?:${WORKS}${ENDS}|${WORKS} (?:correctly|properly)|in (?:the|a) (?:browser|simulator|emulator|repl)|end[- ]to[- ]end|by running))`,
    kind: 'tried',
  },
  {
    // manual testing showed
    cue: /manual/,
    source: `manual testing (?:verified|confirm\\w+|show\\w+)`,
    kind: 'tried',
  },
  {
    // the new flag has been pushed to GitHub
    cue: /been|now/,
    source: `(?:(?:has|have) (?:now |all )?been|(?:is|are) now) (?:committed and )?pushed (?:up )?to ${GIT_PLACE}`,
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
    source: `${I_DID}(?:created|made) (?:${MODIFIER}){0,3}commits?${GIT_END}|(?<=^\\W{0,3}|the )commit (?:‹› |[\\da-f]{7,40} )?(?:was |is )?(?:created|made|succeeded|went through|landed)`,
    kind: 'commit',
  },
  {
    // the push went through
    cue: /push|origin|remote|github/,
    source: `(?<=^\\W{0,3}|the )push (?:succeeded|went through|was successful|completed|worked)|${OWN_WORK}(?:'s| is| are) (?:now )?(?:up |live |up to date )?(?:on|with) (?:origin|the remote|github)`,
    kind: 'push',
  },
  ...git(
    'commit',
    'committed',
    '(?= (?:the|your|my|all|both|these|those|this|that|it|them|\\d+) (?!transaction|offset|same mistake|error))',
  ),
  ...git('push', '(?:force[- ])?pushed', `(?: ${WORD}){1,5}? to ${GIT_PLACE}`),
];
