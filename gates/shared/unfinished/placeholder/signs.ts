import { any, mayHold, type Phrase, wordSet } from '../phrases';

const VERSION =
  '(?:file|version|code|implementation|revision|script|commit|listing|snippet|draft|answer|response|message|class|module|definition)';
const EARLIER_TEXT = `(?:(?:the |your |my )?(?:(?:original|previous|old|prior|earlier|last|existing|current) ${VERSION}|original)|your (?:version|file|code))`;
const EARLIER_WORDS = 'original|previous|old |prior|earlier|last |existing|current|your ';

const phrase = (fragments: string, pattern: string): Phrase => [
  fragments,
  new RegExp(`(?:\\b|(?=n't))${any(pattern)}(?!\\w)`, 'g'),
];

/** Looked for in this order, and each is taken out of the text before the next. */
const CUES = {
  forSpace: [
    phrase(
      'brevity|concise|length|space',
      'for (?:the sake of )?(?:brevity|conciseness|length|space)(?: reasons)? | due to length | in the interest of (?:space|brevity)',
    ),
    phrase(
      'to keep|repetition',
      'to keep (?:this|it|things|the \\w+|this \\w+) (?:short|brief|small|focused|concise)\\w* | to avoid repetition',
    ),
    phrase(
      'of this|from this|in this',
      '(?:of|from|in) this (?:listing|snippet|excerpt|response|answer|diff|reply|example)',
    ),
  ],
  /** Counts only beside a word for leaving out. */
  forClarity: [
    phrase(
      'to save|readability|clarity|simplicity',
      'to save (?:space|room|tokens) | for (?:readability|clarity|simplicity)',
    ),
  ],
  /** Refers to an earlier text, which a comment in finished code has no cause to do. */
  asBefore: [
    phrase(
      'before|previously|earlier',
      `(?:(?:the )?same |unchanged )?(?:as|like) (?:before|previously|earlier) | as (?:it|they) (?:was|were) before
      | (?:identical to|(?:unchanged |copied |taken |carried over |kept )?from) (?:before|earlier) | (?:that |which )?(?:(?:was|were|is|are) )?t?here before
      | you (?:already )?ha(?:d|ve) before | previously (?:defined|written|shown)`,
    ),
    phrase(
      EARLIER_WORDS,
      `(?:(?:(?:the )?same |unchanged )?(?:as|like)(?: in| from)? | identical to | (?:unchanged|copied|taken|kept) from | see | from(?=.* go(?:es)? here)) ${EARLIER_TEXT}`,
    ),
    phrase('over from', 'carr(?:y|ies|ied) over from (?:the )?(?:old|original|previous)(?: \\w+){0,2}'),
    phrase(
      'as it|as they|already|you ha',
      `as (?:it|they) (?:was|were|is now|are now|stands?) | you (?:already )?ha(?:d|ve)
      | (?:that |which )?(?:(?:was|were|is|are) )?already (?:t?here|defined|in th(?:is|e) file|had)`,
    ),
  ],
  andSoOn: [
    phrase(
      'and so|etc|more|other|likewise|similar',
      'and so (?:on|forth) | etc | (?:\\d+|many|several|lots) (?:more|other) | likewise | similar(?:ly)?',
    ),
    phrase(
      'same|repeat|continue',
      `in the same (?:way|manner|fashion|style) | (?:follow(?:s|ing)? )?the same (?:pattern|format|structure|shape)
      | (?:repeat|same|do the same|continue)(?: \\w+){0,2} (?:for|with)`,
    ),
  ],
  unshown: [
    phrase(
      'omit|elided|snip|abbreviated|abridged| out',
      'omitted | omitting | elided | snip(?:ped)? | abbreviated | abridged | (?:left|leaving) (?:them |it |those )?out',
    ),
    phrase(
      'show|repeated|reproduced|pasted|ed here|reprinted',
      `(?:not|n't) (?:shown|repeated|reproduced|pasted|included here|listed here|reprinted)
      | (?:only (?:showing|shown)|showing only)(?: \\w+){0,4}`,
    ),
  ],
  cut: [
    phrase(
      'truncated|removed|skipp|cut|trimmed|shortened|dropped|hidden|collapsed|folded|redacted',
      'truncated | removed | skipped | skipping | cut | trimmed | shortened | dropped | hidden | collapsed | folded | redacted',
    ),
  ],
  kept: [
    phrase(
      'chang|modified|touched|edits',
      `un(?:changed|modified|touched) | not (?:been )?(?:changed|modified|touched) | without (?:any )?changes?
      | (?:do|does|did|has|have)(?: not|n't) (?:been )?(?:changed?|modified) | (?:with |needs? )?no (?:\\w+ )?(?:changes?|edits)(?: (?:needed|required|made))?`,
    ),
    phrase('same', '(?:the )?same(?: as above)?(?=$|,| (?:and|here|below|from|except)\\b)'),
    phrase(
      'unaffected|intact|identical|preserved|retained|as is|as-is|as above|as it|as they| put',
      'unaffected | intact | identical | preserved | retained | as[ -]is | as above | as (?:it is|they are)$ | put$',
    ),
  ],
  here: [
    phrase(
      'here|below|follow|continue|remain',
      '(?:go(?:es)?|continues?|follows?|belongs?|remains?|stays?) (?:here|below) | (?:here|follows?|continue[sd]?|remains?)$',
    ),
  ],
};

/** These tie a sign to its subject, and go out with it. */
const LINKS =
  wordSet(`remain+ remaining stay+ is are was were kept left has have been being all exactly just also completely
  entirely intentionally continue+ goes go would will should be work+ it's they're`);

export type Signs = Record<keyof typeof CUES, boolean> & {
  /** The words that are no part of any sign. */
  rest: string;
};

function withoutLinks(lead: string): string {
  const words = lead.trimEnd().split(' ');
  return words.slice(0, Math.max(words.length - 4, words.findLastIndex((word) => !LINKS.has(word)) + 1)).join(' ');
}

function without(words: string, sign: RegExp): string {
  const parts = words.split(sign);
  if (parts.length === 1) return words;
  return [...parts.slice(0, -1).map(withoutLinks), parts.at(-1)!.trim()].filter(Boolean).join(' ').replace(/ ,/g, ',');
}

const CUE_NAMES = Object.keys(CUES) as (keyof typeof CUES)[];

export function signsIn(words: string): Signs {
  const signs = { rest: words } as Signs;
  for (const name of CUE_NAMES) {
    const before = signs.rest;
    for (const candidate of CUES[name])
      if (mayHold(signs.rest, candidate)) signs.rest = without(signs.rest, candidate[1]);
    signs[name] = signs.rest !== before;
  }
  return signs;
}
