import type { JsonObject } from '../../../core/json';
import { LIMITS } from '../../../core/limits';
import { filterIssues, type Report } from '../../../core/result';
import { printable, shorten } from '../../../core/text';
import { formatClaude, formatForUser } from '../../../reporters/claude';
import type { Verdict } from './outcome';

const STOP_EVENTS = ['Stop', 'SubagentStop'];

/** The host drops a whole reply for one `null` or bad value, so what is empty is left out. */
function joined(room: number, ...parts: (string | undefined)[]): string | undefined {
  const text = parts.filter(Boolean).join('\n\n');
  return (text && shorten(printable(text), room)) || undefined;
}

/** Each text in the reply gets at most `room` characters. */
function replyWithin(room: number, eventName: string, verdict: Verdict, warnOnly: boolean): JsonObject {
  const { decision, report, context, notices, refusal, updatedInput, footer } = verdict;
  const rest = [footer, refusal, ...context].join('').length + 8;
  const forModel = (): string => formatClaude(report, { room: Math.max(room / 2, room - rest), warnOnly });
  const forUser = (shown: Report, heading?: string): string => formatForUser(shown, room * 0.7, heading);
  const specific = (fields: JsonObject): JsonObject | undefined =>
    Object.values(fields).some((value) => value !== undefined) ? { hookEventName: eventName, ...fields } : undefined;

  if (STOP_EVENTS.includes(eventName)) {
    // Context on a Stop would cost another turn, so what is not held goes to the user alone.
    if (decision !== 'hold') return { systemMessage: joined(room, ...notices, forUser(report)) };
    const usersToKnow = filterIssues(report, ({ severity }) => severity === 'suggest' || severity === 'ask');
    return {
      decision: 'block',
      reason: joined(room, forModel(), footer),
      systemMessage: joined(room, ...notices, forUser(usersToKnow)),
    };
  }
  const unenforced = warnOnly ? filterIssues(report, ({ severity }) => severity !== 'suggest') : undefined;
  const systemMessage = joined(
    room,
    ...notices,
    unenforced && forUser(unenforced, 'donegate (warn mode, nothing was stopped):'),
  );
  // A note about a rewritten call makes no sense once that call is denied.
  const additionalContext = decision === 'deny' && updatedInput ? undefined : joined(room, ...context);
  if (decision === 'block') {
    return {
      decision,
      reason: joined(room, forModel(), footer),
      hookSpecificOutput: specific({ additionalContext }),
      systemMessage,
    };
  }
  if (decision === 'deny' || decision === 'ask') {
    const findings =
      decision === 'ask'
        ? formatForUser(report, room * 0.7, "donegate needs the user's permission:", true)
        : forModel();
    const permissionDecisionReason = joined(room, findings, refusal, footer);
    const rewritten = decision === 'ask' ? updatedInput : undefined;
    return {
      hookSpecificOutput: specific({
        permissionDecision: decision,
        permissionDecisionReason,
        additionalContext,
        updatedInput: rewritten,
      }),
      systemMessage,
    };
  }
  return {
    hookSpecificOutput: specific({ additionalContext: joined(room, forModel(), refusal, ...context), updatedInput }),
    systemMessage,
  };
}

/** One line of JSON, or nothing for a pass. Never `allow`: that would skip the user's permission prompt. */
export function replyFor(eventName: string, verdict: Verdict, warnOnly: boolean): string {
  // A rewritten input is the caller's own text, and must stay whole.
  const limit = LIMITS.replyCharacters + (verdict.updatedInput ? JSON.stringify(verdict.updatedInput).length : 0);
  for (let room = LIMITS.replyCharacters - 300; ; room = Math.floor(room * 0.8)) {
    const line = JSON.stringify(replyWithin(room, eventName, verdict, warnOnly));
    if (line.length < limit) return line === '{}' ? '' : `${line}\n`;
  }
}
