import { holdsPrivateKey, isEnvFile, isKeyName } from '../../core/file-kinds';
import { asObject, isObject } from '../../core/json';
import { maskSecrets } from '../../core/secrets';
import type { Store } from '../state';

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

/** Notes that a command ran, and the names that it may have taken code from. Wrong guesses resolve to nothing. */
export function recordCommand(session: Store, command: string): void {
  const turn = turnStore(session);
  turn.create('ran');
  const words = [...command.slice(0, 10_000).matchAll(BRINGS_CODE)].flatMap((match) => match[1]!.split(/[\s=:;&|"']+/));
  for (const name of words.filter((word) => /^\w[\w./@{}~^-]*$/.test(word)).slice(0, 12)) {
    turn.sub('sources').create(name, { name: maskSecrets(name) });
  }
}

export const ranCommands = (session: Store): boolean => turnStore(session).has('ran');

export const namedSources = (session: Store): string[] =>
  turnStore(session)
    .sub('sources')
    .readAll()
    .map((record) => String(asObject(record).name));
