import { asObject, asString, tryJson } from '../../core/json';
import { fingerprint } from '../../core/text';
import type { FileSymbols } from '../../parsers/symbols/outline';
import { attempt } from '../files';
import { projectStore } from '../state';
import { keyOf, keysOf, type Relation } from './keys';
import { indexPath } from './location';
import { Table, writeTable } from './table';

const CHANGES = 'code-map-changes';
const MOST_CHANGES = 100;
const MOST_CACHED = 6000;

export interface Entry {
  stamp: string;
  /** Missing for a file that is generated or could not be read. */
  symbols?: FileSymbols;
  /** Why it could not be read. */
  problem?: string;
}

interface Changes {
  /** The table that they apply to. */
  table?: number;
  /** How many source files the project had when they were last listed. */
  size: number;
  /** `null` marks a file that is gone. */
  files: [path: string, entry: Entry | null][];
}

/**
 * The index: a table that is only ever replaced whole, and a short list of the files that changed since.
 * When parallel hooks overwrite each other's list, a stamp differs again, and that file is read once more.
 */
export class CodeIndex {
  size: number;
  private table: Table | undefined;
  private changed: Map<string, Entry | null>;
  private changedKeys: Map<string, string[]> | undefined;
  private isDirty = false;
  private readonly entries = new Map<string, Entry | undefined>();
  private readonly postings = new Map<string, string[]>();

  /** What is missing, corrupt or of another version reads as empty. */
  constructor(
    readonly root: string,
    startAfresh = false,
  ) {
    this.table = startAfresh ? undefined : attempt(() => new Table(indexPath(root)));
    const { text, check } = asObject(startAfresh ? undefined : projectStore(root).read(CHANGES));
    const stored = fingerprint(asString(text) ?? '') === check ? (tryJson(asString(text)) as Changes) : undefined;
    const changes = stored?.table === this.table?.id ? stored : undefined;
    this.changed = new Map(changes?.files);
    this.size = changes?.size ?? attempt(() => this.stored<number>('size')) ?? 0;
  }

  entry(path: string): Entry | undefined {
    if (this.changed.has(path)) return this.changed.get(path) ?? undefined;
    if (this.entries.size > MOST_CACHED) this.entries.clear();
    if (!this.entries.has(path)) this.entries.set(path, this.stored(`file ${path}`));
    return this.entries.get(path);
  }

  /** Every file's stamp. This is the one read that grows with the project. */
  stamps(): Map<string, string> {
    const stamps = new Map(this.stored<[string, string][]>('stamps'));
    for (const [path, entry] of this.changed) {
      if (entry) stamps.set(path, entry.stamp);
      else stamps.delete(path);
    }
    return stamps;
  }

  files(relation: Relation, name: string): string[] {
    const key = keyOf(relation, name);
    if (!this.postings.has(key)) {
      this.changedKeys ??= postingsOf(this.changed);
      const unchanged = (this.stored<string[]>(key) ?? []).filter((path) => !this.changed.has(path));
      this.postings.set(key, unchanged.concat(this.changedKeys.get(key) ?? []).sort());
    }
    return this.postings.get(key)!;
  }

  set(path: string, entry: Entry | null): void {
    this.changed.set(path, entry);
    this.postings.clear();
    [this.changedKeys, this.isDirty] = [undefined, true];
  }

  resize(size: number): void {
    this.isDirty ||= size !== this.size;
    this.size = size;
  }

  /** Stores the list of changes. Where `mayRewrite`, a long list goes into a new table instead. */
  save(mayRewrite: boolean): void {
    if (mayRewrite && (!this.table || this.changed.size > MOST_CHANGES)) return this.rewrite();
    if (!this.isDirty) return;
    const text = JSON.stringify({ table: this.table?.id, size: this.size, files: [...this.changed] } satisfies Changes);
    projectStore(this.root).write(CHANGES, { text, check: fingerprint(text) });
  }

  close(): void {
    this.table?.close();
  }

  private rewrite(): void {
    const stamps = this.stamps();
    const values = new Map([
      ['stamps', JSON.stringify([...stamps])],
      ['size', String(this.size)],
    ]);
    const postings = new Map<string, string[]>();
    for (const path of stamps.keys()) {
      const entry = this.entry(path)!;
      values.set(`file ${path}`, JSON.stringify(entry));
      postingsOf([[path, entry]], postings);
    }
    for (const [key, paths] of postings) values.set(key, JSON.stringify(paths));
    writeTable(indexPath(this.root), values);
    projectStore(this.root).remove(CHANGES);
  }

  private stored<Value>(key: string): Value | undefined {
    return tryJson(this.table?.get(key)) as Value | undefined;
  }
}

function postingsOf(
  files: Iterable<[string, Entry | null]>,
  postings = new Map<string, string[]>(),
): Map<string, string[]> {
  for (const [path, entry] of files) {
    for (const key of entry?.symbols ? keysOf(path, entry.symbols) : []) {
      if (postings.has(key)) postings.get(key)!.push(path);
      else postings.set(key, [path]);
    }
  }
  return postings;
}
