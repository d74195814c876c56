import type { AndOr, CompoundList, For, ParsedScript, Pipeline, PipelineNode, Select, Statement } from 'unbash';

import {
  BUDGET,
  type Context,
  deeper,
  hazard,
  inSubshell,
  MOST_FILES,
  originOf,
  spanOf,
  spend,
  STEP,
  tooDeep,
  withFlow,
} from './context';
import { redirected } from './redirects';
import { readCommand } from './simple-command';
import { UNKNOWN } from './values';
import { expandWord, readSubstitutions } from './words';

/** Without a space after its `{`, which zsh accepts and bash does not. */
const TIGHT_FORK_BOMB = /([\w:]{1,20}) ?\(\) ?\{\1 ?\| ?\1 ?& ?\}/;

/** After these, the rest of a script counts as one broken part. */
const MOST_ERRORS = 10;

const forked = (context: Context): Context => ({
  ...context,
  calls: context.calls.map((call) => ({ ...call, forked: !call.guarded })),
});

const inBranch = (context: Context): Context => ({
  ...withFlow(context, { onlyAfter: 'condition' }),
  calls: context.calls.map((call) => ({ ...call, guarded: true })),
});
const asCondition = (context: Context): Context => withFlow(context, { masked: 'condition' });

function readStatements(statements: readonly Statement[], context: Context): string {
  const outputs = statements.map(({ command, background }, index) => {
    if (background)
      return inSubshell(forked(withFlow(context, { masked: 'background' })), (inner) => readNode(command, inner));
    if (index === statements.length - 1) return readNode(command, context);
    if (command.type === 'AndOr') return readAndOr(command, context, true);
    return readNode(command, context.shell.errexit ? context : withFlow(context, { masked: 'sequence' }));
  });
  return outputs.join('');
}

/** As in `npm test || exit 1`, which hides no failure. */
function passesFailureOn(node: PipelineNode): boolean {
  const last = node.type === 'BraceGroup' ? node.body.commands.at(-1)?.command : node;
  return last?.type === 'Command' && last.name?.text === 'exit' && last.args[0]?.text !== '0';
}

function readAndOr({ commands, operators }: AndOr, context: Context, isFollowed: boolean): string {
  const lastOr = operators.lastIndexOf('||');
  const exits = lastOr >= 0 && passesFailureOn(commands[lastOr + 1]!);
  const outputs = commands.map((command, index) => {
    // `set -e` watches only the last command of a list.
    const stops = exits || (context.shell.errexit && index === commands.length - 1);
    const masked = index <= lastOr && !exits ? 'or' : isFollowed && !stops ? 'sequence' : context.flow.masked;
    const onlyAfter = index === 0 ? context.flow.onlyAfter : operators[index - 1] === '&&' ? 'success' : 'failure';
    const inner = withFlow(context, { masked, onlyAfter });
    const output = readNode(command, inner);
    return onlyAfter === 'failure' && index > 0 ? '' : output;
  });
  return outputs.join('');
}

function readPipeline({ commands, prefixes }: Pipeline, outer: Context): string {
  const context = prefixes.some(({ type }) => type === 'Negation') ? asCondition(outer) : outer;
  if (commands.length === 1) return readNode(commands[0]!, context);
  const piped = withFlow(context, { output: 'pipe', ...(!context.shell.pipefail && { masked: 'pipe' }) });
  let { input } = context;
  for (const [index, command] of commands.entries()) {
    const stage = { ...forked(index < commands.length - 1 ? piped : context), input };
    input = inSubshell(stage, (inner) => readNode(command, inner));
  }
  return input ?? '';
}

function readLoop({ name, wordlist, body }: For | Select, context: Context): string {
  const { variables } = context.shell;
  const values = wordlist?.flatMap((word) => expandWord(word, context)) ?? variables.get('@') ?? [UNKNOWN];
  const inner = withFlow(inBranch(context), context.shell.errexit ? {} : { masked: 'sequence' });
  let output = '';
  for (const value of new Set(values)) {
    // When nested loops grow costly, one round with an unknown value speaks for the rest.
    const isCostly = context.line.spent > BUDGET / 25 || context.line.files > MOST_FILES / 5;
    variables.set(name.value, [isCostly ? UNKNOWN : value]);
    output += readNode(body, inner);
    if (isCostly) break;
  }
  return output;
}

function readNode(node: PipelineNode | AndOr | CompoundList, context: Context): string {
  spend(context.line, STEP);
  switch (node.type) {
    case 'Command':
      return readCommand(node, context, readNode);
    case 'AndOr':
      return readAndOr(node, context, false);
    case 'Pipeline':
      return readPipeline(node, context);
    case 'CompoundList':
      return readStatements(node.commands, deeper(context));
    case 'BraceGroup':
      return readNode(node.body, context);
    case 'Subshell':
    case 'Coproc':
      return inSubshell(context, (inner) => readNode(node.body, inner));
    case 'Redirected':
      return redirected(node.redirects, context, (inner) => readNode(node.command, inner));
    case 'Function':
      context.shell.functions.set(node.name.value, { node, text: context.text });
      return '';
    case 'If':
      for (const { clause, then } of [node, ...node.elif]) {
        readNode(clause, asCondition(context));
        readNode(then, inBranch(context));
      }
      if (node.else) readNode(node.else, inBranch(context));
      return UNKNOWN;
    case 'For':
    case 'Select':
      return readLoop(node, context);
    case 'While': {
      // `while read` gets one round for each line of a short, known input.
      const lines = context.input?.trimEnd().split('\n', 51) ?? [];
      for (const input of lines.length > 1 && lines.length <= 50 ? lines : [context.input]) {
        readNode(node.clause, asCondition({ ...context, input }));
        readNode(node.body, inBranch({ ...context, input }));
      }
      return UNKNOWN;
    }
    case 'ArithmeticFor':
      return readNode(node.body, inBranch(context));
    case 'Case':
      readSubstitutions(node.word, context);
      for (const { body } of node.items) readNode(body, inBranch(context));
      return UNKNOWN;
    default:
      readSubstitutions(node, context);
      return '';
  }
}

export function readTree(script: ParsedScript, context: Context): string {
  const { source } = context.text;
  if (script.errors?.some(({ message }) => /nesting|depth/i.test(message))) throw tooDeep();
  if (script.errors && TIGHT_FORK_BOMB.test(source)) hazard('fork-bomb', context);
  let covered = 0;
  for (const [index, { pos, message }] of (script.errors ?? []).entries()) {
    if (pos < covered) continue;
    const lineEnd = source.indexOf('\n', pos);
    covered =
      message.startsWith('unterminated') || lineEnd < 0 || index >= MOST_ERRORS ? Math.max(pos, script.end) : lineEnd;
    const origin = originOf({ ...context, span: spanOf({ pos, end: covered }, context) });
    context.line.effects.push({
      kind: 'unparsed',
      text: source.slice(pos, covered),
      cwd: context.shell.cwd,
      ...origin,
    });
  }
  return readStatements(script.commands, context);
}
