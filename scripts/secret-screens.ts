// Derives the screens that stand before the search for secrets. Those of secretlint come from what its rules really search with.
import { allContexts } from '../core/secrets/contexts';
import { FORMAT_PATTERNS } from '../core/secrets/formats';
import { type RuleScreen, runRule, type SecretlintRule, secretlintRules } from '../core/secrets/secretlint';
import { deriveScreen } from '../parsers/phrases/derive';
import type { Screen } from '../core/screen';

/** One reads files by itself, and finds no key that the rule for private keys misses. The other only reads comments. */
const LEFT_OUT = /rule-(?:gcp|filter-comments)$/;

/** Some rules search only in files of a certain name. */
const PATHS = ['text', '.npmrc', 'package.json'];

/** Hands a rule a text that notes each search. Any other use of it throws, since no screen could account for that. */
export function patternsOf(rule: SecretlintRule): RegExp[] {
  const patterns = new Map<string, RegExp>();
  const matchAll = (pattern: RegExp): [] => {
    patterns.set(String(pattern), pattern);
    return [];
  };
  const get = (_target: object, name: string | symbol): typeof matchAll => {
    if (name === 'matchAll') return matchAll;
    throw new Error(`${rule.meta.id} reads the text by ${String(name)}, so it cannot be screened.`);
  };
  for (const path of PATHS) runRule(rule, new Proxy({}, { get }) as string, path);
  if (patterns.size === 0) throw new Error(`${rule.meta.id} searched for nothing, so it cannot be screened.`);
  return [...patterns.values()];
}

const shortestOf = (literals: string[]): number => Math.min(...literals.map((literal) => literal.length));

/** Of several things that a text must hold, the longest is the rarest. */
function literalsOf(screen: Screen): string[] {
  if (typeof screen === 'string') return [screen];
  if ('any' in screen) return screen.any.flatMap(literalsOf);
  return screen.all.map(literalsOf).reduce((best, next) => (shortestOf(next) > shortestOf(best) ? next : best));
}

export const screenedRules = (): SecretlintRule[] => secretlintRules().filter(({ meta }) => !LEFT_OUT.test(meta.id));

export const secretlintScreens = (): RuleScreen[] =>
  screenedRules().flatMap((rule) =>
    patternsOf(rule).map(({ source, flags }) => ({
      rule: rule.meta.id,
      source,
      flags,
      literals: literalsOf(deriveScreen(source, flags)),
    })),
  );

export const shapePatterns = (): RegExp[] => [...FORMAT_PATTERNS, ...allContexts().map(([, , pattern]) => pattern)];

export const shapeScreens = (): Record<string, Screen> =>
  Object.fromEntries(shapePatterns().map(({ source, flags }) => [source, deriveScreen(source, flags)]));
