import { choiceOf } from '../../core/choice';
import { asJson } from '../../reporters/json';
import { formatReportPage } from '../../reporters/report/page';
import { formatSessionReport } from '../../reporters/report/terminal';
import { reportOnSession } from '../../use-cases/report/live';
import { print } from '../../workspace/system/stdio';
import { type Command, readArguments } from '../arguments';
import { wantsColour } from '../terminal';

export const command: Command = {
  help: `Usage: donegate report [--session <id>] [--format human|json|html]

Says whether you can trust what an agent did in one session: what is still open, each claim beside its evidence, the
files and checks, and a timeline.

  --session <id>  A session's id, or the start of it. The default is this project's latest.
  --format        human (the default), json, or html for one self-contained page. All go to stdout.
`,

  async run(args) {
    const { values } = readArguments(
      args,
      { session: { type: 'string' }, format: { type: 'string', default: 'human' } },
      0,
    );
    const format = choiceOf('format', values.format, ['human', 'json', 'html']);
    const report = await reportOnSession(process.cwd(), values.session);
    if (format === 'json') print(asJson({ version: 1, ...report }));
    else print(format === 'html' ? formatReportPage(report) : formatSessionReport(report, { colour: wantsColour() }));
    return 0;
  },
};
