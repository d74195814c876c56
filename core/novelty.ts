import type { Located } from './locate';

/** A multiset: each copy can be taken once. */
export class Tally {
  private readonly counts = new Map<string, number>();

  add(key: string, count = 1): void {
    this.counts.set(key, (this.counts.get(key) ?? 0) + count);
  }

  take(key: string): boolean {
    const left = this.counts.get(key) ?? 0;
    if (left > 0) this.counts.set(key, left - 1);
    return left > 0;
  }
}

type Identity = (found: Located) => string;

const byContent: Identity = ({ issue }) => `${issue.type}\0${issue.detail.key}`;
const byContentAndPlace: Identity = (found) => `${byContent(found)}\0${found.surroundings}`;

function tally(all: readonly Located[], identity: Identity): Tally {
  const counts = new Tally();
  for (const found of all) counts.add(identity(found));
  return counts;
}

export interface Difference {
  added: Located[];
  removed: Located[];
}

/**
 * Pairs findings with earlier ones of the same content, wherever they stand. Those with the same surroundings pair
 * first, so that of two that read the same, the new one is reported.
 */
export function difference(now: Located[], earlier: Located[]): Difference {
  let [added, removed] = [now, earlier];
  for (const identity of [byContentAndPlace, byContent]) {
    const [old, fresh] = [tally(removed, identity), tally(added, identity)];
    added = added.filter((found) => !old.take(identity(found)));
    removed = removed.filter((found) => !fresh.take(identity(found)));
  }
  return { added, removed };
}
