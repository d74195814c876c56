import type { AndOr, CompoundList, ParsedScript, Pipeline, PipelineNode, Statement } from 'unbash';
import { given, readBranch } from './branches';
import { asCondition, inBranch, readCase, readFor, readIf, readWhile } from './compounds';
import { anyOf, both, negated, statusOfExpression } from './conditions';
import { type Context, deeper, hazard, inSubshell, originOf, spanOf, spend, STEP, tooDeep, withFlow } from './context';
import { filesPrinted } from './listings';
import { redirected } from './redirects';
import { readCommand } from './simple-command';
import { readSubstitutions } from './words';

/** Without a space after its `{`, which zsh accepts and bash does not. */
const TIGHT_FORK_BOMB = /([\w:]{1,20}) ?\(\) ?\{\1 ?\| ?\1 ?& ?\}/;

/** After these, the rest of a script counts as one broken part. */
const MOST_ERRORS = 10;

const forked = (context: Context): Context => ({
  ...context,
  calls: context.calls.map((call) => ({ ...call, forked: !call.guarded })),
});

function readStatements(statements: readonly Statement[], outer: Context): string {
  const context = { ...outer, pipelineStart: undefined };
  const outputs = statements.map(({ command, background }, index) => {
    if (context.shell.leaving) return '';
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

/** Reads the command after `&&` or `||`. */
function readAfter(operator: string, command: PipelineNode, context: Context): string {
  const { line } = context;
  const before = line.status;
  const runs = operator === '&&' ? before : negated(before);
  // A program is taken to succeed, so `cd a && cd b` leaves no doubt about the folder.
  const isExpected = operator === '&&' && runs.truth === 'either' && !before.file;
  const output = readBranch(isExpected || runs.truth, context, () => readNode(command, given(runs, context)));
  if (isExpected) context.shell.leaving = undefined;
  line.status = { truth: (operator === '&&' ? both : anyOf)(before.truth, line.status.truth) };
  return output;
}

function readAndOr({ commands, operators }: AndOr, context: Context, isFollowed: boolean): string {
  const lastOr = operators.lastIndexOf('||');
  const exits = lastOr >= 0 && passesFailureOn(commands[lastOr + 1]!);
  const outputs = commands.map((command, index) => {
    if (context.shell.leaving) return '';
    // `set -e` watches only the last command of a list.
    const stops = exits || (context.shell.errexit && index === commands.length - 1);
    const masked = index <= lastOr && !exits ? 'or' : isFollowed && !stops ? 'sequence' : context.flow.masked;
    const onlyAfter = index === 0 ? context.flow.onlyAfter : operators[index - 1] === '&&' ? 'success' : 'failure';
    const inner = withFlow(context, { masked, onlyAfter });
    const output = index === 0 ? readNode(command, inner) : readAfter(operators[index - 1]!, command, inner);
    return onlyAfter === 'failure' && index > 0 ? '' : output;
  });
  return outputs.join('');
}

function readStages(commands: Pipeline['commands'], outer: Context): string {
  const { effects } = outer.line;
  const context = { ...outer, pipelineStart: effects.length };
  const piped = withFlow(context, { output: 'pipe', ...(!context.shell.pipefail && { masked: 'pipe' }) });
  let { input, inputFiles } = context;
  for (const [index, command] of commands.entries()) {
    const stage = { ...forked(index < commands.length - 1 ? piped : context), input, inputFiles };
    const start = effects.length;
    input = inSubshell(stage, (inner) => readNode(command, inner));
    inputFiles = filesPrinted(start, context);
  }
  return input ?? '';
}

function readPipeline({ commands, prefixes }: Pipeline, outer: Context): string {
  const isNegated = prefixes.some(({ type }) => type === 'Negation');
  const context = isNegated ? asCondition(outer) : outer;
  const output = commands.length === 1 ? readNode(commands[0]!, context) : readStages(commands, context);
  if (isNegated) outer.line.status = negated(outer.line.status);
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
      return readIf(node, context, readNode);
    case 'Case':
      return readCase(node, context, readNode);
    case 'For':
    case 'Select':
      return readFor(node, context, readNode);
    case 'While':
      return readWhile(node, context, readNode);
    case 'ArithmeticFor':
      return readBranch('either', context, () => readNode(node.body, inBranch(context)));
    case 'TestCommand':
      context.line.status = statusOfExpression(node.expression, context);
      return '';
    default:
      readSubstitutions(node, context);
      context.line.status = { truth: 'unresolved' };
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
