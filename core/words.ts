/** Letters and digits of the scripts that put spaces between words. Unicode properties are slow to compile. */
export const LETTERS = 'a-zA-Z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u0dff\\u1e00-\\u1fff';
export const WORD_CHARACTER = new RegExp(`[${LETTERS}]`);

/** Chinese, Japanese and Korean, which are searched by pairs of characters. */
const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';
const WORD = new RegExp(`[${LETTERS}]+|[${UNSPACED}]+`, 'g');

const STOP_WORDS = new Set(
  `about above after again all already also always am an and any anyone anything are aren as at be because been before
  being below between both but by can cannot could couldn did didn do does doesn doing don done each else ever every few
  for from get gets getting give go goes going got had has have having he hello help her here hey hi him his how however
  if in into is isn it its just keep keeps know let like ll look many may maybe me might more most much must my need
  needs no nor not now of off ok okay on once one only onto or other our ours out over own per please quite rather re
  really same see she should shouldn since so some someone something still such sure take tell than thank thanks that
  the their them then there these they thing things think this those though through to too try under until up us use
  used uses using ve very via want wants was wasn way we well were what when where whether which while who whom whose
  why will with within without won would wouldn yes yet you your`.split(/\s+/),
);

/** Tried in turn. Each only cuts, so that a stem is always the start of its word. */
const ENDINGS = [
  /(?<=...)(?:ies|ied)$|(?<=..[^sui])s$/,
  /(?<=....)(?:ment|ly)$|(?<=...[st])ion$|(?<=[aeiouy].{1,20})(?<=...)(?:ing|(?<!e)ed)$/,
  /(?<=...)[ey]$/,
  /(?<=.....)at$|(?<=..([b-df-hj-rtv-z]))\1$/,
];

/** `caches`, `cached` and `caching` all give `cach`. The word is in lower case. */
export const stemOf = (word: string): string => ENDINGS.reduce((stem, ending) => stem.replace(ending, ''), word);

/** Puts spaces at the humps of `parseHTTPHeader`. */
export const splitHumps = (text: string): string =>
  text.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ');

/** Every word, in lower case. */
export const wordsOf = (text: string): string[] =>
  (text.normalize().toLowerCase().match(WORD) ?? []).flatMap((word) =>
    WORD_CHARACTER.test(word) ? word : Array.from(word.slice(1), (_, index) => word.slice(index, index + 2)),
  );

/** The words that can tell one text from another, each once. */
export const keywordsOf = (text: string): string[] =>
  [...new Set(wordsOf(text))].filter((word) => word.length > 1 && word.length <= 40 && !STOP_WORDS.has(word));
