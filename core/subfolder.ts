import { isOutsideProject } from './paths';
import type { Report } from './result';

/** The report of a project that lies in `folder`, with its paths as they read from above. */
export function seenFromAbove(report: Report, folder: string): Report {
  if (folder === '.') return report;
  const moved = <Entry extends { file?: string }>(entry: Entry): Entry =>
    entry.file === undefined || isOutsideProject(entry.file) ? entry : { ...entry, file: `${folder}/${entry.file}` };
  return {
    ...report,
    results: report.results.map((result) => ({ ...result, issues: result.issues.map(moved) })),
    unchecked: report.unchecked.map(moved),
  };
}
