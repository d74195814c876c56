// Joins screens, and keeps them small. Leaving out a requirement only lets more texts through, so it is always safe.
import { OPEN, type Screen } from '../../core/screen';

const MOST_REQUIREMENTS = 4;
const TYPICAL_LENGTH = 80;

const frequencyOf = (character: string): number => (character === ' ' ? 0.25 : /[a-z,]/.test(character) ? 0.09 : 0.004);

/** A rough guess at how often a sentence gets through. */
function passRate(screen: Screen): number {
  if (typeof screen === 'string')
    return 1 - Math.exp(-[...screen].reduce((times, character) => times * frequencyOf(character), TYPICAL_LENGTH));
  if ('all' in screen) return screen.all.reduce((rate: number, part) => rate * passRate(part), 1);
  return 1 - screen.any.reduce((rate: number, part) => rate * (1 - passRate(part)), 1);
}

/** How many searches it takes to turn a text away. */
function searchesOf(screen: Screen): number {
  if (typeof screen === 'string') return 1;
  return 'all' in screen
    ? searchesOf(screen.all[0]!)
    : screen.any.reduce((sum: number, part) => sum + searchesOf(part), 0);
}

const distinct = (screens: Screen[]): Screen[] => [
  ...new Map(screens.map((one) => [JSON.stringify(one), one])).values(),
];

export function requireAll(screens: Screen[]): Screen {
  const parts = distinct(screens.flatMap((one) => (typeof one !== 'string' && 'all' in one ? one.all : [one])))
    .filter((part) => part !== OPEN && part !== ' ')
    .map((part) => ({ part, rate: passRate(part), searches: searchesOf(part) }))
    .toSorted((one, other) => one.rate - other.rate)
    .slice(0, MOST_REQUIREMENTS)
    .toSorted((one, other) => one.searches / (1 - one.rate) - other.searches / (1 - other.rate))
    .map(({ part }) => part);
  return parts.length > 1 ? { all: parts } : (parts[0] ?? OPEN);
}

/** Whether every text that gets through the screen holds the literal. */
function implies(screen: Screen, literal: string): boolean {
  if (typeof screen === 'string') return screen.includes(literal);
  return 'all' in screen
    ? screen.all.some((part) => implies(part, literal))
    : screen.any.every((part) => implies(part, literal));
}

export function requireAny(screens: Screen[]): Screen {
  const parts = distinct(screens.flatMap((one) => (typeof one !== 'string' && 'any' in one ? one.any : [one])));
  const literals = parts.filter((part) => typeof part === 'string');
  const needed = parts.filter((part) => !literals.some((literal) => literal !== part && implies(part, literal)));
  return needed.length === 1 ? needed[0]! : { any: needed };
}

const MANY_BRANCHES = 12;

/** Literals of which every text that gets through the screen holds one. */
function literalsOf(screen: Screen): Screen {
  if (typeof screen === 'string') return screen;
  if ('any' in screen) return requireAny(screen.any.map(literalsOf));
  return screen.all.map(literalsOf).reduce((best, one) => (passRate(one) < passRate(best) ? one : best));
}

/** A screen of many branches is tried branch by branch. One list of literals in front of it spares most texts that. */
export function withLiteralsFirst(screen: Screen): Screen {
  const branches =
    typeof screen !== 'string' && 'any' in screen ? screen.any.filter((part) => typeof part !== 'string') : [];
  return branches.length < MANY_BRANCHES ? screen : { all: [literalsOf(screen), screen] };
}
