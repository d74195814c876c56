import type { JsonObject } from '../../core/json';
import { baseName } from '../../core/paths';
import { printable } from '../../core/text';

const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/, '$2');

/** Plain values and lists only. A YAML library would cost more than all the rest of the search. */
function readFrontMatter(lines: string[]): Map<string, string | string[]> {
  const fields = new Map<string, string | string[]>();
  let open: string[] | undefined;
  for (const line of lines) {
    const [, key, rest = ''] = /^([\w-]+) ?:(.*)/.exec(line) ?? [];
    const value = rest.trim();
    if (key) {
      open = /^[>|]?-?$/.test(value) ? [] : undefined;
      const inline = value.startsWith('[') && value.endsWith(']') && value.slice(1, -1).split(',').map(unquoted);
      fields.set(key.toLowerCase().replaceAll('-', '_'), open ?? (inline || unquoted(value)));
    } else if (line.trim() !== '') open?.push(unquoted(line.trim().replace(/^- /, '')));
  }
  return fields;
}

/** A table of contents holds the words of every record, the withdrawn ones too. */
function isTableOfContents(path: string, lines: string[]): boolean {
  if (!/^(?:index|memory|readme)\.md$/i.test(baseName(path))) return false;
  const entries = lines.filter((line) => /^\s*[^\s#<]/.test(line));
  return entries.filter((line) => /\.(?:json|md)\b/.test(line)).length * 2 > entries.length;
}

/** A Markdown note, with the fields of a JSON record. */
export function readNote(path: string, text: string): JsonObject | undefined {
  const all = printable(text.replace(/\r\n?/g, '\n')).trim().split('\n');
  const end = all[0]!.trim() === '---' ? all.findIndex((line, index) => index > 0 && line.trim() === '---') : -1;
  const front = readFrontMatter(all.slice(1, Math.max(1, end)));
  const lines = all.slice(end + 1);
  if (text.trim() === '' || isTableOfContents(path, lines)) return undefined;
  const field = (key: string): string => [front.get(key) ?? []].flat().join(' ');
  const heading = lines.find((line, index) => /^#{1,6}\s+\S/.test(line) || /^={3,}\s*$/.test(lines[index + 1] ?? ''));
  const fromName = baseName(path)
    .replace(/\.\w+$/, '')
    .replace(/[-_]/g, ' ');
  return {
    title: field('title') || heading?.replace(/^#+/, '').trim() || field('name') || fromName,
    tags: front.get('tags'),
    record_status: field('record_status') || field('status'),
    content: [field('description'), lines.filter((line) => line !== heading).join('\n')],
  };
}
