// Which JSON files are read by a tool that takes comments and trailing commas.
import { join, resolve } from 'node:path';
import type { SourceFile } from '../../core/subjects';
import type { World } from '../../core/world';
import { oneOf } from '../../parsers/phrases';

const FOLDER = oneOf([
  // Without the dot, it holds settings to be copied there.
  String.raw`\.?(?:vs-?code|devcontainer|zed)`,
  String.raw`\.cursor`,
  'tsconfigs?',
  'typescript-config',
  'Code/User',
  'donegate',
  'common/config',
]);
const NAME = oneOf([
  'devcontainer(?:-feature)?',
  'donegate',
  'deno',
  'turbo',
  'nx',
  'project',
  'angular',
  'tslint',
  'typedoc',
  'tsdoc',
  'rush',
  'lerna',
  'biome',
  'dprint',
  'knip',
  'wrangler',
  'renovate',
  'cspell',
  'markdownlint',
  'pyrightconfig',
  'launchSettings',
  'global',
  'omnisharp',
  'bicepconfig',
  'language-configuration',
  String.raw`[\w-]+-color-theme`,
  'keybindings',
  'coc-settings',
  'opencode',
  'firebase',
  'ocelot',
  String.raw`local\.settings`,
  String.raw`babel\.config`,
]);
const PATH = new RegExp(
  oneOf([
    String.raw`\.(?:jsonc|code-workspace|code-snippets)$`,
    `(?:^|/)${FOLDER}/`,
    '(?:^|[/.-])(?:[tj]sconfig|appsettings|api-extractor|vs-?code)[^/]*$',
    String.raw`(?:^|/)\.[\w-]+rc[\w.-]*\.json$`,
    String.raw`(?:^|/)\.?${NAME}\.json$`,
  ]),
  'i',
);

const AZURE_TEMPLATE = /"\$schema"\s*:\s*"https?:\/\/schema\.management\.azure\.com\//;
/** What gives a format away, wherever its file is. */
const TELLING_TEXT = [
  AZURE_TEMPLATE,
  /"compilerOptions"/,
  /"(?:editor\.(?:formatOnSave|defaultFormatter|tabSize|rulers)|rust-analyzer\.[\w.]+)"\s*:/, // An editor's settings
  /"tokenColors"\s*:/, // An editor's theme
  /"manifest_version"\s*:/, // A browser extension
  /"format_version"\s*:/, // A Minecraft add-on
];

const SHOPIFY_PATH = /(?:^|\/)(?:templates(?:\/\w+)?|sections|locales|config)\/[^/]+\.json$/;
const SHOPIFY_TEXT = /\bShopify\b|"sections"\s*:\s*\{/;

function isShopifyFile({ path, text }: SourceFile, world: World): boolean {
  const inTheme = SHOPIFY_PATH.exec(path);
  if (!inTheme) return false;
  const theme = resolve(world.root, path.slice(0, inTheme.index));
  return SHOPIFY_TEXT.test(text) || world.kindOf(join(theme, 'layout/theme.liquid')) !== undefined;
}

/** npm takes no comments, even in an editor extension's folder. */
const MANIFEST = /(?:^|\/)package\.json$/;

export const allowsComments = (file: SourceFile, world: World): boolean =>
  !MANIFEST.test(file.path) &&
  (PATH.test(file.path) || TELLING_TEXT.some((sign) => sign.test(file.text)) || isShopifyFile(file, world));

/** In an Azure template, an expression may run over several lines. No offset moves. */
export const withStringsOnOneLine = (text: string): string =>
  AZURE_TEMPLATE.test(text) ? text.replace(/"\[[^"]{0,5000}\]"/g, (string) => string.replace(/\s/g, ' ')) : text;
