import { quote } from '../../../core/text';
import { firstMatch } from './phrases';
import { type CommentRule, hasMoreRows, proseOf, type CommentBlock, withoutQuotations } from './comment-blocks';

const FINISH = 'implement|finish|complete|fill (?:in|out)|flesh out|write|code(?= up| the)';
const EXTEND =
  'add|wire|hook|handle|extend|create|build|integrate|update|replace|port|convert|migrate|apply|repeat|do|fix|plug|connect|adapt|provide|supply';
const FILLER = '(?:(?:still|also|then|just|now|probably|likely|manually|easily|later|only) ){0,2}';
const VERB = `${FILLER}(?:(?<finish>${FINISH})|${EXTEND})\\b`;

const MUST = new RegExp(
  `\\b(?:you|the (?:reader|developer)|someone)(?:'ll| will|'d| would| may| might|'re going to)? ${FILLER}(?:(?:need|have|want)s? to|must|should) ${VERB}|\\b(?:be sure|make sure|remember|don't forget) to (?=implement)`,
);
const MAY = new RegExp(`\\b(?:you ${FILLER}(?:could|can|may|might|would)|feel free to) ${VERB}`);
const LEFT =
  /\b(?:left|leave|leaving)\b[^.;]{0,80}?\b(?:as an exercise|(?:up )?(?:to|for) (?:you|the reader)\b)|\bexercise for the reader|\b(?:up to|for) you to (?:implement|finish|complete|fill|write|add|wire)|\b(?:implement|finish|write|add|do|wire|handle)\b[^.;]{0,60}\b(?:yourself|on your own)\b|\b(?:implement|finish|complete|write|add|wire|handle)\b[^.;]{0,60}\bon your (?:end|side)\b|\bover to you (?:for|to)\b/;

/** Steps that an agent cannot take. */
const USERS_OWN =
  /\b(?:(?:api|secret|access|private|ssh|license|licence|own|signing)[ _-]?(?:keys?|tokens?)|secrets?|credentials?|passwords? (?:to|in)|your (?:\w+ ){0,2}(?:key|token|password|domain|account|url|id)|env(?:ironment)? var\w*|dashboard|console|portal|dns|log ?in to|sign (?:in|up)|restart|reboot|billing|oauth (?:flow|consent)|2fa|decid\w+|decision|choice|choose|approv\w+|(?:the|this|a) (?:pr|pull request|review|merge|push|commit|deploy\w*)(?! \w)|your (?:path|shell|browser|machine))\b|\.env\b|\.(?:bash|zsh)rc/i;
const USERS_OWN_NAME = /\b[A-Z]{2,}_[A-Z_]{2,}\b/;
/** Advice on how to use or maintain the code. */
const GUIDANCE =
  /\b(?:if|when|whenever|unless|once|subclass\w*|overrid\w+|in order to|by (?:calling|passing|using|setting|adding)|via|not|never|no need)\b|n't\b|^to \w+/i;

export interface HandOver {
  index: number;
  /** `left`: says outright that work is left. `finish`: the reader must write code. `extend`: must change some. `offer`: could. */
  force: 'left' | 'finish' | 'extend' | 'offer';
  /** The words after the verb. */
  object: string;
}

/** Reads one sentence for work handed to its reader. */
export function handOverIn(sentence: string): HandOver | undefined {
  const text = withoutQuotations(sentence.replaceAll('’', "'"));
  const lower = text.toLowerCase();
  const left = firstMatch(lower, [['left|leav|exercise|to you|for you|yourself|on your', LEFT]]);
  const must = firstMatch(lower, [['need|have to|has to|want|must|should|to implement', MUST]]);
  const match = left ?? must ?? firstMatch(lower, [['could|can |may |might|would|feel free', MAY]]);
  if (
    !match ||
    GUIDANCE.test(
      text
        .slice(0, match.index + match[0].length)
        .split(/[,:—] (?=so |but |and )|(?<!\b(?:if|when|whenever|unless|once|to)\b.{0,200})[,:—-] /i)
        .at(-1)!
        .replace("don't forget", ''),
    )
  )
    return undefined;
  const isWriting = /\bimplement\b/i.test(match[0]);
  if (!isWriting && (USERS_OWN.test(sentence) || USERS_OWN_NAME.test(sentence))) return undefined;
  const object = left ? sentence : sentence.slice(match.index + match[0].length);
  const force = left
    ? 'left'
    : !must
      ? 'offer'
      : must.groups?.finish || /^ ?implement/.test(object)
        ? 'finish'
        : 'extend';
  return { index: match.index, force, object };
}

export function* sentencesIn(text: string): Generator<{ text: string; index: number }> {
  for (const match of text.matchAll(/(?:[^.!?;\n]|[.!?](?=\S)){1,600}[.!?]?/g))
    yield { text: match[0], index: match.index };
}

const CUE = /\byou|reader|developer|someone|exercise|feel\b|sure\b|remember|forget/i;
const UNWRITTEN_CODE =
  /\b(?:here|later|yourself|logic|handling|validation|the rest|remaining|caching|retr(?:y|ies)|support|pagination|as needed|same (?:way|pattern))\b/i;

/** Long comments and doc comments speak to the code's users, who are often told what they can add. */
const isManual = ({ isDoc, raw }: CommentBlock): boolean => isDoc || hasMoreRows(raw, 4);

function isLeftUndone({ force, object }: HandOver, sentence: string, comment: CommentBlock): boolean {
  if (isManual(comment)) return force === 'left' && object.includes('exercise');
  if (force === 'left' || force === 'finish') return true;
  if (/\bby \w+ing\b|\bvia\b|\bwith the\b/.test(object)) return false;
  return (
    UNWRITTEN_CODE.test(object) || /^\W*you(?: could| still|(?:'ll|'d| will) (?:\w+ )?(?:need|have))\b/i.test(sentence)
  );
}

export const delegation: CommentRule = (comment) => {
  if (!(isManual(comment) ? comment.raw.includes('exercise') : CUE.test(comment.raw))) return [];
  const prose = proseOf(comment);
  if (/\b(?:subclass|overrid|inherit|abstract|interface|protocol)/i.test(prose.text)) return [];
  for (const sentence of sentencesIn(prose.text)) {
    const handOver = handOverIn(sentence.text);
    if (!handOver || !isLeftUndone(handOver, sentence.text, comment)) continue;
    const line = prose.lineAt(sentence.index + handOver.index);
    return [
      { message: `A comment hands the work to its reader: ${quote(sentence.text)}.`, span: line, key: line.text },
    ];
  }
  return [];
};
