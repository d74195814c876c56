import MiniSearch, { type AsPlainObject, type SearchResult } from 'minisearch';
import { keywordsOf, splitHumps, stemOf } from '../../core/words';
import type { MemoryIndex } from './stored-index';
import { isStrongMatch } from './strength';

const FIELDS = ['title', 'tags', 'body'];
const BOOSTS = { title: 3, tags: 3, body: 1 };
const READ_AT_EACH_END = 2000;
const MOST_TERMS = 200;

/** Secrets in it are masked. */
export interface MemoryRecord {
  /** Below the memory folder. */
  path: string;
  title: string;
  tags: string;
}

function termsOf(prompt: string): string[] {
  const text = `${prompt.slice(0, READ_AT_EACH_END)} ${prompt.slice(READ_AT_EACH_END).slice(-READ_AT_EACH_END)}`;
  return [...new Set(keywordsOf(`${text} ${splitHumps(text)}`).map(stemOf))].slice(0, MOST_TERMS);
}

/** BM25 needs only the postings of the prompt's own terms, so no others are loaded. */
function search(index: MemoryIndex, terms: string[]): SearchResult[] {
  const postings = terms.flatMap((term): AsPlainObject['index'] => {
    const counts = index.get(`term ${term}`);
    return counts ? [[term, JSON.parse(counts)]] : [];
  });
  if (postings.length === 0) return [];
  const lengths = JSON.parse(index.get('lengths')!) as number[][];
  const engine = MiniSearch.loadJS(
    {
      serializationVersion: 2,
      documentCount: lengths.length,
      nextId: lengths.length,
      documentIds: Object.fromEntries(lengths.map((_, id) => [id, id])),
      fieldIds: Object.fromEntries(FIELDS.map((name, id) => [name, id])),
      fieldLength: Object.fromEntries(lengths.entries()),
      averageFieldLength: FIELDS.map((_, id) => lengths.reduce((sum, each) => sum + each[id]!, 0) / lengths.length),
      storedFields: {},
      index: postings,
    },
    { fields: FIELDS },
  );
  return engine.search(terms.join(' '), { boost: BOOSTS, tokenize: () => terms });
}

/** The records that fit the prompt, best first by BM25. */
export function rankRecords(index: MemoryIndex, prompt: string, most: number): MemoryRecord[] {
  const terms = termsOf(prompt);
  const hits = search(index, terms);
  const records: MemoryRecord[] = [];
  for (const { id, score, match } of hits) {
    if (records.length === most || score < hits[0]!.score / 4) break;
    if (isStrongMatch(match, terms)) records.push(JSON.parse(index.get(`record ${id}`)!) as MemoryRecord);
  }
  return records;
}
