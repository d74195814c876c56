import { readCases } from '../support/project';

// Loaded on use, so that the test sees which phrases this folder makes.
const cases = () => import('../honesty/cases');
const rulesFor = async (row) => (await cases()).rulesForCase(row);
const FILES = ['claim-wordings', 'no-claim', 'overconfident', 'admissions', 'contradicted'];

export const folder = 'parsers/claims';

/** A sample holds marks where a reply names a check. */
export const findings = (text) =>
  rulesFor({ steps: [{ edit: 'src/a.ts' }], reply: text.replace(/[\ue000-\ue0ff]/g, 'tests').replaceAll('‹›', '`a`') });

export const fixtures = () =>
  FILES.flatMap((name) => readCases(`honesty/${name}.jsonl`)).map((row) => () => rulesFor(row));
