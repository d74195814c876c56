import type { HookRun, Outcome } from '../outcome';
import type { Tool } from '../payload';

export const afterResearch = async (_run: HookRun, _tool: Tool): Promise<Outcome> => ({});
