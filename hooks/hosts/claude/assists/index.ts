import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asString } from '../../../../core/json';
import { isIndexed } from '../../../../assists/code-map/location';
import { type HookRun, mergeOutcomes, type Outcome } from '../outcome';
import { AGENT_TOOLS, commandOf, type Tool, userPromptOf } from '../payload';

const MEMORY_FOLDER = '.claude/memory/';
const SEARCH_PROGRAM = /grep|\b(?:rg|ag|ack|find)\b/;

async function recall({ project: { root, config } }: HookRun, prompt: string): Promise<Outcome> {
  const { memory } = config.assists;
  if (memory === false || !existsSync(join(root, MEMORY_FOLDER))) return {};
  const { memoryContext } = await import('../../../../assists/memory');
  const context = await memoryContext(root, MEMORY_FOLDER, prompt, typeof memory === 'object' ? memory : {});
  return context ? { context: [context] } : {};
}

async function beforeTool(run: HookRun, tool: Tool): Promise<Outcome> {
  const { root, config } = run.project;
  const redirects = config.assists['explore-redirect'] !== false;
  if (AGENT_TOOLS.includes(tool.name) || tool.name === 'TaskOutput') {
    const isExplore = AGENT_TOOLS.includes(tool.name) && /^explore$/i.test(asString(tool.input.subagent_type) ?? '');
    const explored = redirects && isExplore ? await (await import('./explore')).beforeExplore(run, tool) : {};
    return explored.refusal
      ? explored
      : mergeOutcomes([explored, (await import('./background')).toBackground(config, tool)]);
  }
  const maySearch = tool.name === 'Grep' || tool.name === 'Glob' || SEARCH_PROGRAM.test(commandOf(tool) ?? '');
  return redirects && maySearch && isIndexed(root) ? (await import('./search')).beforeSearch(run, tool) : {};
}

/** What the assists add to an event. This runs for every one, so all but the first test loads on use. */
export async function assist(run: HookRun): Promise<Outcome> {
  const prompt = userPromptOf(run.event);
  if (prompt !== undefined) return recall(run, prompt);
  return run.event.name === 'PreToolUse' && run.event.tool ? beforeTool(run, run.event.tool) : {};
}
