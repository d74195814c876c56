import { isAbsolute, resolve } from 'node:path';
import { inspect } from '../../../../core/engine';
import { projectPath } from '../../../../core/paths';
import { filterIssues, type Issue, issuesOf, worstSeverity } from '../../../../core/result';
import type { Subject } from '../../../../core/subjects';
import { gates } from '../../../../gates';
import { readText, realPath } from '../../../../workspace/system/files';
import { offerCode, spendApproval } from '../approval';
import { versionsBefore } from '../edits';
import type { EventHandler, HookRun } from '../outcome';
import { COMMAND_TOOLS, commandOf, isUnattended, WRITE_TOOLS, writtenPathOf } from '../payload';

const SAFETY_GATES = ['dangerous-command-check', 'pre-write-check'];

const isSafetyStop = ({ severity }: Issue, hook: string): boolean =>
  SAFETY_GATES.includes(hook) && (severity === 'block' || severity === 'ask');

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

  decide(run, outcome) {
    const stopped = issuesOf(outcome.report).filter((issue) => isSafetyStop(issue, issue.hook));
    const canBeApproved = stopped.length > 0 && !stopped.some(({ detail }) => detail?.final);
    const isApproved = canBeApproved && spendApproval(run);
    const report = isApproved
      ? filterIssues(outcome.report, (issue, hook) => !isSafetyStop(issue, hook))
      : outcome.report;
    const worst = worstSeverity(report);
    const cannotAsk = isUnattended(run.event.permissionMode) && run.project.config.unattendedAsk === 'deny';
    if (worst === 'block' || outcome.refusal || (worst === 'ask' && cannotAsk))
      return {
        ...outcome,
        report,
        decision: 'deny',
        footer: canBeApproved && !isApproved ? offerCode(run) : undefined,
      };
    return { ...outcome, report, decision: worst === 'ask' ? 'ask' : isApproved ? 'approved' : 'advise' };
  },
};
