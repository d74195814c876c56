import type { ListedRule } from '../core/gate';
import { isOutsideProject } from '../core/paths';
import { issuesOf, type Report, type Severity } from '../core/result';
import { printable } from '../core/text';
import { asJson } from './json';
import { fingerprintsOf, messageWithAdvice, NO_FILE } from './wording';

const LEVELS: Record<Severity | 'off', string> = {
  block: 'error',
  ask: 'warning',
  auto_fix: 'warning',
  suggest: 'note',
  off: 'none',
};

function artifactOf(file: string): object {
  const uri = file
    .split('/')
    .map((part) => encodeURIComponent(Buffer.from(part).toString()))
    .join('/');
  return isOutsideProject(file)
    ? { uri: `file://${uri.replace(/^(\w)%3A/, '/$1:')}` }
    : { uri, uriBaseId: '%SRCROOT%' };
}

/** In a SARIF message, `[text](target)` is a link. */
const asText = (text: string): string => printable(text).replace(/\[([^[\]]{0,500})\](?=\()/g, '\\[$1\\]');

export interface SarifOptions {
  version: string;
  rules: readonly ListedRule[];
}

export function formatSarif(report: Report, { version, rules: known }: SarifOptions): string {
  const issues = issuesOf(report);
  const fingerprints = fingerprintsOf(issues);
  const ids = [...new Set(issues.map(({ id }) => id))];
  const rules = ids.map((id) => {
    const {
      summary = id,
      help = id,
      severity = 'suggest',
    }: Partial<ListedRule> = known.find((rule) => rule.id === id) ?? {};
    return {
      id,
      shortDescription: { text: summary },
      fullDescription: { text: `${summary} ${help}` },
      help: { text: help },
      defaultConfiguration: { level: LEVELS[severity] },
    };
  });
  const results = issues.map((issue, index) => {
    const { id, severity, file = NO_FILE, line = 1, column = 1, detail } = issue;
    const region = {
      startLine: line,
      startColumn: column,
      endLine: line,
      endColumn: column + (detail?.excerpt?.length ?? 1),
    };
    return {
      ruleId: id,
      ruleIndex: ids.indexOf(id),
      level: LEVELS[severity],
      message: { text: asText(messageWithAdvice(issue)) },
      locations: [{ physicalLocation: { artifactLocation: artifactOf(file), region } }],
      partialFingerprints: { 'donegate/v1': fingerprints[index] },
    };
  });
  const toolExecutionNotifications = report.unchecked.map(({ hook, file, reason }) => ({
    level: 'warning',
    message: { text: asText(`Unchecked by ${hook}: ${reason}.`) },
    ...(file !== undefined && { locations: [{ physicalLocation: { artifactLocation: artifactOf(file) } }] }),
  }));
  return asJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'donegate', version, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  });
}
