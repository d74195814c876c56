// The build's part in parsers/phrases: it derives every screen, and leaves the deriving and the examples out of the bundle.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';

const require = createRequire(import.meta.url);
const ts = require('typescript');

const FOLDERS = ['parsers', 'gates'];
const EXAMPLES = ['finds', 'leaves'];

/** Loads every module that may make a pattern, and so needs no list of them. Each screen is JSON, parsed on first use. */
async function deriveScreens(bundle) {
  const modules = FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /(?<!\.d)\.ts$/.test(name))
      .map((name) => resolve(join(folder, name))),
  );
  const imports = modules.map((path) => `require(${JSON.stringify(path)});`);
  const contents = [...imports, "module.exports = require('./parsers/phrases/catalogue');"].join('\n');
  const outfile = resolve('dist/catalogue.cjs');
  await bundle({ stdin: { contents, resolveDir: '.' }, outfile });
  const { catalogue, screenOf } = require(outfile);
  rmSync(outfile);
  return Object.fromEntries([...catalogue.keys()].map((id) => [id, JSON.stringify(screenOf(id))]));
}

/** A pattern that the build never saw has an open screen. */
const builtCatalogue = (screens) => `
  const SCREENS = ${JSON.stringify(screens)};
  export const enrol = () => {};
  export const screenOf = (id) => (Object.hasOwn(SCREENS, id) ? JSON.parse(SCREENS[id]) : '');
`;

function withoutExamples(path, text) {
  const examples = [];
  function visit(node) {
    const fields = ts.isObjectLiteralExpression(node) ? node.properties.filter(ts.isPropertyAssignment) : [];
    const names = fields.map(({ name }) => name.text);
    if (['pattern', ...EXAMPLES].every((name) => names.includes(name)))
      examples.push(...fields.filter(({ name }) => EXAMPLES.includes(name.text)));
    else ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return examples.reduceRight(
    (rest, { initializer }) => `${rest.slice(0, initializer.pos)} []${rest.slice(initializer.end)}`,
    text,
  );
}

/** The esbuild plugin. `bundle` writes a bundle of the project's own code. */
export async function derivedScreens(bundle) {
  const contents = builtCatalogue(await deriveScreens(bundle));
  return {
    name: 'derived-screens',
    setup(bundler) {
      bundler.onLoad({ filter: /phrases[\\/]catalogue\.ts$/ }, () => ({ contents }));
      bundler.onLoad({ filter: /[\\/](?:parsers|gates)[\\/].*\.ts$/ }, ({ path }) => {
        const text = readFileSync(path, 'utf8');
        return text.includes('leaves:') ? { contents: withoutExamples(path, text), loader: 'ts' } : undefined;
      });
    },
  };
}
