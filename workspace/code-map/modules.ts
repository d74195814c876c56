import { builtinModules } from 'node:module';
import { posix } from 'node:path';
import { baseName } from '../../core/paths';
import { languageOfPath } from '../../parsers/languages';
import { importedModule, isRelative, moduleOf, withoutSourceFolder } from './keys';
import type { CodeIndex } from './store';

const endsWithPath = (path: string, tail: string): boolean => path === tail || path.endsWith(`/${tail}`);

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a.split('/'), b.split('/')];
  return first.findIndex((part, depth) => part !== second[depth] || depth === first.length - 1);
}

/** Keeps the items that score highest. */
function best(paths: string[], score: (path: string) => number): string[] {
  const top = paths.reduce((most, path) => Math.max(most, score(path)), -Infinity);
  return paths.filter((path) => score(path) === top);
}

/**
 * The project's files behind an import. No build config is read: an import that is not relative is matched by
 * the end of its path. None are found for an outside package.
 */
export function filesOfImport(index: CodeIndex, importer: string, from: string): string[] {
  const language = languageOfPath(importer);
  const wanted = importedModule(importer, from);
  const named = (name: string): string[] =>
    index.files('module', name).filter((path) => languageOfPath(path) === language);
  const candidates = named(baseName(wanted));
  if (isRelative(from)) return candidates.filter((path) => moduleOf(path) === wanted);
  if (language === 'go') {
    const inFolder = candidates.filter(
      (path) =>
        wanted.endsWith(`/${moduleOf(path)}`) ||
        (wanted.includes('/') && endsWithPath(moduleOf(path), wanted.slice(wanted.indexOf('/') + 1))),
    );
    if (inFolder.length > 0) return best(inFolder, (path) => moduleOf(path).length);
    return from.includes('.')
      ? named('.').filter((path) => index.entry(path)?.symbols?.package === baseName(wanted))
      : [];
  }
  if (language === 'script' && (from.startsWith('node:') || builtinModules.includes(from))) return [];
  // `@/cart`, `~/cart` and `@shop/cart` start with an alias or a scope.
  const tail = wanted.replace(/^[@~#$][^/]*\/|^[@~#$]/, '');
  const fitting = named(baseName(tail)).filter((path) => {
    const module = moduleOf(path);
    if (language === 'script') return endsWithPath(module, tail) || endsWithPath(withoutSourceFolder(module), tail);
    // Inside a package, `import json` is still the standard library's.
    return endsWithPath(module, tail) && !index.entry(posix.join(module.slice(0, -tail.length), '__init__.py'));
  });
  return best(fitting, (path) => sharedFolders(path, importer));
}
