import { resolve } from 'node:path';
import { inspect } from '../core/engine';
import { isForeignPath, isMachineMade } from '../core/file-kinds';
import type { Gate } from '../core/gate';
import { globMatcher } from '../core/globs';
import { mergeReports, type Report, type Unchecked } from '../core/result';
import type { FileSubject } from '../core/subjects';
import { expectManyTrees } from '../parsers/tree-sitter';
import { discover } from '../workspace/project/discovery';
import { whyUnread } from '../workspace/project/unread';
import { readContent } from '../workspace/system/files';
import type { Project } from '../workspace/project/load';

// A batch shares one Python process, and bounds how many syntax trees are alive at once.
const BATCH_CHARACTERS = 1024 * 1024;

const MANY_FILES = 200;

export interface ScanRequest {
  paths: readonly string[];
  cwd: string;
  gates: readonly Gate[];
  onProgress?(done: number, total: number): void;
}

/** Runs the file gates on files, folders and globs as they are on disk. */
export async function scan({ paths, cwd, gates, onProgress }: ScanRequest, project: Project): Promise<Report> {
  const isIgnored = await globMatcher(project.config.ignore);
  const files = (await discover(paths, cwd, project.root)).filter(
    ({ path, below }) => !isForeignPath(below) && !isIgnored(path),
  );
  if (files.length > MANY_FILES) expectManyTrees();
  const reports: Report[] = [];
  const unchecked: Unchecked[] = [];
  let batch: FileSubject[] = [];
  let characters = 0;
  for (const [index, { path }] of files.entries()) {
    const content = readContent(resolve(project.root, path));
    if (content.kind === 'text') {
      const file: FileSubject = { kind: 'file', stage: 'final', path, text: content.text };
      if (!isMachineMade(file)) batch.push(file);
      characters += content.text.length;
    } else {
      const reason = content.kind === 'missing' ? 'it could not be found under this name' : whyUnread(path, content);
      if (reason) unchecked.push({ hook: 'check', file: path, reason });
    }
    if (characters < BATCH_CHARACTERS && index < files.length - 1) continue;
    reports.push(await inspect(gates, batch, project));
    [batch, characters] = [[], 0];
    onProgress?.(index + 1, files.length);
  }
  return mergeReports([...reports, { files: 0, results: [], unchecked }]);
}
