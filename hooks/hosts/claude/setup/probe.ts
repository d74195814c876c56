import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { asObject, tryJson } from '../../../../core/json';
import { quote } from '../../../../core/text';
import { runCommand } from '../../../../workspace/system/run-command';

/**
 * Sends a registered command the event for a write to `.git/config`, as the host would, and returns what is wrong with the
 * answer. Nothing is written, and the scratch state keeps the probe out of the log and away from trusted commands.
 */
export async function probeFault(command: string, root: string): Promise<string | undefined> {
  const scratch = mkdtempSync(join(tmpdir(), 'donegate-doctor-'));
  try {
    const tool_input = { file_path: join(root, '.git', 'config'), content: '' };
    const input = JSON.stringify({
      session_id: 'doctor',
      cwd: root,
      permission_mode: 'default',
      hook_event_name: 'PreToolUse',
      tool_name: 'Write',
      tool_input,
    });
    const env = { CLAUDE_PROJECT_DIR: root, DONEGATE_STATE_DIR: scratch, TMPDIR: scratch, DONEGATE_TRUST: '' };
    const { exitCode, timedOut, stdout, stderr } = await runCommand(command, {
      cwd: root,
      timeoutMs: 30_000,
      env,
      input,
    });
    if (timedOut) return 'it did not answer within 30 s';
    const complaint = /^.*(?:Error|not found).*/m.exec(stderr)?.[0];
    if (exitCode !== 0 || (complaint && !stdout.includes('pre-write-check/')))
      return `it failed: ${quote(complaint ?? stderr, 200)}`;
    const { hookEventName } = asObject(asObject(tryJson(stdout)).hookSpecificOutput);
    if (hookEventName === 'PreToolUse' && stdout.includes('pre-write-check/')) return undefined;
    return stdout === '' ? 'it did not object' : `its answer was ${quote(stdout, 200)}`;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
