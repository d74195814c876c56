import { expect, it } from 'vitest';
import { finderOf, wordFinderOf, wordSet } from '../../gates/shared/unfinished/phrases';

const ENOUGH_TO_COMPILE = 200;

it.each([
  [finderOf('...|as is|(a)| out'), ['x...', 'has issues', 'f(a)', 'left out'], ['abc', 'a', 'outer', '']],
  [wordFinderOf(wordSet('here other+')), ['go here.', 'the others', 'é-other'], ['where', "here's", 'other_1', '']],
])('a finder answers alike before and after it compiles its pattern %#', (finds, hits, misses) => {
  for (let round = 0; round < ENOUGH_TO_COMPILE; round++) {
    expect([...hits, ...misses].filter(finds)).toEqual(hits);
  }
});
