// Which `verify` commands an earlier turn left failing, in this session or in another.
import { resolve } from 'node:path';
import { asObject } from '../../core/json';
import type { FileChange } from '../../core/subjects';
import { fingerprint } from '../../core/text';
import type { World } from '../../core/world';
import type { Result } from './memory';

export interface Turn {
  /** The index of its first step. */
  start: number;
  files: FileChange[];
}

const stateOf = (text: string | undefined): string => fingerprint(text ?? '\0');

/** Times, line numbers and order differ from one run to the next. */
function signatureOf({ message }: Result): string {
  const lines = message.replace(/\d[\d.]*(?: ?m?s\b)?/g, '').split('\n');
  return fingerprint(lines.sort().join('\n'));
}

/** The user may have mended it meanwhile. So the files must be as they were left, unless the same failure was old even then. */
function wasLeftFailing(note: unknown, result: Result, { files }: Turn, world: World): boolean {
  const { left, oldFailure } = asObject(note);
  if (left === undefined) return false;
  const textAtStart = (path: string): string | undefined => {
    const change = files.find((one) => one.path === path);
    return change ? change.before : world.readText(resolve(world.root, path));
  };
  const isUntouched = Object.entries(asObject(left)).every(([path, state]) => stateOf(textAtStart(path)) === state);
  return isUntouched || oldFailure === signatureOf(result);
}

/** Notes how a command went, and tells whether it was failing when the turn began. `agentSaw` has the transcript's answer. */
export function noteResult(
  command: string,
  result: Result,
  turn: Turn,
  agentSaw: () => boolean,
  world: World,
): boolean {
  const name = `verify ${command}`;
  if (result.outcome === 'passed') world.rememberForProject(name, undefined);
  if (result.outcome !== 'failed') return false;
  // A later stop of the same turn must not take the turn's own failure for an old one.
  const decided = asObject(world.recall(name));
  const wasFailing =
    decided.turn === turn.start
      ? decided.wasFailing === true
      : wasLeftFailing(world.recallForProject(name), result, turn, world) || agentSaw();
  world.remember(name, { turn: turn.start, wasFailing });
  const left = Object.fromEntries(turn.files.map(({ path, after }) => [path, stateOf(after)]));
  world.rememberForProject(name, { left, oldFailure: wasFailing ? signatureOf(result) : undefined });
  return wasFailing;
}
