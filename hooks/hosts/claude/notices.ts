import type { Report } from '../../../core/result';
import { plural, quote } from '../../../core/text';
import type { HookRun } from './outcome';

const skippedCommands = (commands: string[]): string =>
  `donegate skipped ${plural(commands.length, 'command')} in donegate.json (${commands.map((command) => quote(command, 60)).join(', ')}). Read them, then run \`donegate trust\` in your terminal.`;

/** What the user should know about donegate itself. Each is said once a session, and a gate's failure each time. */
export function housekeepingNotices({ event, project }: HookRun, report: Report): string[] {
  // The host shows no message from a SubagentStop, so the one telling must not be spent there.
  if (event.name === 'SubagentStop') return [];
  const once = (key: string, text: string): string[] => (project.world.firstTime(key) ? [text] : []);
  const { configErrors, untrusted } = project;
  return [
    ...configErrors.flatMap((error) =>
      once(error, `donegate is running on its defaults, because a config is broken. ${error}`),
    ),
    ...(untrusted.length > 0 ? once(untrusted.join('\n'), skippedCommands(untrusted)) : []),
    ...report.unchecked.flatMap(({ hook, file, reason }) => {
      const notice = `donegate: ${hook} left ${file ?? 'this'} unchecked: ${reason}.`;
      return /^the (?:custom )?gate /.test(reason) ? [notice] : once(`${hook} ${reason}`, notice);
    }),
  ];
}
