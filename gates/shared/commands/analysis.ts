import { gateOptions } from '../../../core/config';
import { Uncheckable } from '../../../core/errors';
import type { GateContext } from '../../../core/gate';
import { withSlashes } from '../../../core/paths';
import type { CommandSubject } from '../../../core/subjects';
import { type Effect, effectsOf } from '../../../parsers/shell';

const analysed = new WeakMap<CommandSubject, Effect[] | Uncheckable>();

function effectsIn({ command, cwd }: CommandSubject, { config, world }: GateContext): Effect[] | Uncheckable {
  try {
    return effectsOf(command, {
      cwd: withSlashes(cwd),
      home: withSlashes(world.home),
      root: withSlashes(world.root),
      temp: withSlashes(world.tempFolders[0] ?? '/tmp'),
      proxies: gateOptions(config, 'dangerous-command-check').proxies,
    });
  } catch (error) {
    if (error instanceof Uncheckable) return error;
    throw error;
  }
}

/** One analysis of a command serves every gate that judges it. */
export function analyse(subject: CommandSubject, context: GateContext): Effect[] {
  const effects = analysed.get(subject) ?? effectsIn(subject, context);
  analysed.set(subject, effects);
  if (effects instanceof Uncheckable) throw effects;
  return effects;
}
