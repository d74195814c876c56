import { firstMatch, holdsAny, type Phrase, wordSet, wordsIn } from '../phrases';
import { CLAUSE_WORDS, CODE, type Punctuation } from './vocabulary';

/** What one is asked to write. */
const WRITTEN =
  wordSet(`logic code implementation+ handling solution body functionality algorithm checks assertions steps commands
  processing work statements calculation+ behavior behaviour content markup query magic`);
// "Add new commands here" marks where a finished list grows.
const EXTENSIONS = wordSet('new more additional extra future other further any');
const NO_OPS = wordSet('no nothing empty intentional intentionally');

const ORDER = /^(?:add|insert|put|write|place|paste|implement|fill in|plug in|drop in|flesh out|complete|define) /;
const PLACE =
  /(?: (goes|go|belongs?|comes|(?:would|will|should|can) (?:go|be|live|happen)|to (?:go|be (?:added|written|implemented))))? (?:(?:in |right )?here(?: later)?|(below)|in(?:side)? this (?:method|function|block|body|class|handler|file|cell))$/;

/** Requests that name no place. */
const UNWRITTEN: Phrase[] = [
  ['implement', /^implement(?: (?:me|this|it)(?: (?:function|method))?(?: later)?| later)$/],
  [
    'fill |flesh ',
    /^(?:fill (?:me|this)(?: \w+)? in|flesh (?:me|this|it)(?: \w+)? out)(?: later| with (?:the |an? |some )?(?:actual|real|your) .+)?$/,
  ],
  [
    'fill in|flesh out',
    /^(?:fill in|flesh out) (?:the |your )?(?:rest|blanks|details|later|(?:\S+ ){0,2}(?:logic|code|implementation|body|handling))(?: here| later)?$/,
  ],
  [
    'to be ',
    /^(?:(?:\S+ ){0,2}(?:logic|code|implementation|handling|body) )?(?:yet |still )?to be (?:implemented|written|filled in)(?: later| here)?$/,
  ],
  ['pending|to come|to follow', /^(?:\S+ ){0,2}(?:logic|code|implementation) (?:pending|to come|to follow)$/],
  ['placeholder for', /^placeholder for (?:\S+ ){0,4}(?:logic|code|implementation|handling|functionality)$/],
  [
    'replace ',
    /^replace (?:this (?:comment|stub|placeholder) with .+|(?:this (?:\w+ )?|me )?with (?:the |your |an? )?(?:actual|real|own|your) (?:\S+ ){0,2}(?:logic|code|implementation))$/,
  ],
  [' here', /^(?:actual |real )?(?:(?:\w+ )?implementation|business logic|code|logic) here$/],
];

/** "Add your logic here", "The parsing code goes here": what is wanted, and then its place. */
function requestsCodeHere(what: string, goes: boolean, isBelow: boolean): boolean {
  const order = ORDER.exec(what)?.[0];
  const object = what.slice(order?.length ?? 0);
  const words = wordsIn(object.replace(/ (?:for|to|that) .*/, ''));
  const [isYours, head] = [words[0] === 'your', words.at(-1) ?? ''];
  if (order === 'implement ' && !isBelow) return !/\b(?:if|so|because|not)\b/.test(object);
  if (words.length > 6 || words.some((word) => CLAUSE_WORDS.has(word) || word === 'with' || word === 'as'))
    return false;
  if (isYours) return WRITTEN.has(head) || (order !== undefined && !isBelow && (words[1] === 'own' || CODE.has(head)));
  return !isBelow && WRITTEN.has(head) && (goes || order !== undefined);
}

/** Whether a comment asks for code to be written in its place. A `vacancy` does so only when it is all of its block. */
export function fillInIn(
  comment: string,
  { brackets, leadingEllipsis, trailingEllipsis }: Punctuation,
): 'fill-in' | 'vacancy' | undefined {
  const words = comment.startsWith('please ') ? comment.slice(7) : comment;
  if (holdsAny(words, EXTENSIONS)) return undefined;
  const place = /here|below|later$| this /.test(words) ? PLACE.exec(words) : null;
  const [, goes, below] = place ?? [];
  if (
    firstMatch(words, UNWRITTEN) ||
    (place && requestsCodeHere(words.slice(0, place.index), Boolean(goes), Boolean(below)))
  )
    return 'fill-in';
  if (holdsAny(words, NO_OPS)) return undefined;
  const endsHere = place !== null && !below;
  if (endsHere && goes) return 'vacancy';
  if (holdsAny(words.replace(/^do /, ''), CLAUSE_WORDS)) return undefined;
  const orders = ORDER.test(words) || /^(?:handle|do|your) /.test(words);
  const namesCode = holdsAny(words, CODE) || holdsAny(words, WRITTEN) || /\b(?:something|check|call)\b/.test(words);
  if (namesCode && ((endsHere && (brackets || leadingEllipsis || trailingEllipsis)) || (brackets && orders)))
    return 'fill-in';
  return (endsHere ? orders || namesCode : /^(?:implement|fill in|flesh out|write|insert|your) /.test(words))
    ? 'vacancy'
    : undefined;
}
