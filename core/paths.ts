import * as native from 'node:path';

/** `node:path` for one platform. Tests pass `path.win32`. */
type Flavour = Pick<typeof native, 'sep' | 'isAbsolute' | 'relative' | 'resolve'>;

export const withSlashes = (file: string, flavour: Flavour = native): string =>
  flavour.sep === '/' ? file : file.replaceAll('\\', '/');

/** True for the folder itself too. */
export function isInside(folder: string, file: string, flavour: Flavour = native): boolean {
  const relative = flavour.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${flavour.sep}`) && !flavour.isAbsolute(relative);
}

/** A path as results show it: with `/`, and relative to the root when it is inside. */
export function projectPath(root: string, file: string, flavour: Flavour = native): string {
  const absolute = flavour.resolve(root, file);
  return withSlashes(isInside(root, absolute, flavour) ? flavour.relative(root, absolute) || '.' : absolute, flavour);
}

export const isOutsideProject = (shownPath: string): boolean => /^(?:\/|[A-Za-z]:\/)/.test(shownPath);

export const baseName = (shownPath: string): string => shownPath.slice(shownPath.lastIndexOf('/') + 1);

/** In lower case, without the dot. */
export const extensionOf = (shownPath: string): string =>
  /.\.([^.]+)$/.exec(baseName(shownPath))?.[1]!.toLowerCase() ?? '';

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|specs?|testing|e2e|[\w.]+\.Tests?)\//i;
const TEST_FILE = /^test_|^tests?\.|^conftest\.py$|[._-](?:tests?|spec|cy)\.\w+$|[a-z\d](?:Tests?|IT|Spec)\.\w+$/;

export const isTestPath = (shownPath: string): boolean =>
  TEST_FOLDER.test(shownPath) || TEST_FILE.test(baseName(shownPath));
