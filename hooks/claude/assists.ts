import type { HookRun, Outcome } from './outcome';

export const assist = async (_run: HookRun): Promise<Outcome> => ({});
