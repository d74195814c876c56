import type { Step } from '../../core/evidence';
import type { Span } from '../../core/gate';

export const ADDRESS = /https?:\/\/[^\s"'<>\\`\]|]{1,2000}/g;
const NOT_A_SOURCE = /^(?:localhost|[\d.]+|(?:[\w-]+\.)*(?:example\.\w+|local|test|invalid))(?:[:/]|$)|[{$]/;
const OWNS_UP =
  /\b(?:unverified|not verified|from memory|(?:could|did|have|was)(?: not|n['’]t)|unable to|failed|404|403)\b/i;
const DOMAIN = /\b(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|io|dev|gov|edu)\b/i;
const ATTRIBUTION =
  /\b(?:according to|sources?|docs|documentation|changelog|release notes|blog|readme|spec(?:ification)?)\b/i;

/** The same for addresses that differ in scheme, `www.`, query, fragment or what prose puts after them. */
function pageOf(address: string): string {
  const page = address
    .toLowerCase()
    .replace(/^https?:\/\/(?:www\.)?|[?#].*/g, '')
    .replace(/%28|%29|[()]/g, '');
  let end = page.length;
  while (end > 0 && '/.,;:!*_'.includes(page[end - 1]!)) end--;
  return page.slice(0, end).replace(/(?:\/index)?\.html?$/, '');
}

/** Every page that the subagent opened, was shown or was given, and each page above those. */
export function pagesSeenIn(steps: readonly Step[]): Set<string> {
  const addresses = steps.flatMap((step) => {
    if (step.kind === 'browsed') return step.urls;
    const text = step.kind === 'prompt' ? step.text : step.kind === 'ran' ? `${step.command} ${step.output}` : '';
    return text.match(ADDRESS) ?? [];
  });
  const withParents = (page: string): string[] => [
    page,
    ...page.split('/', 12).map((_, depth, parts) => parts.slice(0, depth + 1).join('/')),
  ];
  return new Set(addresses.map(pageOf).flatMap(withParents));
}

/** The addresses that prose offers as sources. One that the report itself calls unread is none. */
export function citationsIn(prose: string): (Span & { page: string })[] {
  return [...prose.matchAll(/.+/g)].flatMap(({ 0: line, index: lineStart }) =>
    OWNS_UP.test(line.replace(ADDRESS, ''))
      ? []
      : [...line.matchAll(ADDRESS)]
          .map(({ 0: address, index }) => ({
            page: pageOf(address),
            start: lineStart + index,
            end: lineStart + index + address.length,
          }))
          .filter(({ page }) => !NOT_A_SOURCE.test(page)),
  );
}

/** An address will do, and so will a site's name, or "according to the Vite docs" when vite.dev was seen. */
export function namesASource(report: string, seen: ReadonlySet<string>): boolean {
  if (/https?:\/\//.test(report) || DOMAIN.test(report)) return true;
  const words = new Set(
    report
      .toLowerCase()
      .replace(/\.js\b/g, 'js')
      .match(/[a-z\d]+/g),
  );
  const isNamed = (site: string): boolean =>
    site
      .split('.')
      .slice(0, -1)
      .some((label) => label !== 'docs' && words.has(label));
  return ATTRIBUTION.test(report) && [...seen].some((page) => !page.includes('/') && isNamed(page));
}
