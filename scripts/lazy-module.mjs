// Turns one module into the body of a function that returns its exports, and that loads each import at its first use.
import { transform } from 'esbuild';

// These read esbuild's output, which has one spelling for each statement.
const IMPORT = /^import ([\w$,\s{}*]+) from "([^"]+)";$/gm;
const EXPORTS = /^export \{([\w$,\s]*)\};$/m;
const LATE_LOAD = /\b(import|require)\("([\w@.:/-]+)"\)/g;

/** `a as b, c` gives [a, b] and [c, c]. */
function pairsIn(list = '') {
  const pairs = list.split(',').map((item) => item.trim().split(' as '));
  return pairs.filter(([from]) => from).map(([from, to = from]) => [from, to]);
}

/** What each name of an import stands for. Only libraries and JSON have a default export, which is all of them. */
function bindingsOf(clause, module) {
  const whole = /^(?:\* as )?([\w$]+)/.exec(clause)?.[1];
  const named = pairsIn(/\{([^}]*)\}/.exec(clause)?.[1]).map(([name, local]) => [local, `${module}.${name}`]);
  return whole ? [[whole, module], ...named] : named;
}

/** `loaderOf` gives the expression that loads what a specifier names. */
export async function lazyModule(path, text, loaderOf) {
  if (path.endsWith('.json')) return `return ${text};`;
  const { code } = await transform(text, { loader: 'ts', format: 'esm', sourcefile: path });
  const imports = [...code.matchAll(IMPORT)].map(([, clause, specifier], index) => ({
    clause,
    specifier,
    name: `__import${index}`,
  }));
  const define = Object.fromEntries(imports.flatMap(({ clause, name }) => bindingsOf(clause, name)));

  // What is only passed on must not be loaded with this module.
  const exported = pairsIn(EXPORTS.exec(code)?.[1]).map(([local, name]) =>
    Object.hasOwn(define, local) ? `get ${name}() { return ${local}; }` : `${name}: ${local}`,
  );
  const body = `${code.replace(IMPORT, '').replace(EXPORTS, '')}\nreturn { ${exported} };`;
  const { code: bound } = await transform(body, { define, sourcefile: path });

  function lateLoad(_, call, specifier) {
    const load = loaderOf(specifier);
    if (call === 'require') return load;
    return `Promise.resolve().then(() => ${specifier.startsWith('.') ? load : `({ ...${load}, default: ${load} })`})`;
  }
  const lazy = bound
    .replace(LATE_LOAD, lateLoad)
    .replace(/\b__import(\d+)\b/g, (name, index) => `(${name} ??= ${loaderOf(imports[index].specifier)})`);
  return imports.map(({ name }) => `var ${name};`).join('') + lazy;
}
