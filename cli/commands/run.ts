import { UserError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { issuesOf, rankOf, worstSeverity } from '../../core/result';
import { printable } from '../../core/text';
import { gateNamed, gates } from '../../gates';
import { formatHuman } from '../../reporters/human';
import { asJson, publicResult } from '../../reporters/json';
import { decode, textOf } from '../../workspace/files';
import { findProjectRoot } from '../../workspace/locations';
import { openProject } from '../../workspace/project';
import { type GateRun, runOneGate } from '../../workspace/run-gate';
import { print, readInput } from '../../workspace/stdio';
import { type Command, oneOf } from '../arguments';
import { wantsColour } from '../terminal';

function readStdin(): string {
  const { bytes, overflowed } = readInput(LIMITS.fileBytes);
  const text = overflowed ? undefined : textOf(decode(bytes));
  if (text === undefined) throw new UserError(overflowed ? 'The input is larger than 5 MB.' : 'The input is not text.');
  return text;
}

function jsonOf({ subject, report }: GateRun): string {
  const result = publicResult(report.results[0]!);
  const blocking = issuesOf(report).find(({ severity }) => severity === 'block');
  return asJson({
    ...result,
    issue_count: result.issues.length,
    ...(subject.kind === 'command' && { command: subject.command }),
    ...('path' in subject && { file: subject.path }),
    ...(blocking && {
      decision: 'block',
      reason: printable(blocking.message),
      suggestion: printable(blocking.suggestion),
    }),
    ...(report.unchecked.length > 0 && { unchecked: report.unchecked }),
  });
}

export const command: Command = {
  help: `Usage: donegate run <gate> <input> [json|human]

Runs one gate. The input is a command, a path or a text, whichever the gate inspects; - reads it from stdin.
A command is only judged, never run.

  donegate run dangerous-command-check 'git reset --hard'
  donegate run laziness-check src/cart.ts json
`,

  async run(args) {
    // Not parsed for flags: a command under test may start with a dash.
    const [name, input, format = 'human', extra] = args.filter((arg) => arg !== '--');
    if (name === undefined || input === undefined)
      throw new UserError('Name a gate and an input: donegate run <gate> <input> [json|human].');
    if (extra !== undefined) throw new UserError('Too many arguments. Put a command in quotes, so that it is one.');
    const gate = gateNamed(name);
    const wantsJson = oneOf('format', format, ['json', 'human']) === 'json';
    const cwd = process.cwd();
    const project = await openProject(findProjectRoot(cwd), gates);
    const done = await runOneGate(
      gate,
      { value: input === '-' ? readStdin() : input, isText: input === '-', cwd },
      project,
    );
    print(wantsJson ? jsonOf(done) : formatHuman(done.report, { colour: wantsColour() }));
    return Number(rankOf(worstSeverity(done.report) ?? 'suggest') >= rankOf('auto_fix'));
  },
};
