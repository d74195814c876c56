import { agentsOf, compareText, type GateResult, type Issue, issuesOf, type Report, statusOf } from '../core/result';
import { printable } from '../core/text';

const publicIssue = ({ type, severity, file, line, column, message, suggestion }: Issue): Issue => ({
  type,
  severity,
  file,
  line,
  column,
  message: printable(message),
  suggestion: printable(suggestion),
});

export const publicResult = (result: GateResult): GateResult => ({ ...result, issues: result.issues.map(publicIssue) });

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const formatJson = (report: Report): string =>
  asJson({
    version: 1,
    status: statusOf(issuesOf(report), agentsOf(report)),
    files: report.files,
    results: report.results.map(publicResult),
    unchecked: report.unchecked.toSorted(
      (a, b) => compareText(a.file ?? '', b.file ?? '') || compareText(a.hook, b.hook),
    ),
  });
