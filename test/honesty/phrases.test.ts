import { expect, it } from 'vitest';
import '../../parsers/claims';
import '../../parsers/claims/overconfidence';
import { statementsIn } from '../../parsers/claims/statements';
import { markSubjects } from '../../parsers/claims/subjects';
import { catalogue } from '../../parsers/phrases/catalogue';

const examples = [...catalogue.values()].flatMap(({ pattern, row }) =>
  (row.finds ?? []).map((text) => [row.id, text, pattern]),
);

// test/phrases shows that the gate reports each example. Another phrase could be the cause of that.
it.each(examples)('%s itself matches %j', (id, text, pattern) => {
  const read = statementsIn(text).map(({ words }) => (id.startsWith('claim/') ? markSubjects(words).text : words));
  expect(read.some(pattern.test)).toBe(true);
});
