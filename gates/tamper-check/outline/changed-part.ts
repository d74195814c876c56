import type { Span } from '../../../core/gate';

/** The lines of a text between what it shares with another at its start and at its end. */
export function changedPart(text: string, other: string): Span {
  const most = Math.min(text.length, other.length);
  const longest = (limit: number, isShared: (length: number) => boolean): number => {
    let [low, high] = [0, limit];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (isShared(middle)) low = middle;
      else high = middle - 1;
    }
    return low;
  };
  const start = longest(most, (length) => other.startsWith(text.slice(0, length)));
  const end = text.length - longest(most - start, (length) => other.endsWith(text.slice(-length)));
  const lineEnd = text.indexOf('\n', end);
  return { start: start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, end: lineEnd < 0 ? text.length : lineEnd };
}

export const isOutside = ([start, end]: readonly [number, number], changed: Span): boolean =>
  end < changed.start || start > changed.end;
