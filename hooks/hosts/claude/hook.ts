import { resolve } from 'node:path';
import { CONFIG_FILE } from '../../../core/config';
import { messageOf } from '../../../core/errors';
import { isInside } from '../../../core/paths';
import { issuesOf } from '../../../core/result';
import { gates } from '../../../gates';
import { logDecision } from '../../../workspace/state/log';
import { findProjectRoot, folderHolding } from '../../../workspace/system/locations';
import { loadProject } from '../../../workspace/project/load';
import { sessionStore } from '../../../workspace/state/store';
import type { Input } from '../../../workspace/system/stdio';
import { runsAsPlugin, withLaunchableAgents } from './agents';
import { assist } from './assists';
import { glanceAt } from './glance';
import { housekeepingNotices } from './notices';
import { type EventHandler, type HookRun, mergeOutcomes, type Outcome, type Verdict } from './outcome';
import { commandOf, type HookEvent, isUnattended, readPayload, writtenPathOf } from './payload';
import { replyFor } from './reply';

const HANDLERS = new Map<string, () => Promise<{ handler: EventHandler }>>([
  ['PreToolUse', () => import('./events/before-tool')],
  ['PostToolUse', () => import('./events/after-tool')],
  ['PostToolUseFailure', () => import('./events/after-tool')],
  ['UserPromptSubmit', () => import('./events/prompt')],
  ['Stop', () => import('./events/stop')],
  ['SubagentStop', () => import('./events/subagent-stop')],
]);

/** The host's project folder, or the folder above it in the same repository that holds the config. */
function rootOf(event: HookEvent): string {
  const named = process.env.CLAUDE_PROJECT_DIR;
  if (!named) return findProjectRoot(event.cwd);
  const configured = folderHolding(named, CONFIG_FILE);
  const top = configured && folderHolding(named, '.git');
  return configured && top && isInside(top, configured) ? configured : resolve(named);
}

function record({ event, project }: HookRun, { decision, report }: Verdict): void {
  const issues = issuesOf(report).map(({ id, severity, file, line, message }) => ({
    id,
    severity,
    file,
    line,
    message,
  }));
  if (issues.length === 0 && decision === 'advise') return;
  const subject = commandOf(event.tool) ?? writtenPathOf(event.tool);
  const time = new Date().toISOString();
  logDecision({ time, project: project.root, session: event.sessionId, event: event.name, decision, subject, issues });
}

async function judge(event: HookEvent, handler: EventHandler): Promise<string> {
  const root = rootOf(event);
  if (
    runsAsPlugin() &&
    (await import('./setup/duplicate')).isRegisteredInSettings(event.name, process.env.CLAUDE_PROJECT_DIR ?? root)
  )
    return '';
  const session = sessionStore(event.sessionId);
  const run: HookRun = { event, session, project: await loadProject(root, gates, session) };
  const failed = (error: unknown): Outcome => ({ notices: [`donegate: an assist failed: ${messageOf(error)}`] });
  const custom = run.project.config.custom.length > 0 ? (await import('./custom-gates')).runCustomGates(run) : {};
  const merged = mergeOutcomes(await Promise.all([handler.inspect(run), custom, assist(run).catch(failed)]));
  const report = withLaunchableAgents(merged.report, run);
  const outcome = { ...merged, report, notices: [...housekeepingNotices(run, report), ...merged.notices] };
  const warnOnly = run.project.config.mode === 'warn';
  const verdict: Verdict = warnOnly ? { ...outcome, decision: 'advise' } : handler.decide(run, outcome);
  record(run, verdict);
  return replyFor(event.name, verdict, warnOnly);
}

/** Before a tool call, having no verdict is an `ask`, or a deny where nobody may be asked. Otherwise the user is told. */
function noVerdict({ name = 'Stop', permissionMode }: Partial<HookEvent>, problem: string): string {
  const nothing = mergeOutcomes([]);
  if (name !== 'PreToolUse') return replyFor(name, { ...nothing, decision: 'advise', notices: [problem] }, false);
  return replyFor(
    name,
    { ...nothing, decision: isUnattended(permissionMode) ? 'deny' : 'ask', refusal: problem },
    false,
  );
}

/** Answers one host event with one line of JSON, or with nothing. It does not throw. */
export async function answer({ bytes, overflowed }: Input): Promise<string> {
  if (overflowed)
    return noVerdict(glanceAt(bytes), 'donegate did not check this event: its payload is larger than 32 MB.');
  let event: HookEvent;
  try {
    event = readPayload(bytes.toString('utf8'), process.env.CLAUDE_PROJECT_DIR || process.cwd());
  } catch (error) {
    return noVerdict({}, `donegate could not read the hook's payload, so nothing was checked: ${messageOf(error)}.`);
  }
  try {
    const loaded = await HANDLERS.get(event.name)?.();
    return loaded ? await judge(event, loaded.handler) : '';
  } catch (error) {
    return noVerdict(event, `donegate failed, so this was not checked: ${messageOf(error)}`);
  }
}
