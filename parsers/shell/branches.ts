// Which parts of a script on disk count. On the line itself, every branch does.
import { type Context, spend, type Status, type Truth } from './context';
import { UNKNOWN } from './values';

/** Tells the commands of a branch which file its condition found missing. */
export const given = ({ file }: Status, context: Context): Context =>
  file && !file.exists ? { ...context, missing: [...(context.missing ?? []), file.path] } : context;

/** Reads a part that may not run, after which all that it would change in the shell is unknown. */
function perhaps(context: Context, read: () => string): string {
  const { shell, line } = context;
  spend(line, 20 * shell.variables.size);
  const before = { variables: new Map(shell.variables), cwd: shell.cwd };
  read();
  if (shell.leaving === 'exit') Object.assign(shell, before);
  for (const [name, value] of shell.variables)
    if (before.variables.get(name)?.join() !== value.join()) shell.variables.set(name, [UNKNOWN]);
  if (shell.cwd !== before.cwd) shell.cwd = UNKNOWN;
  // A function that may have returned here has no certain result.
  if (shell.leaving === 'return') shell.mayHaveReturned = true;
  shell.leaving = undefined;
  return UNKNOWN;
}

function withoutEffects(context: Context, read: () => string): string {
  const { shell, line } = context;
  const [effects, traps] = [line.effects.length, shell.traps.length];
  try {
    return perhaps(context, read);
  } finally {
    line.effects.length = effects;
    shell.traps.length = traps;
  }
}

/** Reads a part that runs if `runs` holds. */
export function readBranch(runs: Truth, context: Context, read: () => string): string {
  if (!context.script || runs === true) return read();
  if (runs === false) return '';
  return runs === 'either' ? perhaps(context, read) : withoutEffects(context, read);
}
