import MiniSearch, { type SearchResult } from 'minisearch';
import { keywordsOf, LETTERS, splitHumps, stemOf, WORD_CHARACTER } from '../../../core/words';
import type { MemoryRecord } from './records';
import { isStrongMatch } from './strength';

const FIELDS = ['title', 'tags', 'body'];
const BOOSTS = { title: 3, tags: 3, body: 1 };
const READ_AT_EACH_END = 2000;
const MOST_TERMS = 200;

/** For each term: by field, then by record, how often it occurs. */
type Postings = Map<string, Record<number, Record<number, number>>>;

function termsOf(prompt: string): string[] {
  const text = `${prompt.slice(0, READ_AT_EACH_END)} ${prompt.slice(READ_AT_EACH_END).slice(-READ_AT_EACH_END)}`;
  return [...new Set(keywordsOf(`${text} ${splitHumps(text)}`).map(stemOf))].slice(0, MOST_TERMS);
}

function postingsOf(texts: string[][], terms: string[]): Postings {
  const spaced = terms.filter((term) => WORD_CHARACTER.test(term));
  const unspaced = terms.filter((term) => !WORD_CHARACTER.test(term));
  const starts = spaced.length > 0 ? [`(?<![${LETTERS}])(?:${spaced.join('|')})[${LETTERS}]{0,9}`] : [];
  const candidate = new RegExp([...starts, ...unspaced].join('|'), 'g');
  const postings: Postings = new Map(terms.map((term) => [term, {}]));
  const stems = new Map<string, string>();
  texts.forEach((fields, record) =>
    fields.forEach((text, field) =>
      text
        .normalize()
        .toLowerCase()
        .match(candidate)
        ?.forEach((word) => {
          if (!stems.has(word)) stems.set(word, stemOf(word));
          const byField = postings.get(stems.get(word)!);
          const counts = byField && (byField[field] ??= {});
          if (counts) counts[record] = (counts[record] ?? 0) + 1;
        }),
    ),
  );
  return postings;
}

/** An index of the prompt's terms alone scores as a full one would, and is quick enough to need no cache. */
function search(records: MemoryRecord[], terms: string[]): SearchResult[] {
  const texts = records.map(({ title, tags, body }) => [title, tags.join(' '), body]);
  const lengths = texts.map((fields) => fields.map((text) => text.length));
  const index = MiniSearch.loadJS(
    {
      serializationVersion: 2,
      documentCount: records.length,
      nextId: records.length,
      documentIds: { ...records.map((_, id) => id) },
      fieldIds: Object.fromEntries(FIELDS.map((name, id) => [name, id])),
      fieldLength: { ...lengths } as object as Record<string, number[]>,
      averageFieldLength: FIELDS.map((_, id) => lengths.reduce((sum, each) => sum + each[id]!, 0) / records.length),
      storedFields: {},
      index: [...postingsOf(texts, terms)],
    },
    { fields: FIELDS },
  );
  return index.search(terms.join(' '), { boost: BOOSTS, tokenize: () => terms });
}

/** The records that fit the prompt, best first by BM25. */
export function rankRecords(records: MemoryRecord[], prompt: string, most: number): MemoryRecord[] {
  const terms = termsOf(prompt);
  if (terms.length === 0 || records.length === 0) return [];
  const hits = search(records, terms);
  return hits
    .filter(({ score, match }) => score >= hits[0]!.score / 4 && isStrongMatch(match, terms))
    .slice(0, most)
    .map(({ id }) => records[id as number]!);
}
