import type { Finding } from '../../core/gate';
import type { ResearchSubject } from '../../core/subjects';
import { quote } from '../../core/text';
import { oneOf } from '../../parsers/phrases';
import type { RuleName } from '.';

type Result<Tool> = Extract<ResearchSubject, { tool: Tool }>;

const ERROR_WORDS = oneOf([
  '(?:web ?search |api )?error:',
  '(?:request|search|fetch) failed',
  '(?:failed|unable) to (?:fetch|search)',
  String.raw`(?:error |http )?[45]\d\d\W{1,3}(?:page )?(?:not found|forbidden|unauthorized|too many|internal|bad gateway|service unavailable)`,
  'page not found',
  'access denied',
  String.raw`just a moment\.`,
  '(?:please )?enable javascript',
  'you need to enable javascript',
  '(?:please )?verify (?:that )?you are (?:a )?human',
  'rate limit exceeded',
  'too many requests',
]);
/** A longer text that holds one of these phrases is a page about errors, not an error page. */
const LONGEST_ERROR = 300;
const ERROR = new RegExp(String.raw`^\W{0,4}${ERROR_WORDS}`, 'i');
const NOTHING = /^\W{0,4}(?:$|no (?:search )?(?:results|content|links)(?: (?:were |was )?found.{0,200})?\W{0,4}$)/i;
const ABOUT_THE_PRESENT =
  /\b(?:latest|newest|current(?:ly)?|today|now(?:adays)?|recent|up.to.date|this (?:year|month|week))\b/i;
/** Not part of a version, a port, or a name such as ES2015 and CVE-2021-44228. */
const YEAR = /(?<![\w.:#]|(?:CVE|Server|Studio|Office|RFC|ISO|issues|pull)[ /-])20[0-4]\d(?!\w|\.\d)/g;
/** Last year's pages are often still the newest there are. */
const YEARS_UNTIL_DATED = 2;
/** On these, each account is a source of its own. */
const SHARED_SITES = /^(?:github\.com|gitlab\.com|medium\.com|dev\.to)$/;

function siteOf(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { hostname, pathname } = new URL(url);
  const host = hostname.replace(/^www\./, '');
  return SHARED_SITES.test(host) ? `${host}/${pathname.split('/')[1]}` : host;
}

const yearsIn = (text: string): number[] => (text.slice(0, 1000).match(YEAR) ?? []).map(Number);
const isError = (text: string): boolean => text.length <= LONGEST_ERROR && ERROR.test(text);

function flawInSearch({ query, hits, text }: Result<'search'>, year: number): Finding<RuleName> | undefined {
  const search = `The search for ${quote(query, 80)}`;
  if (hits.length === 0) {
    if (isError(text)) return { rule: 'failed-result', message: `${search} failed: ${quote(text)}.` };
    return text.length > LONGEST_ERROR ? undefined : { rule: 'empty-result', message: `${search} found nothing.` };
  }
  const dates = hits.map(({ title, url }) => Math.max(...yearsIn(`${title} ${url}`))).filter(Number.isFinite);
  const newest = dates.reduce((a, b) => Math.max(a, b), 0);
  const isAboutNow = ABOUT_THE_PRESENT.test(query) || yearsIn(query).includes(year);
  if (isAboutNow && dates.length * 2 > hits.length && newest <= year - YEARS_UNTIL_DATED) {
    return {
      rule: 'dated-results',
      message: `${search} is about the present, but its newest dated result is from ${newest}. It is ${year}.`,
    };
  }
  const [site, another] = new Set(hits.map(({ url }) => siteOf(url)));
  if (!site || another || /\bsite:/.test(query) || query.includes(site)) return undefined;
  return { rule: 'single-source', message: `${search} has results from ${site} only.` };
}

function flawInPage({ url, status = 200, text }: Result<'fetch'>): Finding<RuleName> | undefined {
  const page = url ? quote(url) : 'The page';
  if (status >= 400) return { rule: 'failed-result', message: `${page} answered with status ${status}.` };
  if (isError(text))
    return { rule: 'failed-result', message: `${page} gave an error instead of content: ${quote(text)}.` };
  return NOTHING.test(text.trim()) && status < 300
    ? { rule: 'empty-result', message: `${page} had no content.` }
    : undefined;
}

/** The one thing most worth saying about a result, if any. */
export const flawIn = (result: ResearchSubject, year: number): Finding<RuleName> | undefined =>
  result.tool === 'search' ? flawInSearch(result, year) : flawInPage(result);
