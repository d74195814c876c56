import fc from 'fast-check';

const { FUZZ_RUNS, FUZZ_SEED } = process.env;

/** Checks a property with its own seed and number of runs, unless FUZZ_SEED and FUZZ_RUNS say otherwise. */
export const holds = (property, { seed, runs }) =>
  fc.assert(property, { seed: Number(FUZZ_SEED || seed), numRuns: Number(FUZZ_RUNS || runs) });

/** One of `texts`, with a few short stretches replaced by `pieces`. */
export function mutated(texts, pieces) {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom(...pieces)), { maxLength: 6 });
  const edit = (text, [place, cut, piece]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + piece + text.slice(at + cut);
  };
  return fc.tuple(fc.constantFrom(...texts), edits).map(([text, list]) => list.reduce(edit, text));
}

export const pathsIn = (value, path = []) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];
