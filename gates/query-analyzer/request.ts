import { oneOf, type Pattern, screened } from '../../parsers/phrases';

/** In "the security page" or "the docs folder", the word only names something. */
const THING = oneOf([
  'page',
  'tab',
  'team',
  'folder',
  'directory',
  'file',
  'button',
  'label',
  'link',
  'icon',
  'badge',
  'menu',
  'section',
  'heading',
  'title',
  'variable',
  'field',
  'column',
  'flag',
  'branch',
  'channel',
  'meeting',
  'ticket',
  'guard',
  'group',
  'diagram',
  'dashboard',
  'chart',
  'table',
  'script',
  'site',
  'url',
  'number',
  'settings',
  'question',
  'reviews? (?:page|form)',
]);

/** In a way to ask, ` ~ ` stands for a gap of up to 6 words, and ` ~~ ` for 14. */
export function requestFor(name: string, ways: string[]): Pattern {
  const anyWay = oneOf(ways).replaceAll(' ~ ', '(?: \\S{1,40}){0,6} ').replaceAll(' ~~ ', '(?: \\S{1,40}){0,14} ');
  return screened({ id: `asks-for-${name}`, pattern: String.raw`(?<![\w-])${anyWay}(?![\w-])(?! ${THING}s?\b)` });
}
