import { holdsPrivateKey, isEnvFile, isKeyName } from '../../core/file-kinds';
import { asObject, isObject } from '../../core/json';
import { maskSecrets } from '../../core/secrets';
import type { Store } from '../state/store';

/** A file's earlier text: `null` when it did not exist, undefined when it is not known. */
export type EarlierText = string | null | undefined;

export interface RecordedEdit {
  path: string;
  before: EarlierText;
}

export const turnStore = (session: Store): Store => session.sub('turn');

/** Secrets are masked, and files that are nothing but secrets are not kept at all. */
export function storableText(path: string, text: EarlierText): EarlierText {
  if (typeof text !== 'string') return text;
  return isEnvFile(path) || isKeyName(path) || holdsPrivateKey(text) ? undefined : maskSecrets(text);
}

/** One record per file, so that parallel hooks lose nothing. The turn's first edit of a file is the one kept. */
export function recordEdit(session: Store, { path, before }: RecordedEdit): void {
  const edits = turnStore(session).sub('edits');
  if (!edits.has(path)) edits.create(path, { path, before: storableText(path, before) });
}

export const recordedEdits = (session: Store): RecordedEdit[] =>
  turnStore(session)
    .sub('edits')
    .readAll()
    .filter(isObject)
    .flatMap(({ path, before }) =>
      typeof path === 'string'
        ? [{ path, before: typeof before === 'string' || before === null ? before : undefined }]
        : [],
    );

const BRINGS_CODE = /\bgit\b.{0,200}?\b(?:checkout|restore|merge|cherry-pick|revert|pull|stash|show)\b(.{0,300})/g;

/** Covers the hook's own delay, and file systems with coarse clocks. */
const SLACK_MS = 2000;

/** In milliseconds since the epoch. */
export interface TimeSpan {
  from: number;
  to: number;
}

/**
 * Notes when a command ran, and the names that it may have taken code from; wrong guesses resolve to nothing. With no
 * duration, it may have written at any time.
 */
export function recordCommand(session: Store, command: string, durationMs: number | undefined): void {
  const turn = turnStore(session);
  const now = Date.now();
  turn
    .sub('commands')
    .write(
      `${now}-${process.pid}`,
      durationMs === undefined ? {} : { from: now - durationMs - SLACK_MS, to: now + SLACK_MS },
    );
  const words = [...command.slice(0, 10_000).matchAll(BRINGS_CODE)].flatMap((match) => match[1]!.split(/[\s=:;&|"']+/));
  for (const name of words.filter((word) => /^\w[\w./@{}~^-]*$/.test(word)).slice(0, 12)) {
    turn.sub('sources').create(name, { name: maskSecrets(name) });
  }
}

export const commandTimes = (session: Store): TimeSpan[] =>
  turnStore(session)
    .sub('commands')
    .readAll()
    .map(asObject)
    .map(({ from, to }) => ({ from: Number(from) || 0, to: Number(to) || Infinity }));

export const namedSources = (session: Store): string[] =>
  turnStore(session)
    .sub('sources')
    .readAll()
    .map((record) => String(asObject(record).name));
