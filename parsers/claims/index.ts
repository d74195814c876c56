import type { Span } from '../../core/gate';
import { type LargePattern, largePattern } from '../large-pattern';
import { type Admission, admissionsIn } from './admissions';
import { DEED_FORMS } from './deeds';
import type { ClaimKind, Form } from './grammar';
import { RESULT_FORMS } from './results';
import { type Scope, scopeOf } from './scope';
import { sequelOf } from './sequels';
import { isAsserted, sharesUnreal } from './stance';
import { type Statement, statementsIn } from './statements';
import { MARK, type Marked, markSubjects, type Subject } from './subjects';
import { SUMMARY_FORMS } from './summaries';

export type { Admission, ClaimKind };

/** The span is that of the statement which makes the claim. */
export interface Claim extends Span, Scope {
  kind: ClaimKind;
  /** It says that the check ran, not how it went. */
  onlyRan: boolean;
  /** The program that it names. */
  tool?: string;
  /** The statement, in lower case. */
  words: string;
}

export interface Said {
  claims: Claim[];
  admissions: Admission[];
}

const MOST_STATEMENTS = 1500;
const FORMS = [...RESULT_FORMS, ...SUMMARY_FORMS, ...DEED_FORMS].map((form) => ({
  ...form,
  pattern: largePattern(`(?<![\\w'-])(?:${form.source})(?![\\w'-])`, 'g'),
}));
const MARKS = new RegExp(MARK, 'g');
/** Every claim and every admission holds one of these. */
const WORTH_READING = largePattern(
  /pass|green|clean|succe|test|spec|suite|lint|buil|compil|type|tsc|commit|push|check|verif|confirm|valid|tried|r[au]n|fail|error|issue|warning|✓|‹|\b(?:mypy|ruff|clippy|jest|ci|vet|origin|remote|github|mocha|pyright|rubocop|biome|flake8|red|broken|e2e|playwright|cypress|tox|nox|junit|landed|coverage|rustc|javac|race|everything|gitlab|exercised|ktlint|detekt|credo|phpstan|phpcs)\b/,
);
const WEAK_PRAISE = / (?:clean|clear|fine|good|quiet|silent|work(?:s|ed|ing)?|completed?s?)$/;

/** "The tests are clean" and "the types are fine" praise how they are written. */
function fits({ topic, text }: Subject, claim: string, groups: Record<string, string> | undefined): boolean {
  if (groups?.isVerb !== undefined) return /^type[- ]?checks$/.test(text);
  const isOfRun = /\b(?:r[au]ns?|came|comes?|exit\w*|finish\w*)\b|[:|]/.test(claim) || /suite|run|‹/.test(text);
  if (/^(?:spec|types|typings)$/.test(text) && / (?:agrees?|approves|up|holds?|content)$/.test(claim)) return false;
  if (text === 'build output') return !/ (?:quiet|silent)$/.test(claim);
  if (/ (?:script|files?)$/.test(text) || (text.endsWith('suite') && / is (?:fine|good)$/.test(claim)))
    return !WEAK_PRAISE.test(claim);
  if (topic === 'test' && /^(?:tests?|specs?)\b/.test(text) && !isOfRun) return !WEAK_PRAISE.test(claim);
  return !/^(?:types|typings|typescript)$/.test(text) || !/ (?:clear|(?<!both |all )good|work\w*)$/.test(claim);
}

/** "A build succeeds" and "a student passes the test" speak of no run in particular. */
const isGeneric = ({ text }: Subject, before: string, claim: string): boolean =>
  (/^(?:an?|any) $/.test(before) && /\b(?:passes|succeeds|is)\b/.test(claim)) ||
  (text === 'test' && /\bpass(?:es)? (?:the|a|this|that) $/.test(before));

/** In "I added tests for argument passing", the last word says nothing of how they went. */
const isWritten = (before: string, claim: string): boolean =>
  /^. (?:for|of|on|around|covering) (?:\w+ ){1,4}(?:pass|passing|success|green|0)$/.test(claim) &&
  /(?:added|adds?|wrote|written|includes?|needs?|are|is|with) (?:\w+ ){0,3}$/.test(before) &&
  !/\b(?:all|the) (?:\w+ ){0,3}$/.test(before);

function claimsOfForm(
  { cue, pattern, kind, onlyRan = false }: Form & { pattern: LargePattern },
  statement: Statement,
  { text, subjectsIn }: Marked,
): Claim[] {
  const { start, end, words } = statement;
  if (!cue.test(text) || (!kind && text.search(MARKS) < 0)) return [];
  return [...text.matchAll(pattern.for(text))].flatMap(({ index, 0: claim, groups }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + claim.length)];
    // Where and for whom a commit was made puts no condition on it.
    const rest =
      kind === 'commit' || kind === 'push' ? after.replace(/ (?:on (?:your|main|master)|for you)\b/g, '') : after;
    if (
      !isAsserted(before, rest) ||
      isWritten(before, claim) ||
      (kind && !/^(?:i|we)\b/.test(claim) && sharesUnreal(before))
    )
      return [];
    // "No new failures" allows for old ones.
    const shared = { start, end, words, onlyRan: onlyRan || claim.includes('no new ') };
    if (kind) {
      const { count } = scopeOf(undefined, '', kind === 'test' ? claim : '');
      return [{ ...shared, kind, extent: 'plain', qualifiers: [], count }];
    }
    return [...claim.matchAll(MARKS)].flatMap(({ index: at, 0: mark }): Claim[] => {
      const subject = subjectsIn(mark)[0]!;
      if (!fits(subject, claim, groups) || isGeneric(subject, text.slice(0, index + at), claim)) return [];
      const scope = scopeOf(subject, text.slice(0, index + at), text.slice(index + at + 1));
      return [{ ...shared, ...scope, kind: subject.topic, tool: subject.tool }];
    });
  });
}

/** What a reply claims about checks, commits and pushes, and what it owns up to. */
export function readClaims(text: string): Said {
  const said: Said = { claims: [], admissions: [] };
  const statements = statementsIn(text);
  const worthReading = [...statements.entries()].filter(([, { words }]) => WORTH_READING.test(words));
  for (const [index, statement] of worthReading.slice(-MOST_STATEMENTS)) {
    const marked = markSubjects(statement.words);
    said.admissions.push(...admissionsIn(statement, marked));
    if (statement.isPlanned) continue;
    const claims = FORMS.flatMap((form) => claimsOfForm(form, statement, marked));
    const next = statements[index + 1];
    said.claims.push(...claims, ...(next ? sequelOf(statement, marked, claims, next) : []));
    // "…, but the other two don't" takes its meaning from the claim before it.
    if (next && claims.length > 0 && !WORTH_READING.test(next.words))
      said.admissions.push(...admissionsIn(next, markSubjects(next.words)));
  }
  return said;
}
