export const hasGlob = (text: string): boolean => /[*?[]/.test(text);

const LONGEST_PATTERN = 300;

function inClass(members: string, character: string): boolean {
  const isNegated = /^[!^]/.test(members);
  const ranges = members.slice(Number(isNegated)).match(/[^]-[^]|[^]/g) ?? [];
  return ranges.some((range) => range[0]! <= character && character <= range.at(-1)!) !== isNegated;
}

/** Matches `*`, `?` and `[a-z]` as `find -name` does, without a regular expression's backtracking. */
export function matchesWildcard(pattern: string, text: string): boolean {
  if (!hasGlob(pattern) || pattern.length > LONGEST_PATTERN) return pattern === text;
  const tokens = pattern.match(/\[[^\]]+\]|[^]/g)!;
  const fits = (token: string, character: string): boolean =>
    token.length > 1 ? inClass(token.slice(1, -1), character) : token === '?' || token === character;
  let [next, at, star, starAt] = [0, 0, -1, 0];
  while (at < text.length) {
    const token = tokens[next];
    if (token === '*') [star, starAt] = [next++, at];
    else if (token !== undefined && fits(token, text[at]!)) [next, at] = [next + 1, at + 1];
    else if (star < 0) return false;
    else [next, at] = [star + 1, ++starAt];
  }
  return tokens.slice(next).every((token) => token === '*');
}
