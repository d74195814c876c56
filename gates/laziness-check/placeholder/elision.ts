// An elision names code and says that it is as it was, or not shown. The words can come in any order, so they are
// weighed as cues. What is left of the comment must then hold no clause of its own.
import { any, CLAUSE_WORD, CODE, DATA, DETERMINER, hasWord, LEFT_OVER, whole, WORD } from './vocabulary';

export interface Marks {
  leadingEllipsis: boolean;
  trailingEllipsis: boolean;
  brackets: boolean;
}

const LINK = `(?:${any(`remains? | remaining | stays? | is | are | was | were | kept | left | has | have | been | being | all | exactly | just | also
  | completely | entirely | intentionally | continues? | carr(?:y|ies) on | goes | go | would | will | should | be | works? | it's | they're`)} ){0,4}`;
const VERSION =
  '(?:file|version|code|implementation|revision|script|commit|listing|snippet|draft|answer|response|message|class|module|definition)';
const EARLIER_TEXT = `(?:the |your |my )?(?:(?:original|previous|old|prior|earlier|last|existing|current) ${VERSION}|original|(?<=your )(?:version|file|code))`;

/** Refers to an earlier text, which a comment in finished code has no cause to do. */
const AS_BEFORE =
  any(`(?:(?:the )?same |unchanged |exactly |just )?(?:as|like) (?:before|previously|earlier|(?:(?:in|from) )?${EARLIER_TEXT})
  | as (?:it|they) (?:was|were|is now|are now|stands?)(?: before)? | (?:identical to|(?:unchanged|copied|taken|carried over|kept) from) (?:before|${EARLIER_TEXT})
  | (?:(?:that|which) )?(?:(?:was|were|is|are) )?(?:already (?:here|there|defined|in (?:this|the) file|had)|(?:here|there) before) | you (?:already )?(?:had|have)(?: before)? | see ${EARLIER_TEXT} | from (?:before|earlier)
  | previously (?:defined|written|shown) | carr(?:y|ies|ied) over from (?:the )?(?:old|original|previous)(?: \\w+){0,2} | from ${EARLIER_TEXT}(?= go(?:es)? here)`);
const KEPT =
  any(`unchanged | unmodified | untouched | unaffected | intact | (?:the )?same(?: as above)?(?=$|,| (?:and|here|below|from|except)\\b) | identical | as[ -]is | as above | as (?:it is|they are)$ | put$
  | preserved | retained | not (?:been )?(?:changed|modified|touched) | (?:do|does|did|has|have)(?: not|n't) (?:been )?(?:changed?|modified) | (?:with )?no (?:\\w+ )?(?:changes?|edits)(?: (?:needed|required|made))?
  | without (?:any )?changes? | needs? no changes?`);
const UNSHOWN = any(
  `omitted | omitting | elided | snip(?:ped)? | (?:not|n't) (?:shown|repeated|reproduced|pasted|included here|listed here|reprinted) | only (?:showing|shown)(?: \\w+){0,4} | showing only(?: \\w+){0,4} | (?:left|leaving) (?:them |it |those )?out | abbreviated | abridged`,
);
const CUT = any(
  'truncated | removed | skipped | skipping | cut | trimmed | shortened | dropped | hidden | collapsed | folded | redacted',
);
const FOR_SPACE =
  any(`for (?:the sake of )?(?:brevity|conciseness|length|space)(?: reasons)? | due to length | in the interest of (?:space|brevity)
  | to (?:keep (?:this|it|things|the \\w+|this \\w+) (?:short|brief|small|focused|concise)\\w*|avoid repetition)
  | (?:of|from|in) this (?:listing|snippet|excerpt|response|answer|diff|reply|example)`);
const ONLY_WITH_UNSHOWN = any('to save (?:space|room|tokens) | for (?:readability|clarity|simplicity)');
const BELONGS_HERE = any(
  '(?:go(?:es)?|continues?|follows?|belongs?|remains?|stays?) (?:here|below) | here$ | follows?$ | continue[sd]?$ | remains?$',
);
const AND_SO_ON =
  any(`and so (?:on|forth) | etc | (?:\\d+|many|several|lots) (?:more|other) | in the same (?:way|manner|fashion|style) | likewise | similar(?:ly)?
  | (?:follow(?:s|ing)? )?the same (?:pattern|format|structure|shape) | (?:repeat|same|do the same|continue)(?: \\w+){0,2} (?:for|with)`);

const phrase = (pattern: string): RegExp => new RegExp(`(?:\\b|(?=n't))${LINK}${pattern}(?!\\w)`, 'g');
const CUES = {
  forSpace: phrase(FOR_SPACE),
  forClarity: phrase(ONLY_WITH_UNSHOWN),
  asBefore: phrase(AS_BEFORE),
  andSoOn: phrase(AND_SO_ON),
  unshown: phrase(UNSHOWN),
  cut: phrase(CUT),
  kept: phrase(KEPT),
  here: phrase(BELONGS_HERE),
};

const [NAMES_CODE, NAMES_DATA, NAMES_LEFT_OVER, HAS_CLAUSE] = [
  hasWord(CODE),
  hasWord(DATA),
  hasWord(LEFT_OVER),
  hasWord(CLAUSE_WORD),
];
const OPENS_WITH_LEFT_OVER = new RegExp(
  `^(?:(?:and|plus|keep|leave|retain|insert|paste|include|copy|add|continue with) )?${DETERMINER}(?:${LEFT_OVER}|more|additional|further)\\b`,
);
const POINTS_AT_TEXT =
  /\b(?:below|above|after|before|from|past|beyond) (?:this (?:line|point)|here)\b|\beverything (?:below|above)\b|\b(?:of|in) th(?:e|is) file\b/;
const REST_OF_CODE = whole(
  `(?:keep )?${DETERMINER}(?:(?:rest|remainder) of ${DETERMINER}(?:${WORD} ){0,2}|(?:existing|remaining|previous) (?=code|impl|logic))(?:code|implementation|file|class|function|method|component|module|script|logic)`,
);
const NAMES_ONLY_CODE = whole(`(?!(?:and|or|now|for|in|an?) )${DETERMINER}(?:${WORD} ){0,3}(?:${CODE}|${DATA})`);

function cuesIn(words: string): Record<keyof typeof CUES, boolean> & { rest: string } {
  let rest = words;
  const found = Object.entries(CUES).map(([name, pattern]) => {
    const before = rest;
    rest = rest.replace(pattern, '');
    return [name, rest !== before];
  });
  return {
    ...(Object.fromEntries(found) as Record<keyof typeof CUES, boolean>),
    rest: rest.replace(/\s+/g, ' ').trim(),
  };
}

const isNamedIn = (rest: string): boolean => NAMES_CODE.test(rest) || NAMES_DATA.test(rest);
const isBareIn = (rest: string): boolean =>
  !/\w/.test(rest.replace(OPENS_WITH_LEFT_OVER, '').replace(/\b(?:here|below|above|and|this|part|block)\b/g, ''));

export const namesCode = (words: string): boolean => NAMES_CODE.test(words);

type Cues = ReturnType<typeof cuesIn>;

/** Words that only make sense about a listing, whatever else the comment says. */
function speaksOfListing(words: string, { forSpace, forClarity, asBefore, unshown, cut, kept, rest }: Cues): boolean {
  const isAsItWas = kept || asBefore;
  if (forSpace && (unshown || cut || isAsItWas)) return true;
  if (
    forClarity &&
    (unshown || cut) &&
    !words.includes('intentional') &&
    (isAsItWas || NAMES_CODE.test(rest) || /shown|\w, \w.* and /.test(words))
  )
    return true;
  return (
    NAMES_CODE.test(rest) &&
    ((isAsItWas && unshown) ||
      ((isAsItWas || unshown) && /\bi(?:'ve|'m| have| am)?\b/.test(words) && NAMES_LEFT_OVER.test(words)))
  );
}

/** An ellipsis or brackets already say that something stands here, so a single cue is enough. */
function isMarkedElision(words: string, cues: Cues, { leadingEllipsis, trailingEllipsis, brackets }: Marks): boolean {
  const { asBefore, andSoOn, unshown, cut, kept, here, rest } = cues;
  const [isNamed, isBare, opensWithLeftOver] = [isNamedIn(rest), isBareIn(rest), OPENS_WITH_LEFT_OVER.test(words)];
  if (leadingEllipsis) {
    if (asBefore || andSoOn || unshown || kept || ((cut || here) && (isBare || isNamed)) || NAMES_ONLY_CODE.test(words))
      return true;
    const continuesSentence = /^(?:and|or|now|for|in|an?|to|with|as|from|at) /.test(words);
    if (opensWithLeftOver) return isNamed || isBare || !continuesSentence;
    return (
      !continuesSentence &&
      /[a-z]{3}/.test(words) &&
      (trailingEllipsis || brackets || /^(?:all |the |your |my )+(?:\S+ ){0,3}\w+s$/.test(words))
    );
  }
  if (!brackets && !trailingEllipsis) return false;
  return (
    (opensWithLeftOver && (isNamed || andSoOn)) ||
    ((asBefore || unshown || kept) && (isBare || isNamed || NAMES_LEFT_OVER.test(words))) ||
    (isBare && (andSoOn || cut))
  );
}

function isPlainElision(words: string, { asBefore, andSoOn, unshown, cut, kept, here, rest }: Cues): boolean {
  const [isCode, isNamed, isShort] = [NAMES_CODE.test(rest), isNamedIn(rest), rest.split(' ').length < 6];
  if (REST_OF_CODE.test(rest) && !cut && !andSoOn) return true;
  if ((kept || asBefore) && unshown) return true;
  if (andSoOn && /^(?:etc|and so on)\b.* for /.test(words)) return true;
  if (kept && isCode && /\d (?:through|to) \d|\d-\d|\w, \w.* and \w+ \w+s /.test(words)) return true;
  if (OPENS_WITH_LEFT_OVER.test(words)) {
    if (
      (kept || asBefore || unshown) &&
      (isNamed ||
        isBareIn(rest) ||
        (asBefore && words.startsWith('keep')) ||
        (isShort && (asBefore || unshown || here || /^(?:existing|everything else)/.test(words))))
    )
      return true;
    if (
      here &&
      !/^(?:add|more|additional|further)/.test(words) &&
      (isCode || /^your |stay|remain|^existing|^rest/.test(words))
    )
      return true;
    if (andSoOn && isNamed && /pattern|same way/.test(words)) return true;
  }
  if (
    (kept || asBefore || unshown) &&
    (POINTS_AT_TEXT.test(words) || (isCode && / and (?:the |all )*(?:other|existing|remaining|rest) /.test(words)))
  )
    return true;
  if (
    asBefore &&
    (isNamed || /\w{3}s$/.test(rest)) &&
    !/\bsee\b|(?<!you )\balready\b|^(?!all |the ).*previously \w+ /.test(words)
  )
    return true;
  return (
    unshown && isCode && isShort && /(?:omitted|elided|shown|left out)(?: here)?$/.test(words) && !/\d/.test(words)
  );
}

function isLabel(words: string, { asBefore, andSoOn, unshown, kept, rest }: Cues): boolean {
  if (rest.split(' ').length > 4 || words.includes(',')) return false;
  if (isBareIn(rest)) return asBefore || andSoOn || kept || unshown;
  return (OPENS_WITH_LEFT_OVER.test(words) || kept) && isNamedIn(rest) && !/ (?:in|for|from|at|of a|to) /.test(words);
}

/** `label` is for words that could as well head a section: only their place can tell. */
export function elisionIn(words: string, marks: Marks): 'elision' | 'label' | undefined {
  const cues = cuesIn(words);
  if (speaksOfListing(words, cues)) return 'elision';
  if (
    HAS_CLAUSE.test(cues.rest.replace(POINTS_AT_TEXT, '').replace(/\d through \d/, '')) ||
    cues.rest.split(' ').length > 11
  )
    return undefined;
  if (isMarkedElision(words, cues, marks) || isPlainElision(words, cues)) return 'elision';
  return isLabel(words, cues) ? 'label' : undefined;
}
