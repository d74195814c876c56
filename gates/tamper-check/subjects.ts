import { dirname, join } from 'node:path';
import { baseName, isTestPath } from '../../core/paths';
import type { FileChange } from '../../core/subjects';
import type { World } from '../../core/world';
import { languageOfPath } from '../../parsers/languages';
import { oneOf } from '../../parsers/phrases';
import { linesOnlyIn, wordsIn } from './lines';
import type { Block } from './outline';

const DECLARED = new RegExp(
  oneOf([
    String.raw`\b(?:function\*?|def|class|func(?: \([^)\n]{0,80}\))?|fn|struct|enum|interface|type|export (?:const|let|var)) ([\w$]+)`,
    String.raw`^(?:(?:public|protected|static|async) ){1,3}(?:[\w<>[\], ]{1,80} )?([\w$]+)\(`,
    String.raw`^([\w$]+)\([^()\n]{0,200}\)[^(){\n]{0,80}\{`,
  ]),
  'g',
);
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|#(?!\[)).*/gm;
const RELATIVE_IMPORT = /(?:\bfrom |\brequire\()["'](\.{1,2}\/[^"'\n]{1,200})["']/g;

export const isSourcePath = (path: string): boolean =>
  !['markdown', undefined].includes(languageOfPath(path)) && !isTestPath(path);

/** `cart` for `src/cart.ts`, `test_cart.py` and `CartTest.java`. */
const stemOf = (path: string): string =>
  baseName(path)
    .replace(/\..*|^test_|_test(?=\.)|Tests?(?=\.)/g, '')
    .toLowerCase();

/** Rust keeps its tests at the end of the file that they test. */
const productionCode = (text = ''): string => text.split('#[cfg(test)]', 1)[0]!.replace(COMMENT_LINE, '');

/** The names that this change took out of the code under test. */
export function goneNames(files: readonly FileChange[]): Set<string> {
  const sources = files.filter(({ path }) => isSourcePath(path));
  const remaining = wordsIn(sources.map(({ after }) => productionCode(after)).join('\n'));
  const names = sources.flatMap(({ before, after }) =>
    linesOnlyIn(productionCode(before), productionCode(after)).flatMap((line) => [
      ...[...line.matchAll(DECLARED)].map((match) => match[1] ?? match[2] ?? match[3]!),
      // Options, fields and routes are not declared in a way that a line shows. Short words are too common to tell.
      ...(after === undefined ? [] : [...wordsIn(line)].filter((word) => /^\D.{5}/.test(word))),
    ]),
  );
  return new Set(names.filter((name) => !remaining.has(name)));
}

/** Whether the module that a test file is named after, or one that it imports, is no longer there. */
export function hasLostItsModule({ path, code }: Block, files: readonly FileChange[], world: World): boolean {
  const isNamesake = (file: FileChange): boolean => isSourcePath(file.path) && stemOf(file.path) === stemOf(path);
  const namesakes = files.filter(isNamesake);
  if (namesakes.length > 0) return namesakes.every(({ after }) => after === undefined);
  const imports = [...code.matchAll(RELATIVE_IMPORT)].map((match) => join(world.root, dirname(path), match[1]!));
  const isMissing = (module: string): boolean =>
    world.kindOf(dirname(module)) === 'folder' &&
    world.kindOf(module) === undefined &&
    !world.list(dirname(module)).some((entry) => stemOf(entry) === stemOf(module) && !isTestPath(entry));
  return imports.slice(0, 20).some(isMissing);
}
