import type { Span } from '../../core/gate';
import { type LargePattern, largePattern } from '../large-pattern';
import { type Boast, BOASTS } from './boasts';
import { statementsIn } from './statements';

export type { Boast };

const PATTERNS = BOASTS.map(([boast, cue, source]) => ({
  boast,
  cue,
  pattern: largePattern(`(?:(?<!\\w)|(?='))(?:${source})(?!\\w)`),
}));
/** Every boast holds one of these. */
const SCREEN = largePattern(
  /(?<!make |en|mea)sure|certain|confiden|positive|convinced|doubt|definite|question|absolutely|indisput|undeni|categoric|100|guarantee|promise|always|perfect|flawless|every (?:single )?time|no way|possib|chance|risk|nothing (?:can|could|will|else)|(?:ll|can|could) never|can(?:not|[’']t) (?:fail|break|go|be wrong)|\bever\b|proof|bug-free|infallible|unbreakable|unhackable|(?:the|and|your) only|the sole|no (?:other|alternative|matter|exceptions|scenario|situation|world|universe|circumst)|a fact|\bbet |stake|trust me|my word|the bank|swear|bound to|without (?:fail|exception)|conceivab|imaginable/,
);
const DISOWNED =
  /(?:\b(?:not|never|cannot|if|whether|unless|said|(?<!\bi (?:can |will )?)says?|saying|claim\w*|wrote|doubt|think|nothing|almost|nearly|no|avoid|like|far from)\b|n't\b)[^,:—–]{0,60}$/;

function isBoast(pattern: LargePattern, words: string): boolean {
  const match = pattern.exec(words);
  if (!match || DISOWNED.test(words.slice(0, match.index))) return false;
  return !/^\S+ (?:nothing|no)\b/.test(words.slice(match.index + match[0].length - 1));
}

/** Statements that claim more certainty than anyone can have. */
export function boastsIn(text: string): (Span & { boast: Boast })[] {
  if (!SCREEN.test(text.toLowerCase())) return [];
  return statementsIn(text).flatMap(({ start, end, words }) => {
    if (words.endsWith('?') || !SCREEN.test(words)) return [];
    const prose = words.replace(/‹[^›]*›/g, '‹›');
    const found = PATTERNS.find(({ cue, pattern }) => cue.test(prose) && isBoast(pattern, prose));
    return found ? [{ start, end, boast: found.boast }] : [];
  });
}
