import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Node, Parser } from 'web-tree-sitter';
import { Uncheckable } from '../core/errors';
import type { Language } from './languages';
import { refuseDeepNesting } from './nesting';

export type SyntaxNode = Node;

const GRAMMARS = {
  python: 'python',
  go: 'go',
  rust: 'rust',
  java: 'java',
  csharp: 'c-sharp',
  ruby: 'ruby',
  shell: 'bash',
} as const;
export type TreeLanguage = keyof typeof GRAMMARS;

export const hasGrammar = (language: Language | undefined): language is TreeLanguage =>
  language !== undefined && language in GRAMMARS;

const PARSE_LIMIT_MS = 10_000;

// The source and the bundle both lie one level below the package.
const wasm = (name: string): Buffer => readFileSync(join(__dirname, '..', 'dist', 'grammars', `${name}.wasm`));

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<TreeLanguage, Promise<Parser>>();

async function startRuntime(): Promise<typeof import('web-tree-sitter')> {
  const library = await import('web-tree-sitter');
  // Optimising the grammars costs 200 ms, which a short run never earns back.
  process.getBuiltinModule('node:v8').setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  await library.Parser.init({ wasmBinary: wasm('runtime') });
  return library;
}

async function startParser(language: TreeLanguage): Promise<Parser> {
  const library = await (runtime ??= startRuntime());
  return new library.Parser().setLanguage(await library.Language.load(wasm(GRAMMARS[language])));
}

/** The tree lives in WebAssembly memory and is freed when `read` returns, so keep no node. Offsets are UTF-16. */
export async function withTree<Value>(
  language: TreeLanguage,
  text: string,
  read: (root: SyntaxNode) => Value,
): Promise<Value> {
  refuseDeepNesting(text);
  if (!parsers.has(language)) parsers.set(language, startParser(language));
  const parser = await parsers.get(language)!;
  const deadline = Date.now() + PARSE_LIMIT_MS;
  const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
  if (!tree) {
    parser.reset();
    throw new Uncheckable('parsing it took too long');
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
