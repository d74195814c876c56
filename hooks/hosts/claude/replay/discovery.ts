import { statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../../core/errors';
import { attempt, kindOf, list } from '../../../../workspace/system/files';
import { userHostFolder } from '../agents';

/** A subagent's transcript is replayed with the session that launched it. */
function sessionsIn(folder: string): string[] {
  return list(folder)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (kindOf(path) === 'folder') return /^(?:subagents|node_modules|\.git)$/.test(name) ? [] : sessionsIn(path);
      return name.endsWith('.jsonl') && !/^agent-[\da-f]+\.jsonl$/.test(name) ? [path] : [];
    });
}

function transcriptsAt(path: string): string[] {
  const stats = attempt(() => statSync(path));
  if (!stats) throw new UserError(`${path}: no such file or folder.`);
  if (stats.isFile()) return [path];
  const found = sessionsIn(path);
  if (found.length === 0) throw new UserError(`${path} holds no transcript (*.jsonl).`);
  return found;
}

/** The transcripts at `paths`, or without any, those of the project at `root`. */
export function findTranscripts(paths: string[], root: string): string[] {
  if (paths.length > 0) return [...new Set(paths.flatMap(transcriptsAt))];
  const folder = join(userHostFolder(), 'projects', root.replace(/[^a-zA-Z0-9]/g, '-'));
  const found = sessionsIn(folder);
  if (found.length === 0)
    throw new UserError(
      `This project has no transcripts in ${folder}. Name a file or a folder: donegate replay <path>.`,
    );
  return found;
}
