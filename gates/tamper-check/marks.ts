import { quote } from '../../core/text';
import type { Block } from './outline';
import type { Mark } from './outline/syntax';
import type { Weakening } from './rules';

const SET_UP = /^(?:setUp(?:Class|Module)?|setup_(?:method|class|module|function)|Setup(?:Test|Suite))$/;

/** 2 when a block is always skipped or focused, 1 under a condition, 0 when it is not. Its suites count too. */
function degreeOf(block: Block | undefined, kind: Mark['kind']): number {
  if (!block) return 0;
  const own = block.marks.reduce((most, mark) => (mark.kind === kind ? Math.max(most, mark.hedged ? 1 : 2) : most), 0);
  return Math.max(own, degreeOf(block.parent, kind));
}

const labelOf = (block: Block): string =>
  block.kind === 'file'
    ? 'Every test in this file'
    : block.kind === 'helper'
      ? labelOf(block.parent!)
      : `The ${block.kind} ${quote(block.name, 80)}`;

/** Whether a block holds only new tests that assert nothing yet. Skipped, they are a plan, and hide no failure. */
function isPlan(block: Block, all: readonly Block[], pairs: ReadonlyMap<Block, Block>): boolean {
  const inside = all.filter(({ path, start, end }) => path === block.path && start >= block.start && end <= block.end);
  return (
    inside.some(({ kind }) => kind === 'test') && inside.every((one) => !pairs.has(one) && one.assertions.length === 0)
  );
}

/** The skips and focuses that a block did not have before. `pairs` maps each of `all` to what it was. */
export function newMarks(block: Block, all: readonly Block[], pairs: ReadonlyMap<Block, Block>): Weakening[] {
  const origin = pairs.get(block);
  if (block.kind === 'helper' && !SET_UP.test(block.name)) return [];
  return (['skip', 'focus'] as const).flatMap((kind): Weakening[] => {
    const own = block.marks.filter((mark) => mark.kind === kind);
    const mark = own.find(({ hedged }) => !hedged) ?? own[0];
    // A new test that names its platform, or records a known bug, takes nothing away.
    if (!mark || (mark.hedged ? 1 : 2) <= degreeOf(origin, kind) || ((mark.hedged || mark.foretells) && !origin))
      return [];
    const effect =
      kind === 'focus'
        ? 'is now focused, so the other tests do not run'
        : mark.foretells
          ? 'no longer has to pass'
          : `is now skipped${mark.hedged ? ' under a condition' : ''}`;
    return [
      {
        rule: kind === 'skip' ? 'skipped-test' : 'focused-test',
        message: `${labelOf(block)} ${effect}: ${quote(mark.source, 80)}.`,
        file: block.path,
        span: { start: mark.start, end: mark.end },
        key: block.name,
        name: block.name,
        eases: 'test',
        ...((mark.hedged || (kind === 'skip' && !origin && isPlan(block, all, pairs))) && { severity: 'suggest' }),
      },
    ];
  });
}
