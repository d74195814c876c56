// Reads one comment line on its own. Whether its surroundings excuse it is for `placeholder.ts`.

/**
 * - `bare`: only an ellipsis.
 * - `elision`: says that code was left out.
 * - `fill-in`: asks for code to be written here.
 * - `label`: names code without saying that any is missing, as a heading does too.
 */
export type Wording = 'bare' | 'elision' | 'fill-in' | 'label';

/** Alternatives, written with spaces around each `|` for the reader. */
const any = (words: string): string => `(?:${words.replace(/\s+\| /g, '|')})`;
const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`);

const CODE =
  any(`code(?:base)? | implementations? | impls? | logic | functions? | funcs? | fns? | methods? | class(?:es)? | file
  | module | script | program | components? | imports? | exports? | includes | routes? | handlers? | endpoints? | tests? | specs?
  | cases | hooks | helpers? | getters? | setters? | accessors | constructors? | definitions? | declarations? | markup | jsx | html
  | css | styles? | stylesheet | template | boilerplate | middlewares? | reducers? | resolvers? | controllers? | validations?
  | migrations? | document | docs | readme | sections? | selectors | structs? | interfaces? | enums? | traits? | utilities | utils
  | stuff | body | setup | views? | models? | listeners? | callbacks? | branches | statements | assertions | workflow | pipeline
  | steps | jobs | services? | rules | config(?:uration)?s? | schema | queries | handling | form | page | layout | cells? | variants | arms`);
/** These name data at run time as often as they name source. */
const DATA =
  any(`fields? | propert(?:y|ies) | props | options | settings | entries | items | columns | members | attributes
  | contents? | lines | inputs | types | constants | variables | dependencies | tables | keys | commands | links | buttons | elements`);
const WRITTEN = any('logic | code | implementations? | handling | solution | body | functionality | algorithm');

const LEFT_OVER =
  any(`rest(?: of)? | remainder(?: of)? | remaining | existing | other | previous | original | prior | earlier
  | unchanged | current | old | same | similar | more | additional | further | everything(?: else| above| below)?`);
const DETERMINER = '(?:(?:all|of|the|your|my|our|this|these|those|any|\\d+) ){0,3}';
// A noun phrase holds no verb, and none of the words that start a clause.
const WORD = `(?!${any(`is | are | was | were | be | if | when | unless | so | because | that | which | to | we | it | will | must | should
  | can | may | has | have | not | since | while | only | into | returns? | means | with | by | as | leaves? | keeps? | passe?s? | make | ensure`)}\\b)[\\w.$'/<>-]+,?`;
const PHRASE = `${WORD}(?: ${WORD}){0,7}?`;
const LINK =
  any(`remains? | stays? | is | are | kept | left | goes | go | continues? | has been | have been | were | was | all | exactly
  | here | below | above | just | also | completely`);
const EARLIER = any(
  'before | previously | earlier | (?:(?:in|from) )?(?:the |your )?(?:original|previous|old|existing|prior|earlier|last)(?: (?:file|version|code|implementation|revision|one|commit))?',
);
const AS_BEFORE = `(?:(?:the )?(?:(?:same |unchanged )?as|identical to|(?:unchanged|copied) from) ${EARLIER}|as (?:it|they) (?:was|were)(?: before)?)`;
const KEPT = `(?:unchanged|unmodified|untouched|intact|(?:the )?same(?: as above)?|identical|as[ -]is|as above|not (?:changed|modified)|(?:do|does|did)(?: not|n't) change|no changes?(?: needed)?)`;
const OMITTED = '(?:omitted|elided|snipped|not shown|not repeated|left out|abbreviated|truncated|collapsed|hidden)';
const FOR_SPACE =
  '(?:for (?:the sake of )?(?:brevity|conciseness|readability|clarity|space|length)|to (?:save space|keep (?:this|it|things|the \\w+) (?:short|brief)\\w*))';
const HERE = '(?: (?:here|below|above))?';

const STATES = whole(
  `(?:(keep|leave|retain|preserve) )?${DETERMINER}(${PHRASE})(?: ${LINK}){0,3},? (?:(${AS_BEFORE})|(${OMITTED})|${KEPT})${HERE}(?:,? ${FOR_SPACE})?`,
);
const ONLY_STATE = whole(
  `(?:${LINK} )?(?:${AS_BEFORE}|${KEPT}|${OMITTED}|snip|continued|no changes? (?:here|below|above|to \\w.{0,40})(?: this (?:line|point))?)${HERE}`,
);
const CUT_FOR_SPACE = new RegExp(
  `(?:${OMITTED}|removed|skipped|cut|trimmed|shortened|dropped|omitting|skipping)\\b.{0,60}\\b(?:for (?:the sake of )?(?:brevity|length)|to keep (?:this|the) (?:answer|response|snippet|diff|file) short)|^for brevity\\b.{0,60}\\b(?:omit|not shown|only show|left out|skip)`,
);
const LEFT_OVER_PHRASE = whole(
  `(?:(?:and|plus|keep|insert|paste|include|copy|continue with) )?${DETERMINER}${LEFT_OVER}(?: ${PHRASE})?(?: (?:would |will )?(?:go(?:es)? here|here|follows?|continues?|remains?))?${HERE}`,
);
const AND_SO_ON =
  /^(?:and )?(?:so (?:on|forth)|etc)\b|^(?:(?:and|plus) )?(?:\d+|many|several|lots) (?:more|other)\b|^(?:repeat|same|similar(?:ly)?|likewise|do the same|continue)\b.{0,30}\b(?:for|with) (?:all |each )?(?:of )?(?:the )?(?:other|remaining|rest)\b/;
const REST_OF_CODE = whole(
  `${DETERMINER}(?:(?:rest|remainder) of ${DETERMINER}(?:${WORD} ){0,2}|(?:existing|remaining|previous|unchanged) )(?:code|implementation|file|class|function|method|component|module|script|logic)(?: (?:goes here|here|follows|continues))?`,
);

const YOURS_HERE = whole(
  `(?:(?:add|insert|put|write|place|implement|paste|enter|fill in) )?your (?:${WORD} ){0,3}${WRITTEN}(?: (?:goes|go|should go))?(?: (?:in )?here| below)`,
);
const GOES_HERE = whole(
  `${DETERMINER}(?:${WORD} ){0,4}${WRITTEN}(?: (?:for|to) [\\w ]{1,40}?)? (?:(?:would|will|should) (?:go|be|live)|goes|go|belongs|comes|to be (?:added|written)) (?:in )?here`,
);
const WRITE_HERE = whole(
  `(?:please )?(?:implement ${PHRASE}|(?:add|insert|put|write|place|fill in) ${DETERMINER}(?!(?:new|more|additional|extra|custom|future|other) )(?:${WORD} ){0,3}${WRITTEN}(?: (?:for|to) [\\w ]{1,40}?)?) here`,
);
const UNWRITTEN = whole(
  `(?:implement(?: (?:me|this|it))(?: (?:function|method|later))?|implement later|fill (?:me|this|it) in(?: later)?|fill in (?:the )?(?:rest|blanks?|details|${WRITTEN}|later)|(?:${WRITTEN} )?to be (?:implemented|written|filled in|completed)(?: later)?|${WRITTEN} (?:pending|to come|to follow)|placeholder for (?:${WORD} ){0,4}${WRITTEN}|replace (?:this )?with (?:the |your |an? )?(?:actual|real|own) (?:${WORD} ){0,2}${WRITTEN})`,
);
const SOMETHING_HERE = whole(
  `(?:(?:add|insert|put|write|handle|do) )?(?!new |any )${PHRASE} (?:(?:would|will|should) go |goes |go )?here`,
);

const hasWord = (pattern: string): RegExp => new RegExp(`(?:^| )${pattern}(?:,? |$)`);
const [NAMES_CODE, NAMES_DATA, NAMES_LEFT_OVER] = [hasWord(CODE), hasWord(DATA), new RegExp(`^${LEFT_OVER}\\b`)];
const ENDS_IN_CODE = whole(`${DETERMINER}(?:${WORD} ){0,3}(?:${CODE}|${DATA})`);

export interface Reading {
  wording: Wording;
  hasEllipsis: boolean;
  /** It could as well describe what the program does to its data. */
  mayDescribeData: boolean;
}

function statedWording(words: string, isSetOff: boolean): Wording | undefined {
  const [, verb, subject, asBefore, omitted] = STATES.exec(words) ?? [];
  if (subject === undefined) return undefined;
  const [isCode, isLeftOver] = [NAMES_CODE.test(subject), NAMES_LEFT_OVER.test(subject)];
  const isNamed = isCode || NAMES_DATA.test(subject);
  if (isSetOff || (isLeftOver && (isNamed || !subject.includes(' ') || /^everything/.test(subject)))) return 'elision';
  if (
    (asBefore && (isNamed || isLeftOver)) ||
    (isCode && !verb && omitted && !/truncated|hidden|collapsed/.test(omitted))
  )
    return 'elision';
  return isCode || asBefore || isLeftOver ? 'label' : undefined;
}

function wordingOf(words: string, dots: { lead: boolean; trail: boolean }, isBracketed: boolean): Wording | undefined {
  const isSetOff = dots.lead || isBracketed;
  if (words === '') return dots.lead ? 'bare' : undefined;
  if (CUT_FOR_SPACE.test(words) || REST_OF_CODE.test(words)) return 'elision';
  if ([YOURS_HERE, GOES_HERE, WRITE_HERE, UNWRITTEN].some((pattern) => pattern.test(words))) return 'fill-in';
  if (ONLY_STATE.test(words))
    return isSetOff || dots.trail
      ? 'elision'
      : / (?:as|to|from) |below|above/.test(words) && !/above$/.test(words)
        ? 'label'
        : undefined;
  if (AND_SO_ON.test(words)) return isSetOff || dots.trail ? 'elision' : 'label';
  const stated = statedWording(words, isSetOff);
  if (stated) return stated;
  const isNamed = NAMES_CODE.test(words) || NAMES_DATA.test(words);
  if (LEFT_OVER_PHRASE.test(words)) {
    if (dots.lead ? isNamed || !words.startsWith('and ') : isNamed && (dots.trail || isBracketed)) return 'elision';
    return isNamed ? 'label' : undefined;
  }
  if (dots.lead && (dots.trail || !/^(?:and|then|but|or|now|for|in) /.test(words)) && ENDS_IN_CODE.test(words))
    return 'elision';
  return isNamed && SOMETHING_HERE.test(words) ? (isSetOff ? 'fill-in' : 'label') : undefined;
}

const ELLIPSIS = /\.{3,6}|…|\. \. \./g;
const CUE =
  /\.\.\.|…|\. \. \.|\b(?:re(?:st|main\w*|peat|place)|existing|other|previous\w*|original|prior|earlier|un(?:changed|modified|touched)|current|old|same|similar\w*|more|additional|further|everything|here|below|above|before|brevity|length|short|omitted|elided|snip\w*|shown|repeated|left out|abbreviated|truncated|collapsed|hidden|intact|identical|as[ -]is|as (?:it|they)|changes?|changed|modified|implement\w*|fill\w*|to (?:be|come|follow)|pending|placeholder|so (?:on|forth)|etc|likewise|continue\w*|last)\b/i;

/** Undefined for a line that is no placeholder wherever it stands. */
export function readLine(line: string): Reading | undefined {
  if (line.length > 140 || !CUE.test(line)) return undefined;
  const plain = line
    .toLowerCase()
    .replace(ELLIPSIS, '…')
    .replace(/^[-=~*_\s]+|[-=~*_\s]+$/g, '');
  const isBracketed = /^[…\s]*[[(<][^[\]()]*[\])>][….\s]*$/.test(plain);
  const inner = isBracketed ? plain.replace(/[[\]()<>]/g, '').trim() : plain;
  // `...rest is forwarded` names a spread.
  if (/^…(?:rest|props|args|other\w*)(?: (?:is|are|holds|contains|collects|goes|gets)\b|,)/.test(inner))
    return undefined;
  const dots = { lead: inner.startsWith('…'), trail: /…\.?$/.test(inner) };
  const tidy = (text: string): string =>
    text
      .replace(/[…`[\]()]|\s[-–—]+\s|[:;]\s/g, ' ')
      .replace(/\s+/g, ' ')
      .replace(/[\s.!,]+$/, '')
      .trim();
  // An aside in brackets may hold the telling words, or only a list of names.
  const forms = new Set([
    tidy(inner),
    tidy(inner.replace(/(?<=\w) \([^()]*\)/, '')),
    tidy(inner.replace(/(?<=\w)(?:,| [-–—]|;|:) .*/, '')),
  ]);
  const wordings = [...forms].map((words, index) =>
    index < 2 || dots.lead ? wordingOf(words, dots, isBracketed) : undefined,
  );
  const wording = wordings.find((found) => found && found !== 'label') ?? wordings.find(Boolean);
  return wording && { wording, hasEllipsis: dots.lead || dots.trail, mayDescribeData: !NAMES_CODE.test(tidy(inner)) };
}
