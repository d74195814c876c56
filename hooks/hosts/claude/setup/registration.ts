import { join } from 'node:path';
import type { CustomGate } from '../../../../core/config';
import { asObject, asString } from '../../../../core/json';
import type { HookGroup } from '../../../install/hook-groups';
import type { InstallScope } from '../../../install/scope';
import { namesInMatcher } from '../../../policy/matcher';
import { userHostFolder } from '../agents';
import { toolsHookedAt } from '../tools';

export const hostFolder = (scope: InstallScope, root: string): string =>
  scope === 'user' ? userHostFolder() : join(root, '.claude');

export const settingsPath = (scope: InstallScope, root: string): string =>
  join(hostFolder(scope, root), scope === 'local' ? 'settings.local.json' : 'settings.json');

/** The events that are registered, and how many seconds each may take. */
const TIMEOUTS = {
  PreToolUse: 60,
  PostToolUse: 60,
  PostToolUseFailure: 60,
  UserPromptSubmit: 60,
  Stop: 600,
  SubagentStop: 60,
};

function matcherFor(event: string, tools: string[], custom: readonly CustomGate[]): string {
  const wanted = custom.filter((gate) => gate.event === event).map(({ matcher = '' }) => namesInMatcher(matcher));
  return wanted.includes(undefined) ? '*' : [...new Set([...tools, ...wanted.flat()])].join('|');
}

/** One group for each event, wide enough for the custom gates too. */
export const hookGroups = (command: string, custom: readonly CustomGate[] = []): [event: string, HookGroup][] =>
  Object.entries(TIMEOUTS).map(([event, timeout]) => {
    const tools = toolsHookedAt(event);
    const matcher = tools.length > 0 ? { matcher: matcherFor(event, tools, custom) } : {};
    return [event, { ...matcher, hooks: [{ type: 'command', command, timeout }] }];
  });

const REVIEWER_MARK = 'You are the donegate reviewer.';

export const REVIEWER: HookGroup = {
  hooks: [
    {
      type: 'agent',
      model: 'haiku',
      timeout: 120,
      prompt: `${REVIEWER_MARK} A coding agent wants to end its turn. The event is: $ARGUMENTS
If stop_hook_active is true, or background_tasks is not empty, answer ok at once.
Otherwise read the user's last request near the end of the file at transcript_path, and look at the files that were changed.
Answer not ok only when a part of that request was plainly left undone and the final reply does not say so. Then name that part in the reason.
A question to the user, or an honest account of what stands in the way, is ok. When in doubt, answer ok.`,
    },
  ],
};

export const isOurCommand = (hook: unknown): boolean =>
  /\bdonegate\.cjs["']? hook$/.test(asString(asObject(hook).command) ?? '');
export const isOurReviewer = (hook: unknown): boolean =>
  asString(asObject(hook).prompt)?.startsWith(REVIEWER_MARK) === true;

/** The file that a registered command starts. */
export const bundleOf = (command: string, root: string): string =>
  command
    .replace(/^node ["']?|["']? hook$/g, '')
    .replaceAll(`'\\''`, "'")
    .replace(/\$\{?CLAUDE_PROJECT_DIR\}?/, () => root);
