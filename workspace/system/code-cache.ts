import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { fingerprint } from '../../core/text';
import { attempt, writeAtomically } from './files';
import { stateRootFolder } from './locations';

/**
 * V8 checks little of a code cache: it runs old code after an edit of the same length, and crashes on a damaged one.
 * So a cache starts with the identity of its source and of Node, and holds its data twice. Comparing the copies takes
 * a fraction of the time that loading a checksum function would.
 */
function readCache(path: string, identity: Buffer): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  const isPrivate =
    stats?.isFile() && (!process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o022) === 0));
  if (!isPrivate) return undefined;
  const bytes = readFileSync(path);
  const middle = (bytes.length + identity.length) / 2;
  const data = bytes.subarray(identity.length, middle);
  return identity.equals(bytes.subarray(0, identity.length)) && data.length > 0 && data.equals(bytes.subarray(middle))
    ? data
    : undefined;
}

function identityOf(file: string): Buffer {
  const { size, mtimeMs, ctimeMs, ino } = statSync(file);
  const identity = [file, size, mtimeMs, ctimeMs, ino, process.version, process.versions.v8, process.arch].join(' ');
  // V8 copies data that is not aligned.
  const padded = Buffer.alloc((Buffer.byteLength(identity) + 8) & ~7, ' ');
  padded.write(identity);
  return padded;
}

const [OPENING, CLOSING] = ['(function (module, exports, require, __filename, __dirname) {', '\n})'];

/** Read into place, since joining the strings would copy the megabyte once more. */
function asFunction(file: string): string {
  const descriptor = openSync(file, 'r');
  const end = OPENING.length + fstatSync(descriptor).size;
  const bytes = Buffer.allocUnsafeSlow(end + CLOSING.length);
  let filled = bytes.write(OPENING);
  for (let count = 1; count > 0 && filled < end; filled += count)
    count = readSync(descriptor, bytes, filled, end - filled, null);
  closeSync(descriptor);
  return bytes.toString('latin1', 0, filled + bytes.write(CLOSING, filled));
}

export interface Loader {
  load(file: string): unknown;
  /** Stores a cache for each file that had none. By now it holds the functions that ran. */
  save(): void;
}

/** Loads our own bundles, which are plain ASCII. Without a usable cache they just compile as usual. */
export function cachingLoader(kindOfWork: string): Loader {
  const loaded = new Map<string, unknown>();
  const unsaved: (() => void)[] = [];

  function load(file: string): unknown {
    if (loaded.has(file)) return loaded.get(file);
    const folder = attempt(() => join(stateRootFolder(), 'cache'));
    const path =
      folder && join(folder, fingerprint([file, process.version, file.includes('vendor') ? '' : kindOfWork].join(' ')));
    const identity = identityOf(file);
    const cachedData = path ? attempt(() => readCache(path, identity)) : undefined;
    const script = new Script(asFunction(file), { filename: file, cachedData });
    if (path && (!cachedData || script.cachedDataRejected)) {
      unsaved.push(() => {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        accessSync(folder, constants.W_OK);
        const data = script.createCachedData();
        writeAtomically(path, Buffer.concat([identity, data, data]), 0o600);
      });
    }
    const own = { exports: {} };
    const requireOwn = (name: string): unknown =>
      name.startsWith('./') ? load(join(dirname(file), name)) : require(name);
    script.runInThisContext()(
      own,
      own.exports,
      Object.assign(requireOwn, { resolve: require.resolve }),
      file,
      dirname(file),
    );
    loaded.set(file, own.exports);
    return own.exports;
  }

  return { load, save: () => unsaved.forEach((save) => attempt(save)) };
}
