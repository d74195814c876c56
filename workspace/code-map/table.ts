import { closeSync, constants, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { fingerprint } from '../../core/text';
import { writeAtomically } from '../files';

/** Raise the number whenever what is stored changes in form or meaning: an older index is then rebuilt. */
const MAGIC = 'donegate code map 1\n';
/** After the magic come the table's id and its number of buckets. Then, for each bucket: offset, length and checksum. */
const HEADER_BYTES = MAGIC.length + 8;
const SLOT_BYTES = 12;
const KEYS_PER_BUCKET = 2;

export class CorruptTable extends Error {}

const bucketOf = (key: string, buckets: number): number => Number.parseInt(fingerprint(key).slice(8), 16) % buckets;

function checksumOf(bytes: Buffer): number {
  let sum = 1;
  for (let index = 0; index < bytes.length; index++) sum = (Math.imul(sum, 31) + bytes[index]!) | 0;
  return sum;
}

/** Writes a hash table in one atomic step. Its values are JSON texts. */
export function writeTable(path: string, entries: Map<string, string>): void {
  const buckets = Array.from({ length: Math.ceil(entries.size / KEYS_PER_BUCKET) + 1 }, (): string[] => []);
  for (const key of entries.keys()) buckets[bucketOf(key, buckets.length)]!.push(key);
  const head = Buffer.alloc(HEADER_BYTES + buckets.length * SLOT_BYTES);
  head.write(MAGIC);
  head.writeUInt32LE(Math.floor(Math.random() * 2 ** 32), MAGIC.length);
  head.writeUInt32LE(buckets.length, MAGIC.length + 4);
  let offset = head.length;
  const bodies = buckets.map((keys, index) => {
    const body = Buffer.from(keys.map((key) => `\n${JSON.stringify(key)}\t${entries.get(key)}`).join('') + '\n');
    [offset, body.length, checksumOf(body)].forEach((number, field) =>
      head.writeUInt32LE(number >>> 0, HEADER_BYTES + index * SLOT_BYTES + field * 4),
    );
    offset += body.length;
    return body;
  });
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, Buffer.concat([head, ...bodies]), 0o600);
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

  /** The value's JSON text. */
  get(key: string): string | undefined {
    const [offset, length, checksum] = this.slot(bucketOf(key, this.buckets));
    const body = this.bytes(offset, length);
    if (checksumOf(body) >>> 0 !== checksum) throw new CorruptTable();
    const label = `\n${JSON.stringify(key)}\t`;
    const at = body.indexOf(label);
    return at < 0 ? undefined : body.toString('utf8', at + Buffer.byteLength(label), body.indexOf(10, at + 1));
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
