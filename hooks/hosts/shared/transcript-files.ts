import { statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../core/errors';
import { attempt, kindOf, list } from '../../../workspace/system/files';

/** A subagent's transcript is replayed with the session that launched it. */
export function sessionsIn(folder: string): string[] {
  return list(folder)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (kindOf(path) === 'folder') return /^(?:subagents|node_modules|\.git)$/.test(name) ? [] : sessionsIn(path);
      return name.endsWith('.jsonl') && !/^agent-[\da-f]+\.jsonl$/.test(name) ? [path] : [];
    });
}

export function transcriptsAt(path: string): string[] {
  const stats = attempt(() => statSync(path));
  if (!stats) throw new UserError(`${path}: no such file or folder.`);
  if (stats.isFile()) return [path];
  const found = sessionsIn(path);
  if (found.length === 0) throw new UserError(`${path} holds no transcript (*.jsonl).`);
  return found;
}
