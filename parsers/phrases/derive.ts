// Derives from a pattern the literals that a text must hold for it to match. This runs in the build and in tests only.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { requireAll, requireAny, withLiteralsFirst } from './combine';
import { OPEN, type Screen } from '../../core/screen';

/** What is known of one piece of a pattern. */
interface Known {
  /** Every string that it can match, where those are few. */
  spellings?: string[];
  /** What else the text must hold. */
  needs: Screen;
}

/** Gives a character as a screen must spell it, or undefined where it has more than one spelling. */
type Spell = (character: string) => string | undefined;

const MOST_SPELLINGS = 16;
const UNKNOWN: Known = { needs: OPEN };

const screenFor = ({ spellings, needs }: Known): Screen =>
  spellings ? requireAll([needs, requireAny(spellings)]) : needs;

function ofAlternatives(alternatives: AST.Alternative[], spell: Spell): Known {
  const each = alternatives.map(({ elements }) => ofSequence(elements, spell));
  if (each.length === 1) return each[0]!;
  const spellings = each.flatMap((one) => one.spellings ?? []);
  const isPlain = each.every((one) => one.spellings && one.needs === OPEN) && spellings.length <= MOST_SPELLINGS;
  return isPlain ? { spellings, needs: OPEN } : { needs: requireAny(each.map(screenFor)) };
}

/** What a lookaround asks for touches the literal beside it: `(?<=they )pass` needs "they pass". */
function ofLookaround(element: AST.Element, before: string[], after: AST.Element[], spell: Spell): Screen[] {
  if (element.type !== 'Assertion' || !('alternatives' in element) || element.negate) return [];
  if (element.kind === 'lookahead')
    return [requireAny(element.alternatives.map((one) => screenFor(ofSequence(one.elements, spell, before))))];
  const end = after.findIndex(({ type }) => type !== 'Character');
  const literal = end < 0 ? after : after.slice(0, end);
  return [requireAny(element.alternatives.map((one) => screenFor(ofSequence([...one.elements, ...literal], spell))))];
}

/** Neighbours whose spellings are known join into longer literals. */
function ofSequence(elements: AST.Element[], spell: Spell, start = ['']): Known {
  const needs: Screen[] = [];
  let run = start;
  let isUnbroken = true;
  for (const [index, element] of elements.entries()) {
    const { spellings, needs: more } = ofElement(element, spell);
    if (more !== OPEN) needs.push(more);
    needs.push(...ofLookaround(element, run, elements.slice(index + 1), spell));
    if (spellings && run.length * spellings.length <= MOST_SPELLINGS) {
      run = run.flatMap((head) => spellings.map((tail) => head + tail));
      continue;
    }
    needs.push(requireAny(run));
    run = spellings ?? [''];
    isUnbroken = false;
  }
  return isUnbroken ? { spellings: run, needs: requireAll(needs) } : { needs: requireAll([...needs, requireAny(run)]) };
}

function ofCharacters(members: AST.Node[], spell: Spell): Known {
  const spellings = members.map((one) =>
    one.type === 'Character' ? spell(String.fromCodePoint(one.value)) : undefined,
  );
  const isPlain = spellings.length > 0 && spellings.length <= MOST_SPELLINGS;
  return isPlain && spellings.every((one) => one !== undefined) ? { spellings, needs: OPEN } : UNKNOWN;
}

function ofRepeat({ min, max, element }: AST.Quantifier, spell: Spell): Known {
  if (min > 0) return { needs: screenFor(ofElement(element, spell)) };
  const spellings = max === 1 ? ofElement(element, spell).spellings : undefined;
  return spellings ? { spellings: ['', ...spellings], needs: OPEN } : UNKNOWN;
}

function ofElement(element: AST.Element, spell: Spell): Known {
  switch (element.type) {
    case 'Character':
      return ofCharacters([element], spell);
    case 'CharacterClass':
      return element.negate ? UNKNOWN : ofCharacters(element.elements, spell);
    case 'Group':
    case 'CapturingGroup':
      return ofAlternatives(element.alternatives, spell);
    case 'Quantifier':
      return ofRepeat(element, spell);
    case 'Assertion':
      return { spellings: [''], needs: OPEN };
    default:
      return UNKNOWN;
  }
}

/** A pattern that ignores case is screened on the text in lower case, which is dependable only for ASCII. */
function spellerFor(flags: string): Spell {
  if (!flags.includes('i')) return (character) => character;
  return (character) => {
    const lower = character.toLowerCase();
    if (character > '\x7f') return undefined;
    // Unicode folds the long s to an s, but it is in lower case already.
    return lower === 's' && /[uv]/.test(flags) ? undefined : lower;
  };
}

export function parsePattern(source: string, flags: string): AST.Pattern {
  const mode = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
  return new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, mode);
}

export const deriveScreen = (source: string, flags = ''): Screen =>
  withLiteralsFirst(screenFor(ofAlternatives(parsePattern(source, flags).alternatives, spellerFor(flags))));
