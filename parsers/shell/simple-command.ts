import type { Assignment, Command, CommandNode, CompoundList } from 'unbash';
import { type Context, deeper, hazard, spanOf, spend, STEP } from './context';
import { redirected } from './redirects';
import { expandWord, textOf } from './words';

type ReadNode = (node: CommandNode | CompoundList, context: Context) => string;

function assign({ name, value, append, index }: Assignment, context: Context): string {
  const { variables } = context.shell;
  const old = append || index ? (variables.get(name) ?? []) : [];
  spend(context.line, old.length);
  if (value.type === 'ArrayValue')
    variables.set(name, old.concat(value.elements.flatMap((element) => expandWord(element, context))));
  else variables.set(name, index ? [...old, textOf(value, context)] : [(old[0] ?? '') + textOf(value, context)]);
  return `${name}=${variables.get(name)![0] ?? ''}`;
}

function callFunction([name, ...args]: string[], context: Context, readNode: ReadNode): string {
  const { shell, line } = context;
  const { variables, functions, mayHaveReturned } = shell;
  spend(line, 50 * STEP);
  const earlier = context.calls.find((call) => call.name === name);
  if (earlier) return earlier.forked ? hazard('fork-bomb', context) : '';
  const { node, text } = functions.get(name!)!;
  const outer = variables.get('@');
  variables.set('@', args);
  const calls = [...context.calls, { name: name!, forked: false }];
  shell.mayHaveReturned = false;
  const output = readNode(node.body, { ...deeper(context), text, calls });
  if (shell.mayHaveReturned) line.status = { truth: 'unresolved' };
  shell.mayHaveReturned = mayHaveReturned;
  if (shell.leaving === 'return') shell.leaving = undefined;
  if (outer) shell.variables.set('@', outer);
  else shell.variables.delete('@');
  return output;
}

export function readCommand(command: Command, outer: Context, readNode: ReadNode): string {
  const context = { ...outer, span: spanOf(command, outer) };
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  const argv = (command.name ? [command.name, ...command.args] : []).flatMap((arg) =>
    arg.type === 'Word' ? expandWord(arg, context) : assign(arg, context),
  );
  const [name] = argv;
  if (name === undefined) {
    context.line.status = { truth: true };
    for (const assignment of assignments) assign(assignment, context);
    // `$(< file)` stands for the file's text.
    const readsFile = context.flow.output === 'substitution' && assignments.length === 0;
    return redirected(command.redirects, context, ({ input = '' }) => (readsFile ? input : ''));
  }
  // Assignments before a program last for that program only.
  const own = assignments.map(({ name, value }) => [name, value.type === 'Word' ? textOf(value, context) : '']);
  spend(context.line, STEP * Object.keys(context.shell.exported).length);
  const env = { ...context.env, ...context.shell.exported, ...Object.fromEntries(own) };
  return redirected(command.redirects, { ...context, env }, (inner) => {
    if (inner.shell.functions.has(name)) return callFunction(argv, inner, readNode);
    return inner.line.invoke(argv, inner);
  });
}
