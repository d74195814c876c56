import { choiceOf } from '../core/choice';
import { UserError } from '../core/errors';
import { projectPath } from '../core/paths';
import { printable } from '../core/text';
import { type InstallScope, INSTALL_SCOPES } from '../hooks/install/scope';
import { findProjectRoot, homeFolder } from '../workspace/system/locations';
import { carryOut, type FileStep, type Plan } from '../workspace/system/plan';
import { print } from '../workspace/system/stdio';

export const SETUP_FLAGS = {
  git: { type: 'boolean', default: false },
  scope: { type: 'string' },
  'dry-run': { type: 'boolean', default: false },
} as const;

export function scopeFrom({ scope, git }: { scope?: string; git: boolean }): InstallScope | undefined {
  if (scope !== undefined && git)
    throw new UserError('--scope is for the Claude Code hooks, and does not go with --git.');
  return scope === undefined ? undefined : choiceOf('scope', scope, INSTALL_SCOPES);
}

/** A repository of dotfiles at home does not make every folder below it one project. */
export function setupRoot(): string {
  const root = findProjectRoot(process.cwd());
  return root === homeFolder() ? process.cwd() : root;
}

const VERBS = {
  write: ['Wrote', 'Would write'],
  remove: ['Removed', 'Would remove'],
  move: ['Moved', 'Would move'],
} as const;

/** Carries a plan out, unless this is a dry run, and says what it does. */
export function perform(plan: Plan, dryRun: boolean, whenIdle: string): void {
  if (!dryRun) carryOut(plan);
  const shown = (path: string): string => projectPath(process.cwd(), path);
  const line = (step: FileStep): string =>
    `${VERBS[step.action][Number(dryRun)]} ${shown(step.path)}${step.action === 'move' ? ` to ${shown(step.to)}` : ''}`;
  const lines = [...plan.steps.map(line), ...(plan.steps.length === 0 && whenIdle ? [whenIdle] : []), ...plan.notes];
  print(`${printable(lines.join('\n'))}\n`);
}
