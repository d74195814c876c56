import type { Decision } from '../core/decision';
import { compareText, SEVERITIES } from '../core/result';
import { printableLine, shorten } from '../core/text';
import { placeOf } from './wording';

export function countsPerRule(decisions: readonly Decision[]): [id: string, count: number][] {
  const counts = new Map<string, number>();
  for (const { id } of decisions.flatMap(({ issues }) => issues)) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts].sort(([idA, a], [idB, b]) => b - a || compareText(idA, idB));
}

function linesFor({ time, event, decision, subject, issues }: Decision): string[] {
  const worstFirst = issues.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
  return [
    `${time.slice(0, 19).replace('T', ' ')}  ${decision.padEnd(8)} ${event}${subject ? `  ${shorten(subject, 100)}` : ''}`,
    ...worstFirst.map((issue) => `    ${[issue.id, placeOf(issue), issue.message].filter(Boolean).join('  ')}`),
  ];
}

/** The last `most` decisions, and the counts over all of them. */
export function formatLog(decisions: readonly Decision[], most: number): string {
  if (decisions.length === 0) return 'No decisions yet. Passes are not logged.\n';
  const counts = countsPerRule(decisions).map(([id, count]) => `${String(count).padStart(6)}  ${id}`);
  const lines = [
    'Recent decisions (UTC)',
    ...decisions.slice(-most).flatMap(linesFor),
    '',
    `Findings per rule since ${decisions[0]!.time.slice(0, 10)}`,
    ...counts,
  ];
  return `${lines.map(printableLine).join('\n')}\n`;
}
