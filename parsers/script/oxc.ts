import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Span } from '../../core/gate';
import { extensionOf } from '../../core/paths';
import type { SourceFile } from '../../core/subjects';
import type { NodeOf, Script } from './tree';

interface NativeResult {
  program: string;
  comments: Span[];
  errors: { message: string; labels: Span[] }[];
}

interface Binding {
  parseSync(name: string, text: string, options: object): NativeResult;
}

const ABIS: Record<string, string[]> = { linux: ['-gnu', '-musl', '-gnueabihf', '-musleabihf'], win32: ['-msvc'] };

/** oxc-parser's own loader takes 25 ms to find its binary, so the usual places are tried directly. */
function* binaries(): Generator<string> {
  const targets = (ABIS[process.platform] ?? ['']).map((abi) => `${process.platform}-${process.arch}${abi}`);
  const inside = (modules: string): string[] =>
    targets.map((target) => join(modules, '@oxc-parser', `binding-${target}`, `parser.${target}.node`));
  // Only the package's own dependencies count: a copy in the plugin cache must not load a binary from further up.
  const own = join(__dirname, __dirname.endsWith('script') ? '../..' : '..');
  yield* inside(join(own, 'node_modules'));
  if (!dirname(own).endsWith('node_modules')) return;
  yield* inside(dirname(own));
  yield* inside(dirname(dirname(require.resolve('oxc-parser/package.json'))));
}

function loadBinding(): Binding | null {
  try {
    for (const binary of binaries()) {
      const addon = { exports: {} };
      if (!existsSync(binary)) continue;
      try {
        process.dlopen(addon, binary);
        return addon.exports as Binding;
      } catch {
        // Built for another C library: the next may fit.
      }
    }
  } catch {
    // oxc-parser is not installed.
  }
  return null;
}

let binding: Binding | null | undefined;

export const hasOxc = (): boolean => (binding === undefined ? (binding = loadBinding()) : binding) !== null;

function dialectOf(path: string): string {
  if (/\.d(?:\.\w+)?\.[cm]?ts$/i.test(path)) return 'dts';
  const extension = extensionOf(path);
  return extension === 'tsx' || extension === '' ? 'tsx' : extension.endsWith('ts') ? 'ts' : 'jsx';
}

function parseAs({ path, text }: SourceFile, sourceType: string): Script {
  const options = { lang: dialectOf(path), sourceType, astType: 'ts', range: true, preserveParens: false };
  const result = binding!.parseSync('source', text, options);
  // Each getter hands over native memory that would otherwise wait for a finalizer.
  const { comments, errors, program: json } = result;
  const [error] = errors;
  let program: NodeOf<'Program'> | undefined;
  return {
    comments: comments
      .filter(({ start }) => start > 0 || !text.startsWith('#!'))
      .map(({ start, end }) => ({ start, end })),
    problem: error && { message: error.message, span: error.labels[0] ?? { start: 0, end: 1 } },
    program() {
      program ??= (JSON.parse(json) as { node: NodeOf<'Program'> }).node;
      return error && program.body.length === 0 ? undefined : program;
    },
  };
}

/** Undefined where no native binary loads. */
export function parseWithOxc(file: SourceFile): Script | undefined {
  if (!hasOxc()) return undefined;
  const script = parseAs(file, 'unambiguous');
  if (!script.problem) return script;
  // CommonJS may return at the top level.
  const retry = file.text.includes('return') ? parseAs(file, 'commonjs') : script;
  return retry.problem ? script : retry;
}
