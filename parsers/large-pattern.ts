/** V8 compiles a pattern straight to machine code when the first text that it meets is this long. */
const LONG_TEXT = '\0'.repeat(1000);

/**
 * A large regular expression, built on first use. Left alone, V8 would compile it to bytecode and then again to
 * machine code, and the first of these takes several times as long as the second.
 */
export function largePattern(source: string | RegExp, flags?: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    if (pattern) return pattern;
    pattern = new RegExp(source, flags);
    pattern.test(LONG_TEXT);
    pattern.lastIndex = 0;
    return pattern;
  };
}
