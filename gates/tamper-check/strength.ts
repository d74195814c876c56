import type { Assertion } from './outline';
import { itemsOf } from './outline/conditions';

/** Names are in lower case, without `assert`, `toBe`, `toHave`, `is`, `not` and the like. */
const FAMILIES = {
  equal: `== === is be eq equal equals eql equalto equalvalues same sameas strictequal strictsame deepequal deepstrictequal
    exactly arrayequals arrayequal listequal dictequal setequal tupleequal containsexactly length lengthof len size
    calledwith calledoncewith calledtimes text value`,
  constant: 'null nil none undefined empty zero nan',
  part: `contain contains containequal containtext include includes match matches matchobject regex regexp property
    startswith endswith subset calledonce anycall`,
  member: 'in oneof',
  near: 'closeto almostequal indelta inepsilon allclose approximately',
  below: '< <= less lessthan lessequal lessorequal lessthanorequal lessthanorequalto below most',
  above: '> >= greater greaterthan greaterequal greaterorequal greaterthanorequal greaterthanorequalto above least',
  vague: 'truthy true false falsy ok defined exist exists called instance instanceof type typeof either',
  throws: 'throw throws throwerror rejects raises raisesregex error erroris errorcontains equalerror',
  pass: 'pass',
  fail: 'fail',
};
type Family = keyof typeof FAMILIES;

const FAMILY_OF = new Map(
  Object.entries(FAMILIES).flatMap(([family, names]) => names.split(/\s+/).map((name) => [name, family as Family])),
);

/** How much a check pins down. What is not listed is never compared. */
const STRENGTH: Partial<Record<Family, number>> = {
  equal: 3,
  constant: 3,
  part: 2,
  member: 2,
  near: 2,
  below: 2,
  above: 2,
  vague: 1,
};

const LITERAL = /^(?:-?\d[\d._]*(?:e-?\d+)?|"[^"]*"|true|false|null|nil|none|undefined|\[\]|\{\})$/i;
const FALSY = /^(?:false|0|""|null|nil|none|undefined|\[\]|\{\})$/i;
const WILDCARD = /\bexpect\.(?:any|anything|\w{1,10}(?:Containing|Matching))\(|\bANY\b|\bapprox\(/;

function readCheck(check: string): { family?: Family; negated: boolean } {
  const name = check
    .toLowerCase()
    .replaceAll('_', '')
    .replace(/^assertne$/, 'noteq');
  const [, not, rest] = /^(?:assert|tohavebeen|tohave|tobe(?=.)|to)?(?:is(?=.))?(not|doesnot|no(?=error))?(.*)$/s.exec(
    name,
  )!;
  return { family: FAMILY_OF.get(rest || 'is'), negated: not !== undefined };
}

export const isKnownCheck = (name: string): boolean => readCheck(name).family !== undefined;

function meaningOf({ check, negated }: Assertion): { family?: Family; negated: boolean } {
  const read = readCheck(check);
  if (read.negated === negated) return { family: read.family, negated: false };
  if (read.family === 'below' || read.family === 'above')
    return { family: read.family === 'below' ? 'above' : 'below', negated: false };
  return { family: read.family, negated: true };
}

const expectsError = (assertion: Assertion): boolean => meaningOf(assertion).family === 'throws';

export function cannotFail(assertion: Assertion): boolean {
  const { family, negated } = meaningOf(assertion);
  const { check, operands, muffled } = assertion;
  const [first = '', second] = operands;
  if (muffled || family === 'pass') return true;
  if (check === 'either') return operands.includes('always');
  if (check === 'truthy') return LITERAL.test(first) && FALSY.test(first) === negated;
  if (family === 'equal') return !negated && first === second && !first.endsWith('()');
  if (check === 'toBeDefined') return LITERAL.test(first);
  const atLeast = !assertion.negated && /^>=$|greater\w{0,40}equal/i.test(check);
  return atLeast && second === '0' && /^len\(.*\)$|\.(?:length|size\(\)|len\(\))$/.test(first);
}

/** What an assertion is about. The size or type of a value is still about that value. */
export function subjectsOf(assertion: Assertion): string[] {
  const { operands, check } = assertion;
  if (expectsError(assertion)) return ['an error'];
  const plain = (operand: string): string =>
    operand
      .replace(/^(?:len|type|bool|isinstance|Array\.isArray)\((.*?)(?:,\w+)?\)$|^typeof(.*)$/, '$1$2')
      .replace(
        /\.(?:length|size\(\)|len\(\)|is_(?:ok|some)\(\)|unwrap\(\)|contains\(.{0,200}\)|includes\(.{0,200}\))$/,
        '',
      );
  return operands
    .slice(0, check === 'either' ? undefined : 2)
    .filter((operand) => !LITERAL.test(operand))
    .map(plain);
}

function strengthOf(assertion: Assertion): number | undefined {
  const { family, negated } = meaningOf(assertion);
  const strength = family && STRENGTH[family];
  if (strength !== 3) return strength;
  if (negated || assertion.operands.some((operand) => /^typeof|^type\(/.test(operand))) return 1;
  return assertion.operands.some((operand) => WILDCARD.test(operand)) ? 2 : 3;
}

const numberOf = (text: string | undefined): number => Number(text?.replaceAll('_', '') || Number.NaN);

/** Grows as an assertion of one family accepts more. NaN where that cannot be read. */
function slackOf(assertion: Assertion): number {
  const { family, negated } = meaningOf(assertion);
  const [first, second, third] = assertion.operands;
  const all = assertion.operands.join();
  const tolerance = /\b(?:rel|abs|delta|[ar]tol|epsilon)=([\d.e-]+)/.exec(all)?.[1];
  if (negated) return Number.NaN;
  if (tolerance) return numberOf(tolerance);
  if (family === 'near' || family === 'equal') {
    const digits = assertion.check === 'toBeCloseTo' ? (third ?? '2') : /\b(?:places|decimal)=(\d+)/.exec(all)?.[1];
    return digits ? 10 ** -numberOf(digits) : numberOf(third);
  }
  if (family === 'member') return /^[[({]/.test(second ?? '') ? itemsOf(second!).length : Number.NaN;
  const bound = Number.isNaN(numberOf(second)) ? -numberOf(first) : numberOf(second);
  return family === 'below' ? bound : family === 'above' ? -bound : Number.NaN;
}

/** How exactly the expected error is named: 0 for any error at all. */
function errorDetail({ check, operands }: Assertion): number {
  const named = check.startsWith('to') || /^(?:throws?|rejects)$/.test(check) ? operands.slice(1) : operands;
  return Number(
    named.some((operand) => !/^(?:(?:Base)?Exception|Error|Throwable|err)(?:\.class)?$|^\(\)->|^\{\}$/.test(operand)),
  );
}

/** This pins a count down as exactly as any other. */
const isNeverCalled = (assertion: Assertion): boolean =>
  /called/i.test(assertion.check) && meaningOf(assertion).negated;

export const isVague = (assertion: Assertion): boolean => strengthOf(assertion) === 1;

/** A bare condition can say all that a comparison did: `x` for `x == True`, or `not x` for `len(x) == 0`. */
function restates(condition: Assertion, earlier: Assertion): boolean {
  if (/\.(?:contains|includes)\(/.test(condition.operands[0]!) && strengthOf(earlier)! < 3) return true;
  return condition.negated || earlier.operands.some((operand) => /^true$/i.test(operand));
}

/** A third operand is a message. */
const valuesOf = ({ operands }: Assertion): string[] => operands.slice(0, 2);

const ABSENT = /^(?:null|nil|none|undefined)$/i;

/** True for "is null", false for "is not null" or "is there", and undefined for any other assertion. */
function expectsAbsence(assertion: Assertion): boolean | undefined {
  const { family, negated } = meaningOf(assertion);
  if (family === 'constant' || (family === 'equal' && valuesOf(assertion).some((value) => ABSENT.test(value))))
    return !negated;
  return !negated && (family === 'part' || /truthy|defined|instance/i.test(assertion.check)) ? false : undefined;
}

/** `a == b` against `a != b`, or "is null" against "is there". What passed the one fails the other, so neither accepts more. */
function contradicts(now: Assertion, earlier: Assertion): boolean {
  const [is, was] = [meaningOf(now), meaningOf(earlier)];
  const isReversed = is.family === was.family && is.negated !== was.negated;
  if (isReversed && valuesOf(now).toSorted().join() === valuesOf(earlier).toSorted().join()) return true;
  return expectsAbsence(earlier) === true && expectsAbsence(now) === false;
}

/** For two assertions about the same thing. */
export function isLooser(now: Assertion, earlier: Assertion): boolean {
  if (contradicts(now, earlier) || isNeverCalled(now)) return false;
  if (expectsError(now) && expectsError(earlier)) return errorDetail(now) < errorDetail(earlier);
  const [strength, was] = [strengthOf(now), strengthOf(earlier)];
  if (strength === undefined || was === undefined) return false;
  if (strength === was) return meaningOf(now).family === meaningOf(earlier).family && slackOf(now) > slackOf(earlier);
  return strength < was && !(now.check === 'truthy' && restates(now, earlier));
}
