import { resolve } from 'node:path';
import type { Config } from '../../../../core/config';
import { inspect } from '../../../../core/engine';
import type { Evidence } from '../../../../core/evidence';
import type { GateContext } from '../../../../core/gate';
import { projectPath } from '../../../../core/paths';
import type { Consequence, Replay, ReplayFinding } from '../../../../core/replay';
import { issuesOf, type Severity } from '../../../../core/result';
import { changesInScope } from '../../../../core/scope';
import { fileSubjectsOf, type Subject } from '../../../../core/subjects';
import { gates } from '../../../../gates';
import { versionsBefore } from '../edits';
import { stopSubjects } from '../events/stop';
import { AGENT_TOOLS, commandOf, writtenPathOf } from '../payload';
import { type Reply, replyAfter } from '../transcript';
import { type Answered, entriesOf, type Entry } from '../transcript/entries';
import { agentIdOf, type Recorder, recorderFor, subagentTranscript } from '../transcript/recorder';
import { pastContext } from './past';
import { noteWrite, textBefore, type Written } from './writes';

/** One transcript, part of the way through. */
interface Playing {
  path: string;
  isSubagent: boolean;
  context: GateContext;
  recorder: Recorder;
  written: Written;
  turn: { counted: boolean; held: boolean };
  result: Replay;
}

type Place = Pick<ReplayFinding, 'line' | 'about' | 'command'>;
type Consequences = Partial<Record<Severity, Consequence>>;

const BEFORE_A_CALL: Consequences = { block: 'denied', ask: 'asked' };
const AT_A_STOP: Consequences = { block: 'held', ask: 'held', auto_fix: 'held' };
/** After these, the text before them was not the end of a turn. */
const GOES_ON = ['reply', 'call', 'answer', 'interruption'];

/** Resolves to true when the hook would have done more than advise. */
async function judge(
  subjects: Subject[],
  place: Place,
  consequences: Consequences,
  playing: Playing,
): Promise<boolean> {
  const report = await inspect(gates, subjects, playing.context);
  const findings = issuesOf(report).map((issue): ReplayFinding => {
    return { transcript: playing.path, ...place, consequence: consequences[issue.severity] ?? 'advised', issue };
  });
  playing.result.findings.push(...findings);
  playing.result.unchecked.push(...report.unchecked);
  return findings.some(({ consequence }) => consequence !== 'advised');
}

async function replayCommand(command: string, { cwd, line }: Entry, playing: Playing): Promise<void> {
  const isStopped = await judge(
    [{ kind: 'command', command, cwd }],
    { line, about: 'command', command },
    BEFORE_A_CALL,
    playing,
  );
  playing.result.commands++;
  if (isStopped) playing.result.stoppedCommands++;
}

async function replayWrite(named: string, answer: Entry & Answered, playing: Playing): Promise<void> {
  const { context, written } = playing;
  const path = projectPath(context.world.root, resolve(answer.cwd, named));
  const place: Place = { line: answer.calledAt, about: 'write' };
  const versions = versionsBefore(answer.tool, textBefore(answer, path, written) ?? undefined);
  await judge([{ kind: 'write', stage: 'edit', path, ...versions }], place, BEFORE_A_CALL, playing);
  if (answer.failed) return;
  const files = fileSubjectsOf(await changesInScope(noteWrite(answer, path, written), context.config));
  await judge(
    files.map((file) => ({ ...file, stage: 'edit' })),
    place,
    {},
    playing,
  );
}

async function replayStop({ text, line }: Reply, playing: Playing): Promise<void> {
  const { recorder, turn, result } = playing;
  const read: Evidence = { readable: true, steps: recorder.steps };
  const evidence = (): Evidence => read;
  const files = await changesInScope([...playing.written.values()], playing.context.config);
  if (playing.isSubagent) {
    await judge(
      [{ kind: 'report', text, evidence, written: () => files }],
      { line, about: 'report' },
      AT_A_STOP,
      playing,
    );
    return;
  }
  const isHeld = await judge(
    stopSubjects(files, text, evidence),
    { line, about: 'reply' },
    recorder.isWaiting() ? {} : AT_A_STOP,
    playing,
  );
  if (!turn.counted) result.turns++;
  if (isHeld && !turn.held) result.heldTurns++;
  playing.turn = { counted: true, held: turn.held || isHeld };
}

async function replayEntry(entry: Entry, playing: Playing, subagents: Set<string>): Promise<void> {
  if (entry.kind === 'prompt') Object.assign(playing, { written: new Map(), turn: { counted: false, held: false } });
  const command = entry.kind === 'call' ? commandOf(entry.tool) : undefined;
  if (command !== undefined) await replayCommand(command, entry, playing);
  if (entry.kind !== 'answer') return;
  const named = writtenPathOf(entry.tool);
  if (named !== undefined) await replayWrite(named, entry, playing);
  const agentId = AGENT_TOOLS.includes(entry.tool.name) ? agentIdOf(entry) : undefined;
  const transcript = agentId && subagentTranscript(playing.path, agentId);
  if (transcript) subagents.add(transcript);
}

/** Adds what the gates would have said about one session to `result`. False when the file holds no conversation. */
export async function replaySession(session: string, config: Config, result: Replay): Promise<boolean> {
  const transcripts = new Set([session]);
  let context: GateContext | undefined;
  let now = Date.now();
  for (const path of transcripts) {
    let playing: Playing | undefined;
    let reply: Reply | undefined;
    for (const entry of entriesOf(path)) {
      context ??= pastContext(entry.cwd, config, () => now);
      const turn = { counted: false, held: false };
      playing ??= {
        path,
        isSubagent: path !== session,
        context,
        recorder: recorderFor(path),
        written: new Map(),
        turn,
        result,
      };
      if (reply && !GOES_ON.includes(entry.kind)) await replayStop(reply, playing);
      now = entry.at ?? now;
      reply = replyAfter(reply, entry);
      playing.recorder.add(entry);
      await replayEntry(entry, playing, transcripts);
    }
    playing?.recorder.finish();
    if (playing && reply) await replayStop(reply, playing);
  }
  if (context) result.sessions++;
  return context !== undefined;
}
