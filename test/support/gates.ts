import { mergeConfig } from '../../core/config';
import { inspect } from '../../core/engine';
import { issuesOf } from '../../core/result';
import { gateNamed } from '../../gates';
import { worldOf } from '../../workspace/project/world';
import { scratchFolder } from './project';

let emptyRoot;

/** Runs one gate in this process, on the real machine, and returns its report with the issues listed. */
export async function judge(name, subjects, { config = {}, root = (emptyRoot ??= scratchFolder()), world = {} } = {}) {
  process.env.DONEGATE_STATE_DIR ??= scratchFolder();
  const context = { config: mergeConfig(config), world: { ...worldOf(root), ...world } };
  const report = await inspect([gateNamed(name)], [subjects].flat(), context);
  return { ...report, issues: issuesOf(report) };
}

export const file = (path, text, more) => ({ kind: 'file', stage: 'final', path, text, ...more });
