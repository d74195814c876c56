import { rankOf, SEVERITIES, worstSeverity } from '../../core/result';
import { gateNamed, gates } from '../../gates';
import { formatClaude } from '../../reporters/claude';
import { formatHuman } from '../../reporters/human';
import { formatJson } from '../../reporters/json';
import { rootFor } from '../../workspace/discovery';
import { openProject } from '../../workspace/project';
import { scan } from '../../workspace/scan';
import { print } from '../../workspace/stdio';
import { type Command, oneOf, readArguments } from '../arguments';
import { startProgress, wantsColour } from '../terminal';

export const command: Command = {
  help: `Usage: donegate check [paths…] [--gate <name>] [--format <format>] [--fail-on <severity>]
`,

  async run(args) {
    const { values, positionals } = readArguments(args, {
      gate: { type: 'string', multiple: true },
      format: { type: 'string', default: 'human' },
      'fail-on': { type: 'string' },
    });
    const format = oneOf('format', values.format, ['human', 'json', 'claude']);
    const failOn = oneOf('severity', values['fail-on'] ?? 'auto_fix', SEVERITIES);
    const cwd = process.cwd();
    const paths = positionals.length > 0 ? positionals : ['.'];
    const project = await openProject(rootFor(paths, cwd), gates);
    const progress = startProgress();
    const report = await scan(
      { paths, cwd, gates: values.gate?.map(gateNamed) ?? gates, onProgress: progress.show },
      project,
    ).finally(progress.clear);
    print(
      format === 'json'
        ? formatJson(report)
        : format === 'claude'
          ? formatClaude(report)
          : formatHuman(report, { colour: wantsColour() }),
    );
    const worst = worstSeverity(report);
    return Number(worst !== undefined && rankOf(worst) >= rankOf(failOn));
  },
};
