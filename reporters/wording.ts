import { type Issue, issuesOf, type ListedIssue, rankOf, type Report } from '../core/result';
import { fingerprint } from '../core/text';

export const worstFirst = (report: Report): ListedIssue[] =>
  issuesOf(report).sort((a, b) => rankOf(b.severity) - rankOf(a.severity));

export const placeOf = ({ file, line }: Pick<Issue, 'file' | 'line'>): string =>
  file === undefined ? '' : line === undefined ? file : `${file}:${line}`;

export const messageWithAdvice = ({ message, suggestion }: Issue): string => `${message} ${suggestion}`.trim();

/** Stands in where a format demands a file and the issue has none. */
export const NO_FILE = '.';

/** One id for each issue that stays the same when its line moves. Equal findings are told apart by their order. */
export function fingerprintsOf(issues: readonly ListedIssue[]): string[] {
  const seen = new Map<string, number>();
  return issues.map(({ id, file, detail, message }) => {
    const identity = JSON.stringify([id, file, detail?.key ?? message]);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return fingerprint(`${identity}${seen.get(identity)}`);
  });
}
