import { Uncheckable } from '../core/errors';
import { LIMITS } from '../core/limits';

/** Parsers recurse, and a native one takes the process down with it, so depth is measured first. */
export function refuseDeepNesting(text: string): void {
  const bracket = /[[({})\]]/g;
  let depth = 0;
  while (text.length > LIMITS.bracketNesting && bracket.test(text)) {
    const unit = text.charCodeAt(bracket.lastIndex - 1);
    const opens = unit === 40 || unit === 91 || unit === 123;
    depth = opens ? depth + 1 : Math.max(0, depth - 1);
    if (depth > LIMITS.bracketNesting) throw new Uncheckable('its brackets nest more than 1,000 deep');
  }
}
