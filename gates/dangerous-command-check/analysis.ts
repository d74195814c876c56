import { gateOptions } from '../../core/config';
import type { GateContext } from '../../core/gate';
import { withSlashes } from '../../core/paths';
import type { CommandSubject } from '../../core/subjects';
import { type Effect, effectsOf } from '../../parsers/shell';

const analysed = new WeakMap<CommandSubject, Effect[]>();

/** One analysis of a command serves every gate that judges it. */
export function analyse(subject: CommandSubject, { config, world }: GateContext): Effect[] {
  const effects =
    analysed.get(subject) ??
    effectsOf(subject.command, {
      cwd: withSlashes(subject.cwd),
      home: withSlashes(world.home),
      root: withSlashes(world.root),
      temp: withSlashes(world.tempFolders[0] ?? '/tmp'),
      proxies: gateOptions(config, 'dangerous-command-check').proxies,
    });
  analysed.set(subject, effects);
  return effects;
}
