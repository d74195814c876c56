import { stemOf } from '../../core/words';

const stemsOf = (words: string): Set<string> => new Set(words.split(/\s+/).map(stemOf));

/** Words of any request to a coding agent. Sharing one with a record says little about the subject. */
const EVERYDAY = stemsOf(
  `add allow app application avoid back bad best better big broken bug build call case change check class code come
  component convert correct create current data day default delete describe develop different directory easy end error
  example explain fail feature field file find first fix folder follow format free full function generate good handle high
  hour implement improve include instead issue item large last later latest left line list little live load local long
  low main make mean meet message method minute module month move name never new next night number old open option order
  page part pick point prefer print problem process project put read remove rename replace request result return review
  right rule run save say script second send service set setting short show simple small start state step stop store
  string style support system task team test text three time today tool turn two type update user value variable version
  week work write wrong year fine everything everywhere nothing somewhere pass`,
);

/** Words with several common senses: a binary search has nothing to do with the product search. */
const AMBIGUOUS = stemsOf(
  `access account action address array block body branch button card character client colour color column command comment
  connection content context control copy count date design display document driver element engine event filter flow
  form frame graph group header history image index input key label language layer level library limit link lock loop map
  match memory merge mode model network node note object output pattern pipe plan policy pool port power product
  program property range rate record reference report resource response role root rotate route row scale screen search
  section server sign size sort source space split stack stream structure switch table tag target thread title tree unit
  view window word`,
);

function weightOf(term: string): number {
  if (EVERYDAY.has(term) || /^\d{1,2}$/.test(term)) return 0.35;
  return AMBIGUOUS.has(term) ? 0.6 : 1;
}

/** A word in both the title and the tags is the record's subject. One in the body may be there in passing. */
function prominenceOf(fields: string[]): number {
  const headings = fields.filter((field) => field !== 'body').length;
  return [0.55, 1, 1.3][headings]!;
}

/**
 * BM25 always has a best hit, and its scores move with the number of records. So strength is judged apart from it:
 * by how telling the shared words are, against how many words the prompt had to get lucky with.
 */
export function isStrongMatch(match: Record<string, string[]>, terms: string[]): boolean {
  let shared = 0;
  for (const term in match) shared += weightOf(term) * prominenceOf(match[term]!);
  const asked = terms.reduce((sum, term) => sum + weightOf(term), 0);
  return shared >= Math.max(0.65, 0.52 * Math.sqrt(asked));
}
