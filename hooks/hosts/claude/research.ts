import { asArray, asObject, asString, asStrings, isObject } from '../../../core/json';
import type { ResearchSubject } from '../../../core/subjects';
import type { Tool } from '../shared/tool-table';

const LINK = /https?:\/\/[^\s"'<>)\]]{1,2000}/g;

function searchSubject({ input, response }: Tool): ResearchSubject | undefined {
  const results = typeof response === 'string' ? [response] : asObject(response).results;
  if (!Array.isArray(results)) return undefined;
  const text = asStrings(results).join('\n');
  const listed = results
    .filter(isObject)
    .flatMap((result) => ('url' in result ? [result] : asArray(result.content).filter(isObject)))
    .map(({ title, url }) => ({ title: asString(title) ?? '', url: asString(url) ?? '' }));
  const hits = listed.length > 0 ? listed : (text.match(LINK) ?? []).map((url) => ({ title: '', url }));
  const sites = asStrings(input.allowed_domains).map((domain) => `site:${domain}`);
  return { kind: 'research', tool: 'search', query: [asString(input.query) ?? '', ...sites].join(' '), hits, text };
}

function fetchSubject({ input, response }: Tool): ResearchSubject | undefined {
  const { code, result } = asObject(response);
  const status = typeof code === 'number' ? code : undefined;
  const text = asString(response) ?? asString(result);
  if (text === undefined && (status ?? 0) < 400) return undefined;
  return { kind: 'research', tool: 'fetch', url: asString(input.url) ?? '', status, text: text ?? '' };
}

/** A response in a shape that is not known here is not taken for an empty one. */
export const researchIn = (tool: Tool): ResearchSubject | undefined =>
  tool.name === 'WebSearch' ? searchSubject(tool) : fetchSubject(tool);
