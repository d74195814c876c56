const MANY_FILES = 20_000;

/** V8 lets the heap grow to four times what is in use before it collects. A very large index cannot afford that. */
export async function keepHeapTight(files: number): Promise<void> {
  if (files > MANY_FILES) (await import('node:v8')).setFlagsFromString('--heap-growing-percent=10');
}
