import { closeSync, constants, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { fingerprint } from '../../core/text';
import { writeAtomically } from '../system/files';

/** Raise it whenever what any table holds changes in form or meaning: an older one is then rebuilt. */
export const FORMAT = 3;
const MAGIC = `donegate table ${FORMAT}\n`;
/** After the magic come the table's id and its number of buckets. Then, for each bucket: offset, length and checksum. */
const HEADER_BYTES = MAGIC.length + 8;
const SLOT_BYTES = 12;
const LINE_FEED = 10;
const KEYS_PER_BUCKET = 2;

export class CorruptTable extends Error {}

const bucketOf = (key: string, buckets: number): number => Number.parseInt(fingerprint(key).slice(8), 16) % buckets;

function checksumOf(bytes: Buffer): number {
  let sum = 1;
  for (let index = 0; index < bytes.length; index++) sum = (Math.imul(sum, 31) + bytes[index]!) | 0;
  return sum;
}

const labelOf = (key: string): string => `\n${JSON.stringify(key)}\t`;

/** Writes a hash table in one atomic step. A value holds no line feed. */
export function writeTable(path: string, entries: Map<string, string>): void {
  const count = Math.ceil(entries.size / KEYS_PER_BUCKET) + 1;
  const keys = [...entries.keys()];
  const buckets = Uint32Array.from(keys, (key) => bucketOf(key, count));
  const order = Uint32Array.from(keys.keys()).sort((a, b) => buckets[a]! - buckets[b]!);
  let offset = HEADER_BYTES + count * SLOT_BYTES;
  const rowOf = (key: string): string => labelOf(key) + entries.get(key)!;
  const bytes = Buffer.alloc(keys.reduce((size, key) => size + Buffer.byteLength(rowOf(key)), offset + count));
  bytes.write(MAGIC);
  bytes.writeUInt32LE(Math.floor(Math.random() * 2 ** 32), MAGIC.length);
  bytes.writeUInt32LE(count, MAGIC.length + 4);
  for (let bucket = 0, next = 0; bucket < count; bucket++) {
    const start = offset;
    for (; buckets[order[next] ?? -1] === bucket; next++) offset += bytes.write(rowOf(keys[order[next]!]!), offset);
    bytes[offset++] = LINE_FEED;
    [start, offset - start, checksumOf(bytes.subarray(start, offset))].forEach((number, field) =>
      bytes.writeUInt32LE(number >>> 0, HEADER_BYTES + bucket * SLOT_BYTES + field * 4),
    );
  }
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, bytes, 0o600);
}

/** A look-up reads one bucket, so its cost does not grow with the table. Damage throws `CorruptTable`. */
export class Table {
  /** New with each write. */
  readonly id: number;
  private readonly buckets: number;
  private readonly descriptor: number;
  private readonly size: number;

  constructor(path: string) {
    this.descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    try {
      this.size = fstatSync(this.descriptor).size;
      const header = this.bytes(0, HEADER_BYTES);
      this.id = header.readUInt32LE(MAGIC.length);
      this.buckets = header.readUInt32LE(MAGIC.length + 4);
      const isWhole = this.buckets > 0 && this.slot(0)[0] === HEADER_BYTES + this.buckets * SLOT_BYTES;
      if (header.toString('latin1', 0, MAGIC.length) !== MAGIC || !isWhole) throw new CorruptTable();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get(key: string): string | undefined {
    const [offset, length, checksum] = this.slot(bucketOf(key, this.buckets));
    const body = this.bytes(offset, length);
    if (checksumOf(body) >>> 0 !== checksum) throw new CorruptTable();
    const label = labelOf(key);
    const at = body.indexOf(label);
    return at < 0 ? undefined : body.toString('utf8', at + Buffer.byteLength(label), body.indexOf(LINE_FEED, at + 1));
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private slot(bucket: number): [offset: number, length: number, checksum: number] {
    const slot = this.bytes(HEADER_BYTES + bucket * SLOT_BYTES, SLOT_BYTES);
    return [slot.readUInt32LE(0), slot.readUInt32LE(4), slot.readUInt32LE(8)];
  }

  private bytes(offset: number, length: number): Buffer {
    if (offset + length > this.size) throw new CorruptTable();
    const bytes = Buffer.allocUnsafe(length);
    if (readSync(this.descriptor, bytes, 0, length, offset) !== length) throw new CorruptTable();
    return bytes;
  }
}
