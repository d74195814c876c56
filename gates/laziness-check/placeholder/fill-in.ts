import { any, CODE, DETERMINER, hasWord, whole, WORD } from './vocabulary';

const WRITTEN = any(
  'logic | code | implementations? | handling | solution | body | functionality | algorithm | checks | assertions | steps | commands | processing | work',
);
const some = (most: number): string => `(?:${WORD} ){0,${most}}`;
const PURPOSE = "(?: (?:for|to|that) [\\w ']{1,50}?)?";
const HERE = ' (?:in |right )?here(?: later)?';
// "Add new commands here" marks where a finished list grows.
const NOT_AN_EXTENSION = '(?!(?:new|more|additional|extra|future|other|further|any) )';

const FILL_INS = [
  whole(
    `(?:(?:add|insert|put|write|place|implement|paste|enter|fill in) )?your ${some(4)}${WRITTEN}${PURPOSE}(?: (?:goes|go|should go))?(?:${HERE}| below)`,
  ),
  whole(
    `${DETERMINER}${NOT_AN_EXTENSION}${some(4)}${WRITTEN}${PURPOSE} (?:(?:would|will|should) (?:go|be|live|happen)|goes|go|belongs|comes|to (?:go|be (?:added|written|implemented)))${HERE}`,
  ),
  whole(
    `(?:please )?(?:implement (?:[\\w'-]+,? ){0,8}|(?:add|insert|put|write|place|fill in|plug in) ${NOT_AN_EXTENSION}${DETERMINER}${some(4)}${WRITTEN}${PURPOSE} )here`,
  ),
  whole(`(?:actual |real )?(?:${some(1)}implementation|(?:business|your) logic|code|logic) here`),
  whole('implement(?: (?:me|this|it)(?: (?:function|method))?(?: later)?| later)'),
  whole('fill (?:me|this|it)(?: \\w+)? in(?: later)?'),
  whole(
    `fill in ${DETERMINER}(?:rest|blanks|details|later|${some(2)}(?:logic|code|implementation|body))(?: here| later)?`,
  ),
  whole(
    `(?:(?:${some(2)}${WRITTEN} )?(?:yet |still )?to be (?:implemented|written|filled in)(?: later| here)?|${some(2)}(?:logic|code|implementation) (?:pending|to come|to follow))`,
  ),
  whole(`placeholder for ${some(4)}${WRITTEN}`),
  whole(`replace (?:this (?:\\w+ )?)?with (?:the |your |an? )?(?:actual|real|own|your) ${some(2)}${WRITTEN}`),
];
const SOMETHING_HERE = whole(
  `(?:(?:add|insert|put|write|handle|do) )?${NOT_AN_EXTENSION}${WORD} ${some(6)}(?:(?:would|will|should) go |goes |go )?here`,
);
const NAMES_CODE = hasWord(`(?:${CODE}|${WRITTEN}|something)`);

/** Whether a comment asks for code to be written in its place. `label` is for words that only their place can settle. */
export function fillInIn(words: string): 'fill-in' | 'label' | undefined {
  if (FILL_INS.some((pattern) => pattern.test(words))) return 'fill-in';
  return SOMETHING_HERE.test(words) &&
    !/\b(?:new|any)\b/.test(words) &&
    (NAMES_CODE.test(words) || /^(?:add|insert|write|handle) /.test(words))
    ? 'label'
    : undefined;
}
