import { join } from 'node:path';
import type { CustomGate } from '../../../../core/config';
import { asArray, asObject, asString, type JsonObject } from '../../../../core/json';
import { userHostFolder } from '../agents';
import { AGENT_TOOLS, WRITE_TOOLS } from '../payload';

export const SCOPES = ['project', 'local', 'user'] as const;
export type Scope = (typeof SCOPES)[number];

export const hostFolder = (scope: Scope, root: string): string =>
  scope === 'user' ? userHostFolder() : join(root, '.claude');

export const settingsPath = (scope: Scope, root: string): string =>
  join(hostFolder(scope, root), scope === 'local' ? 'settings.local.json' : 'settings.json');

export interface HookGroup {
  matcher?: string;
  hooks: JsonObject[];
}

/** The tools that some gate or assist looks at. No other call pays for a process. */
const EVENTS: Record<string, { tools?: string[]; timeout: number }> = {
  PreToolUse: { tools: ['Bash', ...WRITE_TOOLS, ...AGENT_TOOLS, 'TaskOutput', 'Grep', 'Glob'], timeout: 60 },
  PostToolUse: { tools: ['Bash', ...WRITE_TOOLS, ...AGENT_TOOLS, 'WebSearch', 'WebFetch'], timeout: 60 },
  PostToolUseFailure: { tools: ['Bash'], timeout: 60 },
  UserPromptSubmit: { timeout: 60 },
  Stop: { timeout: 600 },
  SubagentStop: { timeout: 60 },
};

/** The host reads whole names joined by `|` or `,`, and anything else as a regular expression. */
export const namesInMatcher = (matcher: string): string[] | undefined =>
  /^[\w|, -]+$/.test(matcher) ? matcher.split(/[|,]/).map((name) => name.trim()) : undefined;

function matcherFor(event: string, tools: string[], custom: readonly CustomGate[]): string {
  const wanted = custom.filter((gate) => gate.event === event).map(({ matcher = '' }) => namesInMatcher(matcher));
  return wanted.includes(undefined) ? '*' : [...new Set([...tools, ...wanted.flat()])].join('|');
}

/** One group for each event, wide enough for the custom gates too. */
export const hookGroups = (command: string, custom: readonly CustomGate[] = []): [event: string, HookGroup][] =>
  Object.entries(EVENTS).map(([event, { tools, timeout }]) => [
    event,
    { ...(tools && { matcher: matcherFor(event, tools, custom) }), hooks: [{ type: 'command', command, timeout }] },
  ]);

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

export interface Registered {
  event: string;
  group: number;
  index: number;
  matcher?: string;
  hook: JsonObject;
}

export const hooksIn = (settings: unknown): Registered[] =>
  Object.entries(asObject(asObject(settings).hooks)).flatMap(([event, groups]) =>
    asArray(groups).flatMap((entry, group) =>
      asArray(asObject(entry).hooks).map((hook, index) => ({
        event,
        group,
        index,
        matcher: asString(asObject(entry).matcher),
        hook: asObject(hook),
      })),
    ),
  );

/** The file that a registered command starts. */
export const bundleOf = (command: string, root: string): string =>
  command
    .replace(/^node ["']?|["']? hook$/g, '')
    .replaceAll(`'\\''`, "'")
    .replace(/\$\{?CLAUDE_PROJECT_DIR\}?/, () => root);
