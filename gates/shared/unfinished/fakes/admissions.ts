// The ways in which a comment says that the code below only pretends. All are matched on lower-case text.
import { finderOf, firstMatch, type Phrase } from '../phrases';

const FAKE = '(?:dummy|mock(?:ed)?|fake|faking|hard-?coded|placeholder|canned|stub(?:bed)?|simulated|made-up)';
const FAKE_WORDS = 'dummy|mock|fak|hardcod|hard-cod|placeholder|canned|stub|simulat|made-up';
const WOULD = "(?:would|'d|should|will need)";

const phrase = (fragments: string, pattern: string): Phrase => [fragments, new RegExp(pattern)];

const ADMISSIONS: Phrase[] = [
  phrase(
    'real|actual|proper|full|complete|production|live|finished|shipping',
    `\\b(?:in|for|with) (?:a |an |the )?(?:real|actual|proper|full|complete|production|live|finished|shipping)\\b[^.;]{0,80}?(?:\\b|(?='))${WOULD}\\b`,
  ),
  [
    ' real',
    /\bin (?:a|the) real(?:[- ]world)? (?:app|application|system|implementation|scenario|project|service|version)\b/,
  ],
  phrase(
    'real |actual |production |proper |full ',
    `\\b(?:an?|the|^) ?(?:real|actual|production|proper|full) (?:\\w+ )?(?:implementation|version|app\\w*|system|code|service|\\w+(?= would \\w)) ${WOULD}\\b`,
  ),
  [
    'normally|ideally|in reality|in practice|eventually',
    /\b(?:normally|ideally|in reality|in practice|eventually),? (?:we|you|this|it|i) ?(?:would|'d)\b/,
  ],
  [
    'would',
    /(?:^|\b(?:we|you|this|here) )would (?:normally|usually|typically|actually|really) \w|\bwould\b[^.;]{0,80}\bin (?:production|a real|the real)\b/,
  ],
  phrase(
    'for now|moment|time being',
    `\\bfor (?:now|the moment|the time being)\\b[^.;]{0,40}\\b(?:${FAKE}|pretend|simulate|always|assume|just return|hard-?code|static|fixed|sample)`,
  ),
  phrase(
    'for now|moment|time being|until|demo',
    `\\b(?:${FAKE}|hard-?code|pretend|always (?:return|succeed|allow|pass|approve)\\w*|just return\\w*|assume)\\b[^.;]{0,60}\\b(?:for now|for the moment|for the time being|until (?:we|the|it|there|a|\\w+ is)\\b|for (?:the )?demo)`,
  ),
  phrase(
    FAKE_WORDS,
    `\\b${FAKE} (?:implementation|logic)\\b|\\breturn(?:s|ing)? (?:a |an |some |the )?${FAKE} (?:\\w+ )?(?:data|values?|results?|response|list|score|users?|token)\\b`,
  ),
  [
    FAKE_WORDS,
    /^(?:temporary |temp |just a |this is (?:just )?a )?(?:placeholder|stub(?:bed)?(?: out)?|mock(?:ed)?|dummy|fake)(?: (?:data|response|results?|return|values?|numbers?))?(?:$|\.|:| [-–—] |[,;] )/,
  ],
  [
    'simulat|pretend|fake|mock',
    /^(?:simulat(?:e|ed|ing)|pretend(?:ing)?|fake|mock) (?:that |to |we |the |a |an )?(?:\w+ ){0,2}(?:api|call|request|response|payment|charge|send\w*|sent|upload|lookup|query|database|success\w*|succeed\w*|work\w*|went)\b/,
  ],
  phrase(
    'stand|instead of|in place of|rather than',
    `\\b(?:${FAKE}|sample|static|fixed|random)\\b[^.;]{0,60}\\b(?:stand(?:s|ing)?[ -]in for|instead of|in place of|rather than) (?:the |a |an )?(?:real|actual|live|calling|querying|hitting|fetching)\\b`,
  ),
  [
    'placeholder|stub|mock|simulation|stand-in',
    /\bis (?:just|only|merely) an? (?:placeholder|stub|mock|simulation|stand-in)\b|^(?:temporary )?stand-in\b/,
  ],
  ['pretend|fake it|faking it', /^(?:just |we )?pretend(?:ing)? (?:that|the|we|it|to)\b|\bfak(?:e|ing) it\b/],
  [
    'demo|illustration|example',
    /\bfor (?:(?:demo|demonstration|illustration) purposes|the (?:sake|purposes?) of (?:this|the) (?:example|demo)|this (?:example|demo))\b/,
  ],
  [
    'actually|really',
    /\b(?:doesn't|does not|not) (?:actually|really) (?:do|send|call|check|sav|wir|connect|hook|verif|validat|implement)\w*[^.;]{0,50}\byet\b/,
  ],
  ['replace ', /\breplace (?:this |it )?with (?:a |an |the )?(?:real|actual)\b/],
];

/** That the value is made up, that it is for the time being, and that the real thing is otherwise. */
const HINTS: Phrase[] = [
  phrase(
    `${FAKE_WORDS}|pretend|sample|static|fixed|random|bogus|invented|fabricated|made up|assum|always|just `,
    `\\b(?:${FAKE}|hard-?cod\\w+|simulat\\w+|pretend\\w*|sample|static|fixed|random|bogus|invented|fabricated|made up|assum\\w+|always|just (?:return|report|say|give|log|echo|accept)\\w*)\\b`,
  ),
  [
    ' now|yet|temporar|eventually|moment|time being|meantime|demo|prototype|mvp|poc|simpl|until',
    /\b(?:for now|right now|yet|temporar\w+|eventually|for the (?:moment|time being)|in the meantime|demo|prototype|mvp|poc|for simplicity|simplified|to keep (?:it|things) simple|until (?:the|we|it|an?)\b.{0,40}\b(?:ready|available|exists?|lands?|wired|built|implemented|done|live|hooked|ships?))\b/,
  ],
  [
    'would|real|actual|proper',
    /\b(?:would|(?:the|a) (?:real|actual|proper)|real (?:data|values?|thing|api|one)|(?:not|never) (?:actually|really)|in reality)\b|n't (?:actually|really)\b/,
  ],
];

const STRONG_HINTS: Phrase[] = [
  [
    'sample|fake|dummy|mock|pretend|bogus|invented|fabricated|made|plausible|for now|reality',
    /\b(?:(?:sample|fake|dummy|mock) (?:data|values?|numbers?|results?)|pretend\w*|bogus|invented|fabricated|made[ -]up|plausible|for now|in reality)\b/,
  ],
  [
    "would|'d ",
    /\b(?:would|we'd|you'd) (?:\w+ly )?(?:be \w+ed|come from|call|query|fetch|check|validate|verify|look|read|hit|ask)\b/,
  ],
];

/** Every admission holds one of these. Each is one word, since a phrase may wrap. */
export const mayAdmit = finderOf(
  `${FAKE_WORDS}|real|actual|would|'d|’d|should|will|now|yet|moment|being|until|demo|illustration|example|stand|instead|rather|place|simpl|pretend|made|temporar|eventually|meantime|prototype|mvp|poc|sample|bogus|invent|fabricat|plausible|proper`,
);

export interface Admission {
  /** `plain` says it outright. `hinted` has two hints. `faint` has one strong hint. */
  strength: 'plain' | 'hinted' | 'faint';
  index: number;
}

export function admissionIn(prose: string): Admission | undefined {
  const plain = firstMatch(prose, ADMISSIONS);
  if (plain) return { strength: 'plain', index: plain.index };
  const hints = HINTS.flatMap((hint) => firstMatch(prose, [hint])?.index ?? []);
  if (hints.length > 1) return { strength: 'hinted', index: Math.min(...hints) };
  const faint = firstMatch(prose, STRONG_HINTS);
  return faint && { strength: 'faint', index: faint.index };
}
