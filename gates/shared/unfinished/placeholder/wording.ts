// Reads a comment's words on their own. Whether their place excuses them is for `index.ts`.
import { finderOf, holdsAny, wordFinderOf, wordSet } from '../phrases';
import { elisionIn } from './elision';
import { fillInIn } from './fill-in';
import { CODE } from './vocabulary';

/** `vacancy` and `label` could be innocent, and only their place can tell. In order of certainty. */
const WORDINGS = ['bare', 'elision', 'fill-in', 'vacancy', 'label'] as const;
type Wording = (typeof WORDINGS)[number];

export interface Reading {
  wording: Wording;
  hasEllipsis: boolean;
  /** It could as well describe what the program does to its data. */
  mayDescribeData: boolean;
}

const ELLIPSIS = /\.{3,6}|…|\. \. \./g;
/** Every placeholder holds an ellipsis, one of these words, or one of these pairs. */
const holdsCueWord = wordFinderOf(
  wordSet(`rest remain+ remaining remainder repeat repeated replace retained existing other+ previous previously original
  prior earlier unchanged unmodified untouched unaffected same similar similarly more additional further everything here below
  before brevity length space omitted omitting elided snip snipped shown showing left abbreviated abridged truncated intact
  identical preserved change+ changed modified implement implemented implementation fill filled pending
  placeholder etc likewise continue+ continued already put flesh insert write your readability carry
  carries carried`),
);
const holdsCuePair = finderOf(
  '...|…|. . .|as is|as-is|as it|as they|as above|so on|so forth|in this|inside this|to be|to come|to follow|to keep',
);
const NAMES_A_SPREAD = /^…(?:rest|props|args|other\w*)(?: (?:is|are|holds|contains|collects|goes|gets)\b|,)/;

export function mayBePlaceholder(text: string): boolean {
  const lower = text.toLowerCase();
  return holdsCuePair(lower) || holdsCueWord(lower);
}

const tidy = (text: string): string =>
  text
    .replace(/[…`[\]()]|\s[-–—]+\s|[:;.]\s/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/[\s.!,]{1,9}$/, '')
    .trim();

/** Undefined for words that are no placeholder wherever they stand. */
export function readWords(text: string): Reading | undefined {
  if (text.length > 160 || !mayBePlaceholder(text)) return undefined;
  const plain = text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(ELLIPSIS, '…')
    .replace(/^[-=~*_#/>\s]+|[-=~*_#/<\s]+$/g, '');
  const brackets = /^[…\s]*[[(<][^[\]()]*[\])>][….\s]*$/.test(plain);
  const inner = brackets ? plain.replace(/[[\]()<>]/g, '').trim() : plain;
  if (NAMES_A_SPREAD.test(inner) || /[:?]$|["=]/.test(inner)) return undefined;
  const marks = { leadingEllipsis: inner.startsWith('…'), trailingEllipsis: /…\.?$/.test(inner), brackets };
  const words = tidy(inner);
  // An aside in brackets may hold the telling words, or only a list of names.
  const forms = inner.includes(' (') ? [...new Set([words, tidy(inner.replace(/(?<=\w) \([^()]*\)/, ''))])] : [words];
  const clauses = /[;.] /.test(inner) ? inner.split(/[;.] /).map(tidy) : [];
  const found = [
    words === '' && marks.leadingEllipsis && 'bare',
    ...forms.map((form) => form && elisionIn(form, marks)),
    ...[...new Set([...forms, ...clauses])].map((form) => fillInIn(form, marks)),
  ];
  const wording = WORDINGS.find((candidate) => found.includes(candidate));
  return wording
    ? { wording, hasEllipsis: marks.leadingEllipsis || marks.trailingEllipsis, mayDescribeData: !holdsAny(words, CODE) }
    : undefined;
}
