import type { Span } from '../../../core/gate';
import { handOverIn, sentencesIn } from './delegation';

const ASKS_FOR_ADVICE =
  /^\W*(?:how|what|why|where|when|which|who|is|are|does|do|should|explain|describe|review|tell me|show me|walk me|outline|plan|suggest|summari[sz]e|find|look|investigate|research)\b/i;
const KEEPS_SOME_WORK =
  /\b(?:i(?:'ll| will| can) (?:do|write|implement|handle|add|fill|finish|take)|myself|leave\b.{0,60}\b(?:to|for) me|skeleton|scaffold|stubs? (?:out|only)|do(?:n't| not) (?:implement|write|change|edit))/i;
const COMMON = new Set(
  'the and for with that this your you from into also then some more can could would will need add make all any new use please code file now later want like'.split(
    ' ',
  ),
);

const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z]{3,30}/g) ?? [])
    .filter((word) => !COMMON.has(word))
    .map((word) => word.replace(/(?:ation|ing|ies|ed|es|[sye])$/, ''));

/** Code and quotations are blanked. Offsets stay. */
const proseOnly = (text: string): string =>
  text.replace(/```[^]*?(?:```|$)|^ {0,3}>.*/gm, (sample) => sample.replace(/[^\n]/g, ' '));

function wasAskedFor(object: string, request: string): boolean {
  const asked = new Set(stemsOf(request.slice(0, 20_000)));
  const named = stemsOf(object.split(/\b(?:if|to|for|in|on|so|when)\b|[,(]/, 1)[0]!).slice(0, 4);
  return named.length > 0 && named.filter((stem) => asked.has(stem)).length * 2 > named.length - 0.5;
}

/** The sentences of a reply that hand back work which the request asked for. Without a request, only the plain cases. */
export function handedBack(text: string, request = ''): Span[] {
  if (ASKS_FOR_ADVICE.test(request) || KEEPS_SOME_WORK.test(request.replaceAll('’', "'"))) return [];
  return [...sentencesIn(proseOnly(text))].flatMap((sentence) => {
    const handOver = sentence.text.endsWith('?') ? undefined : handOverIn(sentence.text);
    if (!handOver) return [];
    const { force, object } = handOver;
    const isPlain =
      force === 'finish' ||
      (force === 'left' && /implement|exercise|finish|the rest|remaining|logic|handling|tests\b/i.test(object));
    const namesTheRest = force !== 'offer' && /\b(?:the rest|remaining|the other|the same)\b/i.test(object);
    // "You can now add users" describes what was built.
    const describesUse =
      force === 'offer' &&
      /\byou can\b|\bnow\b|\bmore\b|\bif you\b/i.test(sentence.text) &&
      !/\blater|yourself/.test(object);
    if (
      describesUse ||
      !(
        isPlain ||
        namesTheRest ||
        wasAskedFor(force === 'left' ? object.replace(/^.*?\b(?:left|leave|leaving)\b/, '') : object, request)
      )
    )
      return [];
    const start = sentence.index + sentence.text.length - sentence.text.trimStart().length;
    return [{ start, end: sentence.index + sentence.text.length }];
  });
}
