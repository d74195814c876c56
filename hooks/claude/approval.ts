import type { HookRun, Outcome } from './outcome';

export const takeApprovals = (_run: HookRun, _prompt: string): Outcome => ({});
