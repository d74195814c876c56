import { gateOptions } from '../../core/config';
import { currentTurn, type Evidence } from '../../core/evidence';
import type { Finding, GateContext } from '../../core/gate';
import { maskSecrets } from '../../core/secrets';
import type { FileChange } from '../../core/subjects';
import { fingerprint, quote } from '../../core/text';
import type { World } from '../../core/world';
import { isSourcePath } from '../../parsers/runs/sources';
import type { RuleName } from '.';
import { hasFreshPass } from './fresh';
import { recallResults, rememberResults, type Results } from './memory';
import { usefulEnd } from './output';

/** Half of the 600 seconds that the Stop hook is registered with. */
const DEFAULT_SECONDS = 300;

async function run(command: string, msLeft: number, seconds: number, world: World): Promise<Finding<RuleName> | null> {
  const name = quote(maskSecrets(command));
  const limit = `the time limit of ${seconds} s`;
  if (msLeft <= 0)
    return { rule: 'timed-out', message: `${name} was not run: the commands before it used up ${limit}.` };
  const { exitCode, timedOut, output } = await world.run(command, msLeft);
  if (timedOut)
    return {
      rule: 'timed-out',
      message: `${name} timed out and was stopped at ${limit}, so the work is not verified.`,
    };
  if (exitCode === 0) return null;
  const status = exitCode === undefined ? 'was killed or could not start' : `failed with exit code ${exitCode}`;
  const end = usefulEnd(output);
  return { rule: 'failed', key: name, message: `${name} ${status}${end ? `:\n${end}\n` : ' and printed nothing.'}` };
}

export async function verify(
  files: FileChange[],
  evidence: Evidence,
  { config, world }: GateContext,
): Promise<Finding<RuleName>[]> {
  const changed = files.map(({ path }) => path);
  const due = changed.some((path) => isSourcePath(path, world))
    ? [...new Set(config.verify)].filter((command) => !hasFreshPass(command, evidence, world))
    : [];
  if (due.length === 0) return [];

  const seconds = gateOptions(config, 'stop-verify').timeout ?? DEFAULT_SECONDS;
  const deadline = world.now() + seconds * 1000;
  // Between turns the user may have changed what no file shows, such as the installed packages.
  const occasion = `${evidence.steps.length - currentTurn(evidence).length} ${seconds}`;
  const results: Results = recallResults(occasion, changed, world);
  const unknown = due.filter((command) => results[fingerprint(command)] === undefined);
  for (const command of unknown)
    results[fingerprint(command)] = await run(command, deadline - world.now(), seconds, world);
  if (unknown.length > 0) rememberResults(occasion, changed, results, world);
  return due.flatMap((command) => results[fingerprint(command)] ?? []);
}
