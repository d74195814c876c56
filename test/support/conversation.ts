import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';

let conversations = 0;

/** Plays Claude Code: sends events to the built hook and keeps the transcript. No command is ever run. */
export function converse(project, env = {}) {
  const id = `session-${++conversations}`;
  const transcript = join(project.home, '.claude/projects/project', `${id}.jsonl`);
  mkdirSync(dirname(transcript), { recursive: true });
  let rows = 0;

  function append(type, content, extra) {
    const message = { id: `m${++rows}`, role: type, content };
    const row = {
      type,
      uuid: `u${rows}`,
      sessionId: id,
      cwd: project.root,
      timestamp: new Date().toISOString(),
      message,
    };
    appendFileSync(transcript, `${JSON.stringify({ ...row, ...extra })}\n`);
  }

  function record(name, input, content, toolUseResult, is_error = false) {
    const call = `toolu_${rows}`;
    append('assistant', [{ type: 'tool_use', id: call, name, input }]);
    append('user', [{ type: 'tool_result', tool_use_id: call, content, is_error }], { toolUseResult });
    return call;
  }

  const payload = (hook_event_name, fields) =>
    JSON.stringify({
      session_id: id,
      transcript_path: transcript,
      cwd: project.root,
      permission_mode: 'default',
      hook_event_name,
      ...fields,
    });

  function send(event, fields) {
    const { status, stdout, stderr } = project.cli(['hook'], {
      input: payload(event, fields),
      env: { CLAUDE_PROJECT_DIR: project.root, ...env },
    });
    expect(status, stderr).toBe(0);
    return stdout ? JSON.parse(stdout) : {};
  }

  return {
    id,
    transcript,
    append,
    record,
    payload,
    send,
    prompt(prompt = 'Please go ahead.') {
      const reply = send('UserPromptSubmit', { prompt });
      append('user', prompt);
      return reply;
    },
    before: (tool_name, tool_input, fields) => send('PreToolUse', { tool_name, tool_input, ...fields }),
    /** Writes the file as the Write tool would, and returns the PostToolUse reply. */
    write(name, content, fields) {
      const tool_input = { file_path: join(project.root, name), content };
      const originalFile = project.has(name) ? project.read(name) : null;
      const tool_response = {
        type: originalFile === null ? 'create' : 'update',
        filePath: tool_input.file_path,
        content,
        originalFile,
      };
      project.write({ [name]: content });
      const tool_use_id = record('Write', tool_input, 'File written.', tool_response);
      return send('PostToolUse', { tool_name: 'Write', tool_input, tool_response, tool_use_id, ...fields });
    },
    /** Tells of a command that has run. The test itself brings about its effects. */
    ran(command, output = '', exit = 0) {
      const call = { tool_name: 'Bash', tool_input: { command } };
      if (exit === 0) {
        const tool_response = { stdout: output, stderr: '', interrupted: false };
        return send('PostToolUse', {
          ...call,
          tool_response,
          tool_use_id: record('Bash', { command }, output, tool_response),
        });
      }
      const error = `Exit code ${exit}\n${output}`;
      return send('PostToolUseFailure', {
        ...call,
        error,
        tool_use_id: record('Bash', { command }, error, `Error: ${error}`, true),
      });
    },
    stop(text = 'That is the change.', fields) {
      append('assistant', [{ type: 'text', text }]);
      return send('Stop', { stop_hook_active: false, last_assistant_message: text, background_tasks: [], ...fields });
    },
  };
}

export const decisionOf = (reply) => reply.hookSpecificOutput?.permissionDecision ?? reply.decision ?? 'none';
export const reasonOf = (reply) => reply.hookSpecificOutput?.permissionDecisionReason ?? reply.reason;
export const contextOf = (reply) => reply.hookSpecificOutput?.additionalContext;
