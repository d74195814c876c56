import { oneOf } from '../../../parsers/phrases';
import type { Demand } from './syntax';

const TOKEN = new RegExp(
  oneOf([
    String.raw`"(?:[^"\\\n]|\\.){0,500}"`,
    String.raw`'(?:[^'\\\n]|\\.){0,500}'`,
    /`[^`]{0,500}`/.source,
    String.raw`[[({})\],]`,
    String.raw`\|\|`,
    '&&',
    '[=!]==?',
    '[<>]=',
    String.raw`(?<=\s)(?:[<>]|or|and|not in|is not|is|in|instanceof)(?=\s)`,
  ]),
  'g',
);
const OPPOSITES: Record<string, string> = { '!=': '==', '!==': '==', 'is not': 'is', 'not in': 'in' };
const DEEPEST = 8;

/** Cuts an expression at the operators that stand outside its brackets and strings. They take the odd places. */
function cutAt(expression: string, operators: RegExp): string[] {
  const parts: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: token, index } of expression.matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth === 0 && operators.test(token)) {
      parts.push(expression.slice(from, index).trim(), token);
      from = index + token.length;
    }
  }
  return [...parts, expression.slice(from).trim()];
}

const operandsAt = (expression: string, operators: RegExp): string[] =>
  cutAt(expression, operators).filter((part, index) => index % 2 === 0 && part !== '');

/** The items of a list, given with its brackets. */
export const itemsOf = (list: string): string[] => operandsAt(list.slice(1, -1), /^,$/);

function isBracketed(expression: string): boolean {
  if (!expression.startsWith('(')) return false;
  let depth = 0;
  for (const { 0: token, index } of expression.matchAll(TOKEN)) {
    if (token === '(') depth++;
    else if (token === ')' && --depth === 0) return index === expression.length - 1;
  }
  return false;
}

/** What a condition demands by being true, or with `negated` by being false. `a and b` demands two things. */
export function demandsOf(condition: string, negated = false, depth = 0): Demand[] {
  const text = condition.trim();
  const plain = [{ check: 'truthy', operands: [text], negated }];
  if (depth > DEEPEST) return plain;
  if (isBracketed(text)) return demandsOf(text.slice(1, -1), negated, depth + 1);
  const alternatives = operandsAt(text, /^(?:\|\||or)$/);
  const parts = alternatives.length > 1 ? alternatives : operandsAt(text, /^(?:&&|and)$/);
  if (parts.length > 1) {
    const all = parts.flatMap((part) => demandsOf(part, negated, depth + 1));
    const needsAll = alternatives.length > 1 === negated;
    return needsAll ? all : [{ check: 'either', operands: all.flatMap(eitherOperands) }];
  }
  if (/^not\b/.test(text)) return demandsOf(text.slice(3), !negated, depth + 1);
  const [left, operator, right, further] = cutAt(text, /^(?:[=!<>]|is|in|not)/);
  if (operator && !further) {
    const opposite = OPPOSITES[operator];
    return [{ check: opposite ?? operator, operands: [left!, right!], negated: negated !== Boolean(opposite) }];
  }
  if (text.startsWith('!')) return demandsOf(text.slice(1), !negated, depth + 1);
  const [, receiver, argument] = /^(.{1,200})\.equals\((.{1,200})\)$/s.exec(text) ?? [];
  return receiver ? [{ check: '==', operands: [receiver, argument!], negated }] : plain;
}

/** An alternative that always holds is kept as the word `always`. */
const eitherOperands = ({ check, operands, negated }: Demand): string[] =>
  check === 'truthy' && (negated ? /^false$/i : /^(?:true|1)$/i).test(operands[0]!) ? ['always'] : operands;

/** The demands of a call such as `assertEquals(3, total)`. Those that take a condition are read through. */
export function demandsOfCall(name: string, operands: string[], negated = false): Demand[] {
  const [, truth, falsehood] =
    /^(?:(assert_?|ok|(?:assert|is|toBe)?(?:true|truthy))|(notOk|(?:assert|is|toBe)?(?:false|falsy)))$/i.exec(name) ??
    [];
  if (operands.length > 0 && (truth || falsehood)) return demandsOf(operands[0]!, negated !== Boolean(falsehood));
  return [{ check: name, operands, negated }];
}
