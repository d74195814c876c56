import { build } from 'esbuild';
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';

/** Libraries that only some runs need. Each is its own file, so that no other run even reads it. */
const CHUNKS = {
  '@typescript-eslint/typescript-estree': [
    'typescript-estree',
    "export { parse } from '@typescript-eslint/typescript-estree';",
  ],
  'web-tree-sitter': ['tree-sitter', "module.exports = require('web-tree-sitter');"],
  'fast-glob': ['fast-glob', "module.exports = require('fast-glob');"],
  'js-yaml': ['js-yaml', "export * from 'js-yaml';"],
};
const GRAMMARS = ['python', 'go', 'rust', 'java', 'c-sharp', 'ruby', 'bash'];

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'cjs',
  mainFields: ['module', 'main'],
  // `import()` then becomes a lazy `require`, and Node's ES module loader is never started.
  supported: { 'dynamic-import': false },
  minify: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

const chunksApart = {
  name: 'chunks-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@\w]/ }, ({ path }) =>
      Object.hasOwn(CHUNKS, path) ? { path: `./vendor/${CHUNKS[path][0]}.cjs`, external: true } : undefined,
    );
  },
};

// typescript-estree copies all of TypeScript's exports in each of its files, which is most of its start-up time.
const oneTypeScript = {
  name: 'one-typescript',
  setup(bundler) {
    bundler.onLoad({ filter: /typescript-estree[\\/]dist[\\/].*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('__importStar(require("typescript"))', 'require("typescript")'),
    }));
  },
};

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/grammars', { recursive: true });

await Promise.all([
  build({
    ...common,
    entryPoints: ['cli/main.ts'],
    outfile: 'dist/main.cjs',
    plugins: [chunksApart],
    external: ['oxc-parser'],
  }),
  build({
    ...common,
    entryPoints: ['cli/launcher.ts'],
    outfile: 'dist/donegate.cjs',
    external: ['./main.cjs'],
    banner: { js: '#!/usr/bin/env node' },
  }),
  ...Object.values(CHUNKS).map(([name, contents]) =>
    build({
      ...common,
      stdin: { contents, resolveDir: '.' },
      outfile: `dist/vendor/${name}.cjs`,
      plugins: [oneTypeScript],
    }),
  ),
]);
chmodSync('dist/donegate.cjs', 0o755);

copyFileSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/runtime.wasm');
for (const name of GRAMMARS) {
  copyFileSync(`node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`, `dist/grammars/${name}.wasm`);
}
