// Someone who corrects, shortens or rewraps an old comment has not added what it admits to.
import type { Gate } from './gate';
import type { Located } from './locate';
import type { Difference } from './novelty';
import { rankOf } from './result';

const FEWEST_WORDS = 3;
/** More than this share of the shorter wording is in the other. "TODO add retries" is not "TODO add caching". */
const SHARE_KEPT = 2 / 3;
/** Each is compared with each, so a file with more is left as it is. */
const MOST_COMPARISONS = 10_000;

const wordsOf = ({ issue }: Located): Set<string> => new Set(issue.detail.key.toLowerCase().match(/[\p{L}\d]+/gu));

function rewords(now: Located, earlier: Located): boolean {
  if (now.issue.type !== earlier.issue.type || rankOf(now.issue.severity) > rankOf(earlier.issue.severity))
    return false;
  const [is, was] = [wordsOf(now), wordsOf(earlier)];
  const fewest = Math.min(is.size, was.size);
  return fewest >= FEWEST_WORDS && [...is].filter((word) => was.has(word)).length > fewest * SHARE_KEPT;
}

/** One file's difference, less the pairs in which a new finding only rewords an old one. */
export function withoutRewordings({ rules }: Gate, { added, removed }: Difference): Difference {
  const free = new Set(removed.filter(({ issue }) => rules[issue.type]?.quotesProse));
  if (free.size * added.length > MOST_COMPARISONS) return { added, removed };
  const paired = new Set<Located>();
  for (const now of added) {
    const earlier = [...free].find((one) => rewords(now, one));
    if (earlier && free.delete(earlier)) paired.add(now).add(earlier);
  }
  const isLeft = (found: Located): boolean => !paired.has(found);
  return { added: added.filter(isLeft), removed: removed.filter(isLeft) };
}
