// Conditions, `case` and loops.
import type { Case, CompoundList, For, If, Select, While } from 'unbash';
import { given, readBranch } from './branches';
import { anyOf, both, negated, not } from './conditions';
import { BUDGET, type Context, MOST_FILES, type Truth, withFlow } from './context';
import { isKnown, UNKNOWN } from './values';
import { matchesWildcard } from './wildcard';
import { expandWord, textOf } from './words';

type ReadList = (list: CompoundList, context: Context) => string;

const MOST_ROUNDS = 50;

export const inBranch = (context: Context): Context => ({
  ...withFlow(context, { onlyAfter: 'condition' }),
  calls: context.calls.map((call) => ({ ...call, guarded: true })),
});

export const asCondition = (context: Context): Context => withFlow(context, { masked: 'condition' });

export function readIf(node: If, outer: Context, read: ReadList): string {
  const { line } = outer;
  let context = outer;
  let isReached: Truth = true;
  for (const { clause, then } of [node, ...node.elif]) {
    readBranch(isReached, context, () => read(clause, asCondition(context)));
    const { status } = line;
    readBranch(both(isReached, status.truth), context, () => read(then, inBranch(given(status, context))));
    isReached = both(isReached, not(status.truth));
    context = given(negated(status), context);
  }
  if (node.else) readBranch(isReached, context, () => read(node.else!, inBranch(context)));
  if (!outer.shell.leaving) line.status = { truth: 'unresolved' };
  return UNKNOWN;
}

export function readCase({ word, items }: Case, context: Context, read: ReadList): string {
  const value = textOf(word, context);
  let isReached: Truth = true;
  for (const { pattern, body } of items) {
    const matches = pattern
      .map((one) => textOf(one, context))
      .map((one): Truth => one === '*' || (isKnown(value + one) ? matchesWildcard(one, value) : 'unresolved'))
      .reduce(anyOf, false);
    readBranch(both(isReached, matches), context, () => read(body, inBranch(context)));
    isReached = both(isReached, not(matches));
  }
  if (!context.shell.leaving) context.line.status = { truth: 'unresolved' };
  return UNKNOWN;
}

/** Whether a loop goes on after a round. */
function goesOn({ shell }: Context): boolean {
  const { leaving } = shell;
  if (leaving === 'break' || leaving === 'continue') shell.leaving = undefined;
  return leaving === undefined || leaving === 'continue';
}

export function readFor({ name, wordlist, body }: For | Select, context: Context, read: ReadList): string {
  const { shell, line } = context;
  const values = wordlist?.flatMap((word) => expandWord(word, context)) ?? shell.variables.get('@') ?? [UNKNOWN];
  const inner = withFlow(inBranch(context), shell.errexit ? {} : { masked: 'sequence' });
  let output = '';
  for (const value of new Set(values)) {
    // When nested loops grow costly, one round with an unknown value speaks for the rest.
    const isCostly = line.spent > BUDGET / 25 || line.files > MOST_FILES / 5;
    shell.variables.set(name.value, [isCostly ? UNKNOWN : value]);
    output += read(body, inner);
    if (!goesOn(context) || isCostly) break;
  }
  return output;
}

/** A script's loop over its arguments is followed for as long as each round takes one of them. */
function readWhileInScript({ kind, clause, body }: While, context: Context, read: ReadList): void {
  const left = (): number | undefined => context.shell.variables.get('@')?.length;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = left();
    read(clause, asCondition(context));
    const { truth } = context.line.status;
    const runs = kind === 'until' ? not(truth) : truth;
    readBranch(runs, context, () => read(body, inBranch(context)));
    if (!goesOn(context) || runs !== true || left() === before) return;
  }
}

export function readWhile(node: While, context: Context, read: ReadList): string {
  // `while read` gets one round for each line of a short, known input.
  const lines = context.input?.trimEnd().split('\n', MOST_ROUNDS + 1) ?? [];
  for (const input of lines.length > 1 && lines.length <= MOST_ROUNDS ? lines : [context.input]) {
    const inner = { ...context, input };
    if (context.script) readWhileInScript(node, inner, read);
    else {
      read(node.clause, asCondition(inner));
      read(node.body, inBranch(inner));
    }
  }
  return UNKNOWN;
}
