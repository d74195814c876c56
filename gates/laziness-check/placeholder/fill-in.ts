import type { Marks } from './elision';
import { any, CLAUSE_WORD, CODE, DETERMINER, hasWord, whole, WORD } from './vocabulary';

const WRITTEN =
  any(`logic | code | implementations? | handling | solution | body | functionality | algorithm | checks | assertions | steps
  | commands | processing | work | statements | calculations? | behaviou?r | content | markup | query | magic`);
const WRITE = any(
  'add | insert | put | write | place | paste | implement | fill in | plug in | drop in | flesh out | complete | define',
);
const HERE = any(
  '(?:in |right )?here(?: later)? | in(?:side)? this (?:method|function|block|body|class|handler|file|cell)',
);
const GOES = any(
  'goes | go | belongs? | comes | (?:would|will|should|can) (?:go|be|live|happen) | to (?:go|be (?:added|written|implemented))',
);
const REAL = '(?:the |your |an? |some )?(?:actual|real|own|your)';

const some = (most: number): string => `(?:${WORD} ){0,${most}}`;
const PURPOSE = "(?: (?:for|to|that) [\\w ']{1,50}?)?";

const FILL_INS = [
  whole(`(?:${WRITE} )?your ${some(4)}${WRITTEN}${PURPOSE}(?: ${GOES})? (?:${HERE}|below)`),
  whole(`${some(5)}${WRITTEN}${PURPOSE} ${GOES} ${HERE}`),
  whole(
    `(?:implement (?:[\\w'-]+,? ){0,8}|${WRITE} ${some(5)}${WRITTEN}${PURPOSE} |${WRITE} your (?:own ${some(3)}|${some(3)}${CODE} ))${HERE}`,
  ),
  whole(`(?:actual |real )?(?:${some(1)}implementation|(?:business|your) logic|code|logic) here`),
  whole('implement(?: (?:me|this|it)(?: (?:function|method))?(?: later)?| later)'),
  whole(`(?:fill (?:me|this)(?: \\w+)? in|flesh (?:me|this|it)(?: \\w+)? out)(?: later| with ${REAL} .+)?`),
  whole(
    `(?:fill in|flesh out) ${DETERMINER}(?:rest|blanks|details|later|${some(2)}(?:logic|code|implementation|body|handling))(?: here| later)?`,
  ),
  whole(
    `(?:(?:${some(2)}${WRITTEN} )?(?:yet |still )?to be (?:implemented|written|filled in)(?: later| here)?|${some(2)}(?:logic|code|implementation) (?:pending|to come|to follow))`,
  ),
  whole(`placeholder for ${some(4)}${WRITTEN}`),
  whole(
    `replace (?:this (?:comment|stub|placeholder) with .+|(?:this (?:\\w+ )?|me )?with ${REAL} ${some(2)}${WRITTEN})`,
  ),
];

// "Add new commands here" marks where a finished list grows.
const MARKS_AN_EXTENSION = /\b(?:new|more|additional|extra|future|other|further|any)\b/;
const ENDS_HERE = new RegExp(` ${HERE}$`);
const GOES_HERE = new RegExp(` ${GOES} ${HERE}$`);
const ORDERS_WRITING = new RegExp(`^(?:${WRITE}|handle|do|your) `);
const NAMES_CODE = hasWord(`(?:${CODE}|${WRITTEN}|something|check|call)`);
const HAS_CLAUSE = hasWord(CLAUSE_WORD);

/** Whether a comment asks for code to be written in its place. A `vacancy` does so only when it is all of its block. */
export function fillInIn(
  comment: string,
  { brackets, leadingEllipsis, trailingEllipsis }: Marks,
): 'fill-in' | 'vacancy' | undefined {
  const words = comment.replace(/^please /, '');
  if (MARKS_AN_EXTENSION.test(words)) return undefined;
  if (FILL_INS.some((pattern) => pattern.test(words))) return 'fill-in';
  const [orders, endsHere] = [ORDERS_WRITING.test(words), ENDS_HERE.test(words)];
  const isPlain = !/\b(?:no|nothing|empty|intentional\w*)\b/.test(words) && !HAS_CLAUSE.test(words.replace(/^do /, ''));
  const isSetOff = brackets || leadingEllipsis || trailingEllipsis;
  if (isPlain && isSetOff && NAMES_CODE.test(words) && (endsHere || (brackets && orders))) return 'fill-in';
  const asksForCode =
    isPlain &&
    (endsHere ? orders || NAMES_CODE.test(words) : /^(?:implement|fill in|flesh out|write|insert|your) /.test(words));
  return asksForCode || (GOES_HERE.test(words) && !/\bnothing\b/.test(words)) ? 'vacancy' : undefined;
}
