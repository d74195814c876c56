import { Uncheckable } from '../../core/errors';
import type { GateContext } from '../../core/gate';
import type { CommandSubject } from '../../core/subjects';
import { quote } from '../../core/text';
import { type Effect, programName, type Run, shown, type Unparsed } from '../../parsers/shell';
import { readOptions } from '../../parsers/shell/options';
import { analyse } from '../shared/commands/analysis';
import { judgeByConfig, ruleFor } from './configured';
import { judgeDatabase } from './databases';
import type { CommandFinding } from './rules';
import { noteEffects } from '../shared/commands/scratch';
import { judgeDeviceWrite, judgeSystem } from './system';
import { judgeTool } from './tools';
import { newLineState, type LineState } from './uncommitted';

type Judgement = CommandFinding | undefined | false;

const MOST_BROKEN_LINES = 500;
const MOST_EARLIER = 50;
const LAUNCHERS = /^(?:yarn|pnpm|bun|npm|node|php|ruby|python[\d.]{0,5})$/;

/** The run itself, and the tool that it launches, as in `yarn prisma` or `python manage.py`. */
function withLaunched(run: Run): Run[] {
  if (!LAUNCHERS.test(run.program)) return [run];
  const { operands } = readOptions(run.args, { valued: '--filter -F -C --dir --cwd', ordered: true });
  const [tool, ...args] = operands.slice(operands[0] === 'workspace' ? 2 : Number(operands[0] === 'run'));
  return tool ? [run, { ...run, program: programName(tool), args: args.filter((arg) => arg !== '--') }] : [run];
}

/** Reads a broken part from each of its words on, as if its quotes and brackets were not there. */
async function judgeUnparsed({ text, cwd }: Unparsed, context: GateContext): Promise<Judgement> {
  const lines = [...new Set(text.replace(/["'\\]/g, '').split(/[\n;&(){}`<]+/))];
  if (lines.length > MOST_BROKEN_LINES) throw new Uncheckable('a long part of it does not parse');
  const tails = lines.flatMap((line) => {
    const words = line.split(/[ \t]+/, 40);
    return words.flatMap((word, index) =>
      /^[\w./-]{2,}$/.test(word) && !word.startsWith('-') ? words.slice(index, index + 12).join(' ') : [],
    );
  });
  const soFar = newLineState(context.world);
  for (const command of new Set(tails)) {
    const effects = analyse({ kind: 'command', command, cwd }, context).filter(({ kind }) => kind !== 'unparsed');
    if ((await judgeEffects(effects, { ...soFar, earlier: [] }, context)).length > 0)
      return { rule: 'unparsed', message: `Part of this does not parse, and it names ${quote(shown(command), 60)}.` };
  }
  return undefined;
}

async function judgeEffect(effect: Effect, soFar: LineState, context: GateContext): Promise<Judgement[]> {
  switch (effect.kind) {
    case 'run': {
      const runs = withLaunched(effect);
      return [
        judgeSystem(effect),
        ...runs.flatMap((run) => [judgeTool(run), judgeDatabase(run, soFar)]),
        ...(effect.program === 'git' ? (await import('./git')).judgeGit(effect, soFar) : []),
      ];
    }
    case 'delete':
      return [(await import('./deletes')).judgeDelete(effect, soFar)];
    case 'write':
      return [effect.how !== 'touch' && judgeDeviceWrite(effect.path)];
    case 'run-download':
      return [{ rule: effect.kind, message: 'This runs code from the network that nobody has read.' }];
    case 'fork-bomb':
      return [{ rule: effect.kind, message: 'This starts processes until the machine stops responding.' }];
    case 'unparsed':
      return [await judgeUnparsed(effect, context)];
    default:
      return [];
  }
}

async function judgeEffects(
  effects: readonly Effect[],
  soFar: LineState,
  context: GateContext,
): Promise<CommandFinding[]> {
  const findings = new Map<string, CommandFinding>();
  const passed = new Map<number, boolean>();
  for (const effect of effects) {
    const runs = effect.kind === 'run' ? withLaunched(effect) : [];
    // What a program does follows its run, and has its span.
    if (runs.length > 0) passed.set(effect.span.start, ruleFor('pass', runs, context.config) !== undefined);
    if (effect.kind === 'run' && effect.onlyAfter !== 'success' && soFar.savingMayFail)
      soFar.saved = soFar.savingMayFail = undefined;
    const found = await judgeEffect(effect, soFar, context);
    const kept = found.filter((finding) => finding && (finding.final || !passed.get(effect.span.start)));
    for (const finding of [...kept, judgeByConfig(runs, context.config)])
      if (finding && !findings.has(finding.message))
        findings.set(finding.message, { ...finding, span: effect.span, key: finding.message });
    const matters = effect.kind === 'run' ? effect.program === 'git' : effect.kind !== 'write' && 'path' in effect;
    if (matters && soFar.earlier.length < MOST_EARLIER) soFar.earlier.push(effect);
  }
  return [...findings.values()];
}

export async function judgeCommand(subject: CommandSubject, context: GateContext): Promise<CommandFinding[]> {
  const effects = analyse(subject, context);
  const findings = await judgeEffects(effects, newLineState(context.world), context);
  if (findings.length === 0) noteEffects(effects, context.world);
  return findings;
}
