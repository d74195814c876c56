// A file's name is bytes, and need not be UTF-8. In a string, each stray byte stands as a lone surrogate, as in Python.
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

/** Like `toString('utf8')`, but `nameBytes` can undo it. */
export function decodeNames(bytes: Buffer): string {
  const text = bytes.toString('utf8');
  if (!text.includes('\ufffd')) return text;
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, (run) => {
    const decoded = Buffer.from(run, 'latin1').toString('utf8');
    if (Buffer.from(decoded).toString('latin1') === run) return decoded;
    return run.replace(/./gs, (byte) => String.fromCharCode(ESCAPE_BASE + byte.charCodeAt(0)));
  });
}

export const nameBytes = (text: string): Buffer =>
  Buffer.concat(
    text
      .split(ESCAPED_BYTE)
      .map((part, index) => (index % 2 === 0 ? Buffer.from(part) : Buffer.of(part.charCodeAt(0) - ESCAPE_BASE))),
  );

/** A path as `node:fs` must get it. */
export const onDisk = (path: string): string | Buffer => (ESCAPED_BYTE.test(path) ? nameBytes(path) : path);
