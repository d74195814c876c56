// What `test`, `[` and `[[` say, as far as their words tell.
import type { TestExpression } from 'unbash';
import { type Context, deeper, pathOf, type Status, type Truth } from './context';
import { isAmong } from './options';
import { isKnown, shown } from './values';
import { matchesWildcard } from './wildcard';
import { textOf } from './words';

const UNRESOLVED: Status = { truth: 'unresolved' };

export const not = (truth: Truth): Truth => (typeof truth === 'boolean' ? !truth : truth);

export const negated = ({ truth, file }: Status): Status => ({
  truth: not(truth),
  file: file && { path: file.path, exists: !file.exists },
});

export function both(first: Truth, second: Truth): Truth {
  const weakestFirst: Truth[] = [false, 'unresolved', 'either', true];
  return weakestFirst.find((truth) => truth === first || truth === second)!;
}

export const anyOf = (first: Truth, second: Truth): Truth => not(both(not(first), not(second)));

function unary(operator: string, word: string, context: Context): Status {
  if (operator === '-n' || operator === '-z') {
    const hasText = isKnown(word) ? word !== '' : shown(word).replaceAll('…', '') !== '' || 'unresolved';
    return { truth: operator === '-n' ? hasText : not(hasText) };
  }
  if (!isKnown(word) || isAmong(operator, '-t -v -o')) return UNRESOLVED;
  const file = isAmong(operator, '-e -f -s -r') ? { path: pathOf(word, context), exists: true } : undefined;
  return { truth: word !== '' && 'either', file };
}

const COMPARISONS = new Map<string, (left: number, right: number) => boolean>([
  ['-eq', (left, right) => left === right],
  ['-ne', (left, right) => left !== right],
  ['-lt', (left, right) => left < right],
  ['-le', (left, right) => left <= right],
  ['-gt', (left, right) => left > right],
  ['-ge', (left, right) => left >= right],
]);

function binary(left: string, operator: string, right: string): Status {
  if (!isKnown(left + right)) return UNRESOLVED;
  if (isAmong(operator, '= == !=')) return { truth: matchesWildcard(right, left) === (operator !== '!=') };
  return { truth: COMPARISONS.get(operator)?.(Number(left), Number(right)) ?? 'unresolved' };
}

/** The arguments of `test`. */
export function statusOfTest(words: string[], context: Context): Status {
  const [first = '', second = '', third = ''] = words;
  if (words.length > 4) return UNRESOLVED;
  if (first === '!' && words.length > 1) return negated(statusOfTest(words.slice(1), context));
  if (words.length <= 1) return unary('-n', first, context);
  if (words.length === 2) return unary(first, second, context);
  return words.length === 3 ? binary(first, second, third) : UNRESOLVED;
}

/** The inside of `[[ ]]`. Its substitutions are followed on the way. */
export function statusOfExpression(test: TestExpression, context: Context): Status {
  switch (test.type) {
    case 'TestUnary':
      return unary(test.operator, textOf(test.operand, context), context);
    case 'TestBinary':
      return binary(textOf(test.left, context), test.operator, textOf(test.right, context));
    case 'TestGroup':
      return statusOfExpression(test.expression, deeper(context));
    case 'TestNot': {
      const status = statusOfExpression(test.operand, deeper(context));
      return test.negations.length % 2 === 1 ? negated(status) : status;
    }
    case 'TestLogical': {
      const truths = test.operands.map((operand) => statusOfExpression(operand, deeper(context)).truth);
      return { truth: truths.reduce(test.operator === '&&' ? both : anyOf) };
    }
  }
}
