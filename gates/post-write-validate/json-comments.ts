// Which JSON files are read by a tool that takes comments and trailing commas.
import type { SourceFile } from '../../core/subjects';
import { oneOf } from '../../parsers/phrases';

const FOLDER = oneOf([
  String.raw`\.vscode`,
  String.raw`\.devcontainer`,
  String.raw`\.zed`,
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
  String.raw`babel\.config`,
]);
const PATH = new RegExp(
  oneOf([
    String.raw`\.(?:jsonc|code-workspace|code-snippets)$`,
    `(?:^|/)${FOLDER}/`,
    '(?:^|[/.-])(?:[tj]sconfig|appsettings|api-extractor)[^/]*$',
    String.raw`(?:^|/)\.[\w-]+rc[\w.-]*\.json$`,
    String.raw`(?:^|/)\.?${NAME}\.json$`,
  ]),
  'i',
);

export const allowsComments = ({ path, text }: SourceFile): boolean =>
  PATH.test(path) || text.includes('"compilerOptions"');
