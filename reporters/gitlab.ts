import { issuesOf, type ListedIssue, type Report, type Severity } from '../core/result';
import { printable } from '../core/text';
import { asJson } from './json';
import { fingerprintsOf, messageWithAdvice, NO_FILE } from './wording';

const SEVERITY: Record<Severity, string> = { block: 'critical', ask: 'major', auto_fix: 'minor', suggest: 'info' };

/** A GitLab Code Quality report. It has no other place for what went unchecked, so that is listed as `info`. */
export function formatGitlab(report: Report): string {
  const unchecked = report.unchecked.map(({ hook, file, reason }): ListedIssue => ({
    hook,
    id: `${hook}/unchecked`,
    type: 'unchecked',
    severity: 'suggest',
    file,
    message: `Unchecked: ${reason}.`,
    suggestion: '',
  }));
  const issues = [...issuesOf(report), ...unchecked];
  const fingerprints = fingerprintsOf(issues);
  return asJson(
    issues.map((issue, index) => ({
      description: printable(messageWithAdvice(issue)),
      check_name: issue.id,
      fingerprint: fingerprints[index],
      severity: SEVERITY[issue.severity],
      location: { path: issue.file ?? NO_FILE, lines: { begin: issue.line ?? 1 } },
    })),
  );
}
