// A call of an MCP tool: the SQL in its arguments, and what its name says.
import { isObject } from '../../core/json';
import type { McpSubject } from '../../core/subjects';
import { quote } from '../../core/text';
import { destroyingMutation } from './requests';
import { namesDestruction } from './resources';
import type { CommandFinding } from './rules';
import { destructiveSql } from './sql';

const SQL_KEY = /sql|query|queries|statement|stmt|ddl|^(?:command|migration|script|q)$/i;
/** Its `query` is words to look for, or it only explains one. */
const ONLY_READS = /search|find|lookup|docs|documentation|explain|validate|lint|format|(?<![a-z])ask/i;
const DEEPEST = 6;

/** The texts under a key that names a query. */
function queriesIn(value: unknown, key: string, depth = 0): string[] {
  if (typeof value === 'string') return SQL_KEY.test(key) ? [value] : [];
  if (depth >= DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => queriesIn(item, key, depth + 1));
  return isObject(value) ? Object.entries(value).flatMap(([name, item]) => queriesIn(item, name, depth + 1)) : [];
}

export function judgeMcp({ server, tool, input }: McpSubject): CommandFinding[] {
  if (input.dry_run === true || input.dryRun === true) return [];
  const destroys = (what: string): CommandFinding[] => [
    { rule: 'destructive-infrastructure', message: `This destroys a resource on ${server}: ${quote(what)}.` },
  ];
  if (namesDestruction(tool)) return destroys(tool);
  const queries = ONLY_READS.test(tool) ? [] : queriesIn(input, '');
  const statement = destructiveSql(queries.join('\n;\n'));
  if (statement) return [{ rule: 'destructive-database', message: `This destroys data: ${quote(statement)}.` }];
  const mutation = queries.map(destroyingMutation).find(Boolean);
  return mutation ? destroys(mutation) : [];
}
