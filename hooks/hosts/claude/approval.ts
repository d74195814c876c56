import { asObject, asString } from '../../../core/json';
import type { Store } from '../../../workspace/state/store';
import type { HookRun, Outcome } from './outcome';
import { commandOf } from './payload';

const LIFETIME_MS = 10 * 60 * 1000;
const APPROVAL_LINE = /^allow[ \t]{1,5}([\da-f]{6})$/i;
/** Any other source is the host, or a wake-up whose text the agent chose. */
const USER_SOURCES = [undefined, 'user', 'sdk'];

const codes = (session: Store): Store => session.sub('codes');
const approvals = (session: Store): Store => session.sub('approvals');

// Loaded only for a call that is stopped: it costs more than the whole of an everyday hook.
const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');

/** Names a call without storing it, since it may hold a secret. A command's description and timeout do not count. */
function callOf({ event: { tool, cwd, sessionId } }: HookRun): string {
  const command = commandOf(tool);
  const input = Object.entries(tool?.input ?? {}).toSorted(([a], [b]) => (a < b ? -1 : 1));
  const call = command === undefined ? [tool?.name, input] : command;
  return crypto()
    .createHash('sha256')
    .update(JSON.stringify([sessionId, cwd, call]))
    .digest('hex');
}

/** Removes a record, and returns it if it is still fresh. Of parallel hooks, only one gets it. */
function take(store: Store, name: string): { call?: unknown } | undefined {
  const record = asObject(store.read(name));
  const age = Date.now() - Number(record.time);
  return store.remove(name) && Math.abs(age) <= LIFETIME_MS ? record : undefined;
}

/** The sentence that tells how the user can let a denied call through. Undefined when no code can be stored. */
export function offerCode(run: HookRun): string | undefined {
  const code = crypto().randomBytes(3).toString('hex');
  if (!codes(run.session).write(code, { call: callOf(run), time: Date.now() })) return undefined;
  return `Only the user can let this exact call through, by sending allow ${code} as a line of their own within ten minutes.`;
}

/** What stands between tags was put there by the host, such as a selection or another agent's message. */
function codesIn(prompt: string): string[] {
  const typed = new Set<string>();
  let closing: string | undefined;
  for (const line of prompt.split('\n').map((text) => text.trim())) {
    const tag = /^<([a-z][\w-]{2,40})[ >]/.exec(line)?.[1];
    closing ??= tag && `</${tag}>`;
    const code = closing ? undefined : APPROVAL_LINE.exec(line)?.[1];
    if (code) typed.add(code.toLowerCase());
    if (closing && line.includes(closing)) closing = undefined;
  }
  return [...typed];
}

/** Turns each `allow <code>` line of the user's own prompt into an approval. */
export function takeApprovals({ session, event }: HookRun, prompt: string): Outcome {
  const outcome = { context: [] as string[], notices: [] as string[] };
  const isUsers = !event.agentId && USER_SOURCES.includes(asString(event.fields.source));
  for (const code of isUsers ? codesIn(prompt).slice(0, 20) : []) {
    const call = take(codes(session), code)?.call;
    if (typeof call === 'string' && approvals(session).write(call, { time: Date.now() })) {
      outcome.context.push(
        `donegate: The user approved the call that was denied with code ${code}. Repeat it exactly, once.`,
      );
      outcome.notices.push(`donegate: ${code} is approved for one call within ten minutes.`);
    } else
      outcome.notices.push(`donegate: The code ${code} is unknown, used or expired. A new denial brings a new one.`);
  }
  return outcome;
}

/** True once for a call that the user has approved. */
export const spendApproval = (run: HookRun): boolean => take(approvals(run.session), callOf(run)) !== undefined;
