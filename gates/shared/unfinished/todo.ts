import { quote } from '../../../core/text';
import { type CommentRule, type Line, withoutQuotations } from './comment-blocks';

const CUE = /to[- ]?do|fixme|xxx|hack/i;
const OPENING_MARKER =
  /^[-*[(!\s]{0,4}(?:(?:TODO|FIXME|XXX|HACK)(?![\w'/]|-[X\d]|\.\w)|[@\\](?:todo|fixme|TODO|FIXME)\b|(?:[Tt]o[- ]?[Dd]o|TO[- ]DO|[Ff]ix[Mm]e|[Hh]ack)(?:\([^)]{0,40}\))? ?:|(?:todo|fixme)(?:$| -| (?=(?:add|fix|implement|handle|remove|check|make|use|support|replace|write|validate)\b)))/;
const INNER_MARKER =
  /(?<=[\s(])(?:TODO|FIXME|HACK|XXX)(?:\([^)]{1,40}\))?:(?= |$)|(?<=[.;!?] |[-–—] |\/\/ ?|# ?)(?:TODO|FIXME)(?= [a-z]| -|$)/;
/** The word names a thing here: a list, a state, or the markers themselves. */
const AS_A_NOUN =
  /^(?:s\b| (?:items?|lists?|apps?|entr(?:y|ies)|columns?|states?|status|comments?|markers?|tags?|cards?|tasks|keywords?|is|are|means|stands|and|or|X{2,})\b|, ?[A-Z]{3}| ?(?:->|→|=|\|) )/;
const TICKET =
  /https?:\/\/\S|(?<![\w&])#\d+\b|\b(?!(?:UTF|SHA|ISO|RFC|AES|UCS|IEEE|MD|CRC|RSA|HTTP|TLS|ES|X)-)[A-Z][A-Z\d]{1,9}-\d+\b|\b(?:gh|bpo|issue|ticket|bug)[ -]?#?\d+|\bb\/\d{4}|\w#\d+\b/;

function markerIn(line: Line, previous: Line | undefined): RegExpExecArray | undefined {
  const text = withoutQuotations(line.text);
  const match = OPENING_MARKER.exec(text) ?? INNER_MARKER.exec(text);
  if (!match) return undefined;
  const rest = text.slice(match.index + match[0].length);
  if (match[0].endsWith(':') || /^ ?[:(]/.test(rest))
    return match.index > 0 && /\b(?:a|an|the|with|like|as|no|any) $/i.test(text.slice(0, match.index))
      ? undefined
      : match;
  const continuesSentence =
    match.index === 0 && /\b(?:a|an|the|in|of|as|to|for|and|or|with|every|each|any)$/.test(previous?.text ?? '');
  return continuesSentence || AS_A_NOUN.test(rest) ? undefined : match;
}

export const todo: CommentRule = (comment) => {
  if (!CUE.test(comment.raw)) return [];
  return comment.lines.flatMap((line, index, lines) => {
    if (!CUE.test(line.text)) return [];
    const marker = line.isSample && !/^(?:TODO|FIXME)\b/.test(line.text) ? undefined : markerIn(line, lines[index - 1]);
    if (!marker || (line.isSample && lines.some(({ text }) => /^(?:```|@example)/.test(text)))) return [];
    const below = lines.slice(index + 1, index + 4);
    const ends = below.findIndex((next) => next.text === '' || markerIn(next, undefined));
    const note = [line, ...(ends < 0 ? below : below.slice(0, ends))];
    const isTracked = note.some(({ text }) => TICKET.test(text));
    const text = line.text.slice(marker.index);
    return [
      {
        message: `${isTracked ? 'Tracked work is left open' : 'Work is left unfinished'}: ${quote(text)}.`,
        span: { start: line.start + marker.index, end: line.end },
        key: text,
        ...(isTracked && {
          severity: 'suggest' as const,
          suggestion: 'It cites a ticket, so it may stay. Do it now if it is part of this work.',
        }),
      },
    ];
  });
};
