import { issuesOf, type Report, type Severity } from '../core/result';
import { printable } from '../core/text';
import { messageWithAdvice } from './wording';

const COMMANDS: Record<Severity, string> = { block: 'error', ask: 'warning', auto_fix: 'warning', suggest: 'notice' };

const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);

function annotation(command: string, properties: Record<string, string | number | undefined>, message: string): string {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  return `::${command} ${given.map(([name, value]) => `${name}=${escaped(String(value), /[%\n:,]/g)}`).join(',')}::${escaped(message, /[%\n]/g)}\n`;
}

/** Workflow commands, which GitHub Actions turns into annotations. */
export const formatGithub = (report: Report): string =>
  [
    ...issuesOf(report).map((issue) =>
      annotation(
        COMMANDS[issue.severity],
        { file: issue.file, line: issue.line, col: issue.column, title: issue.id },
        messageWithAdvice(issue),
      ),
    ),
    ...report.unchecked.map(({ hook, file, reason }) =>
      annotation('notice', { file, title: hook }, `Unchecked: ${reason}.`),
    ),
  ].join('');
