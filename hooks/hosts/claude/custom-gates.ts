import type { CustomGate } from '../../../core/config';
import { readCustomResult } from '../../../core/custom-result';
import { messageOf } from '../../../core/errors';
import { asString } from '../../../core/json';
import { EMPTY_REPORT, mergeReports, type Report } from '../../../core/result';
import { quote } from '../../../core/text';
import { runCommand } from '../../../workspace/system/run-command';
import type { HookRun, Outcome } from './outcome';
import { AGENT_TOOLS, type HookEvent, replyOf, userPromptOf } from './payload';
import { namesInMatcher } from './setup/registration';

const DEFAULT_SECONDS = 10;
// Linux allows 128 KB for one variable, macOS 256 KB at the least for all of them, and Windows 32,767 characters for one.
const MOST_BYTES = process.platform === 'win32' ? 30_000 : 64_000;

function fitted(value: unknown): string {
  const text = (asString(value) ?? (value === undefined ? '' : JSON.stringify(value)))
    .slice(0, MOST_BYTES)
    .replaceAll('\0', '');
  const bytes = Buffer.from(text);
  return bytes.length <= MOST_BYTES ? text : bytes.toString('utf8', 0, MOST_BYTES).replace(/\ufffd$/, '');
}

function environmentFor({ event, project }: HookRun): Record<string, string> {
  const { tool } = event;
  const values = {
    CLAUDE_PROJECT_DIR: project.root,
    TOOL_NAME: tool?.name,
    TOOL_INPUT: tool?.input,
    TOOL_INPUT_FILE_PATH: tool?.input.file_path ?? tool?.input.notebook_path,
    TOOL_OUTPUT: tool?.response,
    PROMPT: userPromptOf(event),
    ASSISTANT_RESPONSE: replyOf(event),
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fitted(value)]));
}

/** As the host matches: on the tool's name, or at SubagentStop on the agent's type. */
function matches({ matcher = '' }: CustomGate, { name, tool, fields }: HookEvent): boolean {
  const subject = tool?.name ?? (name === 'SubagentStop' ? asString(fields.agent_type) : undefined);
  if (subject === undefined || matcher === '' || matcher === '*') return true;
  const names = namesInMatcher(matcher);
  return (AGENT_TOOLS.includes(subject) ? AGENT_TOOLS : [subject]).some(
    (alias) => names?.includes(alias) ?? new RegExp(matcher).test(alias),
  );
}

async function runGate(gate: CustomGate, run: HookRun): Promise<Report> {
  const { name, command, timeout = DEFAULT_SECONDS } = gate;
  const failed = (reason: string): Report => ({ ...EMPTY_REPORT, unchecked: [{ hook: name, reason }] });
  let crash: string | undefined;
  try {
    if (!matches(gate, run.event)) return EMPTY_REPORT;
    const options = {
      cwd: run.project.root,
      timeoutMs: timeout * 1000,
      env: environmentFor(run),
      input: JSON.stringify(run.event.fields),
    };
    const { exitCode, timedOut, stdout, stderr } = await runCommand(command, options);
    if (timedOut) return failed(`the custom gate timed out after ${timeout} s`);
    const lastWords = stderr.trim() && `: ${quote(stderr.trim().slice(-200), 200)}`;
    if (exitCode !== 0)
      crash = `it ${exitCode === undefined ? 'was killed' : `exited with code ${exitCode}`}${lastWords}`;
    return { ...EMPTY_REPORT, results: [readCustomResult(name, stdout)] };
  } catch (error) {
    return failed(`the custom gate failed: ${crash ?? messageOf(error)}`);
  }
}

/** Runs the trusted custom gates of this event side by side. One that fails costs only its own verdict. */
export async function runCustomGates(run: HookRun): Promise<Outcome> {
  const { event, project } = run;
  if (event.name === 'UserPromptSubmit' && userPromptOf(event) === undefined) return {};
  const own = project.config.custom.filter((gate) => gate.event === event.name);
  return { report: mergeReports(await Promise.all(own.map((gate) => runGate(gate, run)))) };
}
