// What a registration says about each event.
import type { CustomGate } from '../../../core/config';
import type { PublicEventName } from '../../host';

/** A stop may run the project's own checks. */
export const secondsFor = (event: PublicEventName): number => (event === 'Stop' ? 600 : 60);

/**
 * A regular expression for the tools of an event, or undefined for all of them. `mcpTools` is one for the host's MCP
 * tools. A custom gate's matcher may use Claude Code's names, so with one the host sends every call.
 */
export function matcherFor(
  event: PublicEventName,
  tools: readonly string[],
  custom: readonly CustomGate[],
  mcpTools: string,
): string | undefined {
  if (tools.length === 0 || custom.some((gate) => gate.event === event)) return undefined;
  return `^(${[...tools, mcpTools].join('|')})$`;
}
