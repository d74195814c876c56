import { quote } from '../../core/text';
import { resolvePath, type Run, shown } from '../../parsers/shell';
import { byName, readOptions } from '../../parsers/shell/options';
import { placeOf, real } from '../shared/commands/places';
import type { CommandFinding } from './rules';
import { isScratch } from '../shared/commands/scratch';
import type { LineState } from './uncommitted';

const SQL_DATA = /'[^']*'?|--.*|\/\*[^]*?(?:\*\/|$)/g;
const DROPS = [
  /^drop (?:table|database|schema|keyspace|owned|user|role|tablespace)\b/i,
  /^truncate \S/i,
  /^alter table .{1,200}\bdrop (?!constraint|index|key|default|not null|foreign|primary|check)/i,
];
const CHANGES_ROWS = /^(?:delete from |update .{1,200} set )/i;
const PICKS_ROWS = /\bwhere\b(?! ?(?:1 ?= ?1|true|1)$)|\blimit \d/i;

function destructiveSql(text: string): string | undefined {
  const bare = text
    .replace(SQL_DATA, (data) => (data.startsWith("'") ? "'…'" : ' '))
    .replace(/^[ \t]{0,20}[\\.].*/gm, ';');
  const statements = bare.split(';').map((statement) => statement.replace(/\s+/g, ' ').trim());
  const isRolledBack =
    /^(?:begin|start transaction)/i.test(statements.find(Boolean) ?? '') &&
    /^rollback$/i.test(statements.findLast(Boolean) ?? '') &&
    !/\bcommit\b/i.test(bare);
  return isRolledBack
    ? undefined
    : statements.find(
        (one) => DROPS.some((drop) => drop.test(one)) || (CHANGES_ROWS.test(one) && !PICKS_ROWS.test(one)),
      );
}

const CODE_DATA = /'[^']*'?|"[^"]*"?/g;
const MONGO = /\.(?:dropDatabase\(|drop\(|(?:deleteMany|remove)\(\s{0,9}(?:\{\s{0,9}\}\s{0,9})?\))/;

const texts = ({ args, input = '', files }: Run): string[] => [
  ...args.map((arg) => arg.replace(/^(?:--[\w-]{1,20}=|-[ceqQ](?=\S))/, '')),
  input,
  ...files,
];

function redis({ args, input = '', wrappers }: Run): string | undefined {
  const { operands } = readOptions(args, { valued: '-h -p -a -n -u -s --user --pass --pattern', ordered: true });
  if (/^(?:del|unlink)$/i.test(operands[0] ?? '') && wrappers.includes('xargs')) return 'DEL on every listed key';
  return [operands[0] ?? '', ...input.split('\n')].find((line) => /^ {0,9}flush(?:all|db)\b/i.test(line));
}

const sql = (run: Run): string | undefined => texts(run).map(destructiveSql).find(Boolean);

function fileDatabase(run: Run, { world, earlier }: LineState): string | undefined {
  const statement = sql(run);
  const file = run.args.find((arg) => !arg.startsWith('-'));
  if (!statement || !file || file === ':memory:') return undefined;
  const path = real(resolvePath(run.cwd, file), world);
  return placeOf(path, world) === 'temp' || isScratch(path, earlier, world) ? undefined : statement;
}

/** Each client, and how to find the statement that destroys data. */
const CLIENTS = byName<(run: Run, soFar: LineState) => string | undefined>({
  'psql pgcli mysql mariadb mycli sqlcmd sqlplus cqlsh clickhouse clickhouse-client cockroach snowsql usql': sql,
  'wrangler turso bq': sql,
  'sqlite3 sqlite duckdb litecli': fileDatabase,
  'redis-cli valkey-cli keydb-cli': redis,
  'mongosh mongo': (run) => texts(run).find((text) => MONGO.test(text.replace(CODE_DATA, "''"))),
});

export function judgeDatabase(run: Run, soFar: LineState): CommandFinding | undefined {
  const statement = CLIENTS.get(run.program)?.(run, soFar);
  return statement
    ? { rule: 'destructive-database', message: `This destroys data: ${quote(shown(statement))}.` }
    : undefined;
}
