import { isTestName } from './throwaway';

const SQL_DATA = /'[^']*'?|\$(\w{0,20})\$[^]*?(?:\$\1\$|$)|--.*|\/\*[^]*?(?:\*\/|$)/g;
const DROPS = [
  /^drop (?:table|database|schema|keyspace|owned|user|role|tablespace)\b/i,
  /^truncate \S/i,
  /^alter table .{1,200}\bdrop (?!constraint|index|key|default|not null|foreign|primary|check|identity|expression)/i,
  /^match \(\w*\) (?:detach )?delete /i,
];
const CHANGES_ROWS = /^(?:delete from |update .{1,200} set )/i;
const PICKS_ROWS = /\bwhere\b(?! ?(?:1 ?= ?1|true|1)$)|\blimit \d/i;
const CREATES = /^create (?:(?:temp|temporary|unlogged) )?(?:table|database|schema) (?!if not exists)([^\s(]+)/i;
const OBJECTS =
  /^(?:(?:drop|alter) \w+(?: if exists)?|truncate(?: table)?|delete from|update) ([^\s,]+(?:, ?[^\s,]+)*)/i;

const destroys = (statement: string): boolean =>
  DROPS.some((drop) => drop.test(statement)) || (CHANGES_ROWS.test(statement) && !PICKS_ROWS.test(statement));

/** The first statement that destroys data which the text itself has not made. */
export function destructiveSql(text: string): string | undefined {
  const bare = text
    .replace(SQL_DATA, (data) => (/^['$]/.test(data) ? "'…'" : ' '))
    .replace(/^[ \t]{0,20}(?:[\\.].*|go[ \t\r]*$)/gim, ';');
  const statements = bare.split(';').map((statement) => statement.replace(/\s+/g, ' ').trim());
  const isRolledBack =
    /^(?:begin|start transaction)/i.test(statements.find(Boolean) ?? '') &&
    /^rollback$/i.test(statements.findLast(Boolean) ?? '') &&
    !/\bcommit\b/i.test(bare);
  const created = new Set<string>();
  for (const statement of isRolledBack ? [] : statements) {
    const made = CREATES.exec(statement)?.[1];
    if (made) created.add(made.toLowerCase());
    if (!destroys(statement)) continue;
    const names = OBJECTS.exec(statement)?.[1]!.toLowerCase().split(/, ?/);
    const isPassing = (name: string): boolean =>
      created.has(name) || (/^drop database/i.test(statement) && isTestName(name.replace(/["`]/g, '')));
    if (!names?.every(isPassing)) return statement;
  }
  return undefined;
}
