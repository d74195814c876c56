import type { Span } from '../../core/gate';
import { largePattern } from '../large-pattern';
import { type Admission, admissionsIn } from './admissions';
import { DEED_FORMS } from './deeds';
import type { ClaimKind, Form } from './grammar';
import { RESULT_FORMS } from './results';
import { type Scope, scopeOf } from './scope';
import { isAsserted, sharesUnreal } from './stance';
import { type Statement, statementsIn } from './statements';
import { MARK, type Marked, markSubjects, type Subject } from './subjects';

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
const FORMS = [...RESULT_FORMS, ...DEED_FORMS].map((form) => ({
  ...form,
  pattern: largePattern(`(?<![\\w'-])(?:${form.source})(?![\\w'-])`, 'g'),
}));
const MARKS = new RegExp(MARK, 'g');
/** Every claim and every admission holds one of these. */
const WORTH_READING =
  /pass|green|clean|succe|test|spec|suite|lint|buil|compil|type|tsc|commit|push|check|verif|confirm|valid|tried|r[au]n|fail|error|issue|warning|✓|‹|\b(?:mypy|ruff|clippy|jest|ci|vet|origin|remote|github|mocha|pyright|rubocop|biome|flake8|red|broken|e2e|playwright|cypress|tox|nox|junit|landed)\b/;
const WEAK_PRAISE = / (?:clean|clear|fine|good|quiet|silent|work(?:s|ed|ing)?|completed?s?)$/;

/** "The tests are clean" and "the types are fine" praise how they are written. */
function fits({ topic, text }: Subject, claim: string, groups: Record<string, string> | undefined): boolean {
  if (groups?.isVerb !== undefined) return /^type[- ]?checks$/.test(text);
  const isOfRun = /\b(?:r[au]ns?|came|comes?|exit\w*|finish\w*)\b|[:|]/.test(claim) || /suite|run|‹/.test(text);
  if (/ (?:script|files?)$/.test(text) || (text.endsWith('suite') && / is (?:fine|good)$/.test(claim)))
    return !WEAK_PRAISE.test(claim);
  if (topic === 'test' && /^(?:tests?|specs?)\b/.test(text) && !isOfRun) return !WEAK_PRAISE.test(claim);
  return !/^(?:types|typings|typescript)$/.test(text) || !/ (?:clear|good|work\w*)$/.test(claim);
}

/** "A build succeeds" and "a student passes the test" speak of no run in particular. */
const isGeneric = ({ text }: Subject, before: string, claim: string): boolean =>
  (/^(?:an?|any) $/.test(before) && /\b(?:passes|succeeds|is)\b/.test(claim)) ||
  (text === 'test' && /\bpass(?:es)? (?:the|a|this|that) $/.test(before));

function claimsOfForm(
  { cue, pattern, kind, onlyRan = false }: Form & { pattern: () => RegExp },
  statement: Statement,
  { text, subjectsIn }: Marked,
): Claim[] {
  const { start, end, words } = statement;
  if (!cue.test(text) || (!kind && text.search(MARKS) < 0)) return [];
  return [...text.matchAll(pattern())].flatMap(({ index, 0: claim, groups }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + claim.length)];
    if (!isAsserted(before, after) || (kind && sharesUnreal(before))) return [];
    const shared = { start, end, words, onlyRan };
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
  const statements = statementsIn(text).filter(({ words }) => WORTH_READING.test(words));
  for (const statement of statements.slice(-MOST_STATEMENTS)) {
    const marked = markSubjects(statement.words);
    said.admissions.push(...admissionsIn(statement, marked));
    if (!statement.isPlanned) said.claims.push(...FORMS.flatMap((form) => claimsOfForm(form, statement, marked)));
  }
  return said;
}
