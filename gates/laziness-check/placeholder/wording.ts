// Reads a comment's words on their own. Whether their place excuses them is for `index.ts`.
import { elisionIn, namesCode } from './elision';
import { fillInIn } from './fill-in';

export interface Reading {
  /**
   * - `bare`: only an ellipsis.
   * - `elision`: says that code was left out.
   * - `fill-in`: asks for code to be written here.
   * - `label`: names code without saying that any is missing, as a heading does too.
   */
  wording: 'bare' | 'elision' | 'fill-in' | 'label';
  hasEllipsis: boolean;
  /** It could as well describe what the program does to its data. */
  mayDescribeData: boolean;
}

const ELLIPSIS = /\.{3,6}|…|\. \. \./g;
const CUE =
  /\.\.\.|…|\. \. \.|\b(?:re(?:st|main\w*|peat\w*|place|tained)|existing|others?|previous\w*|original|prior|earlier|un(?:changed|modified|touched|affected)|same|similar\w*|more|additional|further|everything|here|below|before|brevity|length|space|omit\w*|elided|snip\w*|shown|left|abbreviated|abridged|truncated|intact|identical|preserved|as[ -]is|as (?:it|they|above)|changes?|changed|modified|implement\w*|fill\w*|to (?:be|come|follow|keep)|pending|placeholder|so (?:on|forth)|etc|likewise|continue\w*|already)\b/i;
const NAMES_A_SPREAD = /^…(?:rest|props|args|other\w*)(?: (?:is|are|holds|contains|collects|goes|gets)\b|,)/;

const tidy = (text: string): string =>
  text
    .replace(/[…`[\]()]|\s[-–—]+\s|[:;.]\s/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/[\s.!,]{1,9}$/, '')
    .trim();

/** Undefined for words that are no placeholder wherever they stand. */
export function readWords(text: string): Reading | undefined {
  if (text.length > 160 || !CUE.test(text)) return undefined;
  const plain = text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(ELLIPSIS, '…')
    .replace(/^[-=~*_#/\s]+|[-=~*_#/\s]+$/g, '');
  const brackets = /^[…\s]*[[(<][^[\]()]*[\])>][….\s]*$/.test(plain);
  const inner = brackets ? plain.replace(/[[\]()<>]/g, '').trim() : plain;
  if (NAMES_A_SPREAD.test(inner) || /[:?]$|["=]/.test(inner)) return undefined;
  const marks = { leadingEllipsis: inner.startsWith('…'), trailingEllipsis: /…\.?$/.test(inner), brackets };
  const words = tidy(inner);
  // An aside in brackets may hold the telling words, or only a list of names.
  const forms = [...new Set([words, tidy(inner.replace(/(?<=\w) \([^()]*\)/, ''))])];
  const wordings =
    words === ''
      ? [marks.leadingEllipsis && ('bare' as const)]
      : forms.flatMap((form) => [fillInIn(form), elisionIn(form, marks)]);
  const wording = wordings.find((found) => found && found !== 'label') || wordings.find(Boolean);
  return wording
    ? { wording, hasEllipsis: marks.leadingEllipsis || marks.trailingEllipsis, mayDescribeData: !namesCode(words) }
    : undefined;
}
