import { join } from 'node:path';
import { fingerprint } from '../../../core/text';
import { attempt, statsOf } from '../../../workspace/files';
import { projectStore } from '../../../workspace/state';
import { Table, writeTable } from '../../../workspace/table';
import type { MemoryFolder } from './folder';

export interface MemoryIndex {
  get(key: string): string | undefined;
}

function stampOf({ folder, paths }: MemoryFolder): string {
  const changes = new Float64Array(paths.length * 2);
  paths.forEach((path, place) => {
    const stats = statsOf(`${folder}/${path}`);
    changes[place * 2] = stats?.ctimeMs ?? 0;
    changes[place * 2 + 1] = stats?.size ?? 0;
  });
  return fingerprint(paths.join('\n')) + Buffer.from(changes.buffer).toString('base64');
}

/** Asks the stored index while no file has changed. Otherwise, or when it is damaged, the records are read again. */
export async function askMemory<Answer>(
  root: string,
  memory: MemoryFolder,
  ask: (index: MemoryIndex) => Answer,
): Promise<Answer> {
  const path = join(projectStore(root).folder, 'memory.bin');
  const stamp = stampOf(memory);
  const table = attempt(() => new Table(path));
  const answer = attempt(() => (table?.get('stamp') === stamp ? ask(table) : undefined));
  table?.close();
  if (answer !== undefined) return answer;
  const entries = (await import('./records')).indexRecords(memory).set('stamp', stamp);
  attempt(() => writeTable(path, entries));
  return ask(entries);
}
