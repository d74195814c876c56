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

/** A CI runner obeys a line that starts with `::`, and `##[` anywhere. A file's name or text must not pass for either. */
const inert = (text: string): string => text.replace(/^([^\S\n]*)(?=::)/gm, '$1./').replace(/##(vso)?\[/g, '##$1\\[');

export const REPORTERS: Record<Format, (report: Report, options: FormatOptions) => string> = {
  human: (report, options) => inert(formatHuman(report, options)),
  json: formatJson,
  claude: (report) => inert(formatClaude(report, { listsUnchecked: true })).replace(/(?<=[^])$/, '\n'),
  sarif: formatSarif,
  github: formatGithub,
  gitlab: formatGitlab,
  junit: (report, { failOn }) => formatJunit(report, failOn),
};
