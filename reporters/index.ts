import type { Format } from '../core/options';
import type { Report, Severity } from '../core/result';
import { formatClaude } from './claude';
import { formatGithub } from './github';
import { formatGitlab } from './gitlab';
import { formatHuman } from './human';
import { formatJson } from './json';
import { formatJunit } from './junit';
import { formatSarif, type SarifOptions } from './sarif';

interface FormatOptions extends SarifOptions {
  colour: boolean;
  failOn: Severity;
}

export const REPORTERS: Record<Format, (report: Report, options: FormatOptions) => string> = {
  human: formatHuman,
  json: formatJson,
  claude: (report) => formatClaude(report, { listsUnchecked: true }).replace(/(?<=[^])$/, '\n'),
  sarif: formatSarif,
  github: formatGithub,
  gitlab: formatGitlab,
  junit: (report, { failOn }) => formatJunit(report, failOn),
};
