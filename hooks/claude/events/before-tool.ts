import { isAbsolute, resolve } from 'node:path';
import { inspect } from '../../../core/engine';
import { projectPath } from '../../../core/paths';
import { worstSeverity } from '../../../core/result';
import type { Subject } from '../../../core/subjects';
import { gates } from '../../../gates';
import { readText, realPath } from '../../../workspace/files';
import { versionsBefore } from '../edits';
import type { EventHandler, HookRun } from '../outcome';
import { COMMAND_TOOLS, commandOf, WRITE_TOOLS, writtenPathOf } from '../payload';

function subjectOf({ event: { tool, cwd }, project }: HookRun): Subject | undefined {
  const command = commandOf(tool);
  if (command !== undefined) return { kind: 'command', command, cwd };
  const written = writtenPathOf(tool);
  if (!tool || written === undefined) return undefined;
  // `link/..` is the folder above the link's target, which only the file system knows.
  const absolute = written.includes('..')
    ? realPath(isAbsolute(written) ? written : `${cwd}/${written}`)
    : resolve(cwd, written);
  return {
    kind: 'write',
    stage: 'edit',
    path: projectPath(project.root, absolute),
    ...versionsBefore(tool, readText(absolute)),
  };
}

export const handler: EventHandler = {
  async inspect(run) {
    const subject = subjectOf(run);
    if (subject) return { report: await inspect(gates, [subject], run.project) };
    const name = run.event.tool?.name ?? '';
    // The Monitor tool can also watch things that are not commands.
    const isGuarded = name === COMMAND_TOOLS[0] || WRITE_TOOLS.includes(name);
    if (isGuarded) throw new Error(`the ${name} call names no command or file`);
    return {};
  },

  decide(_run, outcome) {
    const worst = worstSeverity(outcome.report);
    if (worst === 'block' || outcome.refusal) return { ...outcome, decision: 'deny' };
    return { ...outcome, decision: worst === 'ask' ? 'ask' : 'advise' };
  },
};
