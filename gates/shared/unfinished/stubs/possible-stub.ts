import type { Span } from '../../../../core/gate';
import type { TreeLanguage } from '../../../../parsers/tree-sitter';
import { finderOf } from '../phrases';

/** The class, trait or module that holds a function. */
export interface Owner {
  name: string;
  /** Its declaration up to the body: modifiers, decorators and bases. */
  header: string;
  hasBases: boolean;
  doc: string;
  /** Its whole source. */
  text: string;
  /** None of its methods does anything, constructors aside. */
  isAllEmpty?: boolean;
}

/** A place where a function does nothing, or says that it is not implemented. It may be meant so. */
export interface PossibleStub {
  /** `empty`: `pass` or `...`. `throws`: a not-implemented error. `marker`: a construct that only ever means unfinished. */
  kind: 'empty' | 'throws' | 'marker';
  span: Span;
  /** The source of the statement, with its message. */
  statement: string;
  /** It is one branch of a function that otherwise works. */
  isBranch: boolean;
  name: string;
  decorators: string;
  /** Its docstring, and the comments above it. */
  doc: string;
  /** The comments inside it. */
  notes: string;
  /** Defined inside a function or under a condition: a callback or a fallback. */
  isLocal: boolean;
  inTestCode?: boolean;
  owner?: Owner;
}

const UNDONE = '(?:written|done|built|finished|ready|supported|available|wired(?: up)?|hooked up|ported|coded|added)';

/** How a statement that gives up begins. */
export const GIVING_UP: Record<TreeLanguage | 'script', RegExp> = {
  script: /\bthrow\b|\bPromise\.reject\(/g,
  python: /\braise\b|\bassert (?:False|0)\b/g,
  go: /\b(?:panic|log\.(?:Fatal|Panic)\w*)\(|\breturn\b(?=.{0,80}(?:errors\.New|fmt\.Errorf)\()/g,
  rust: /\b(?:(?:std|core|anyhow)::)?(?:todo|unimplemented|panic|bail)!/g,
  java: /\bthrow\b/g,
  csharp: /\bthrow\b/g,
  ruby: /\b(?:raise|fail)\b/g,
  shell: /\b(?:echo|printf|die|fail|error)\b/g,
};

const holdsCue = finderOf(
  'implement|yet|unfinished|coming|progress|construction|nyi|to be|still|todo|tbd|wip|stub|fixme',
);
const SAYS_UNIMPLEMENTED = new RegExp(
  [
    "(?:not|n['’]t)[ _-]?(?:yet[ _-]?)?(?:been )?implemented",
    `(?:not|n['’]t) (?:yet (?:been )?${UNDONE}|(?:been )?${UNDONE}(?: \\w{1,20})? yet)`,
    '\\b(?:unimplemented|unfinished|implement (?:me|this|later)|coming (?:soon|later)|work in progress|under construction|NYI)\\b',
    '\\b(?:(?:still|yet|needs|has|remains) to be|still needs|still to|will be|to be) (?:implement|writ|built|done\\b|added later)',
    '\\bneeds (?:an )?implement|\\bimplementation (?:is )?(?:still )?(?:pending|missing|needed|to come|goes here)|\\bno implementation yet',
    '["\'`] ?(?:todo|tbd|wip|stub|fixme)(?:["\'`:]| implement| -)',
  ].join('|'),
  'i',
);

/** Whether the statement that starts here says that something is not implemented. */
export function saysUnimplemented(source: string, start: number): boolean {
  const ahead = source.slice(start, start + 400);
  if (!holdsCue(ahead.toLowerCase())) return false;
  let statement = '';
  for (const row of ahead.split('\n')) {
    statement += `${row}\n`;
    if (statement.split('(').length <= statement.split(')').length && !/[,+\\]\s*$/.test(row)) break;
  }
  return holdsCue(statement.toLowerCase()) && SAYS_UNIMPLEMENTED.test(statement);
}

/** The comment lines straight above an offset. */
export function commentAbove(source: string, offset: number): string {
  const rows = source
    .slice(Math.max(0, offset - 1500), offset)
    .split('\n')
    .slice(0, -1);
  return rows.slice(rows.findLastIndex((row) => !/^\s*(?:\/\/|\/\*|\*|#|@|\[)/.test(row)) + 1).join('\n');
}
