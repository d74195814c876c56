import type { Report } from '../../core/result';
import { plural, quote } from '../../core/text';
import type { Run } from './run';

function skippedCommands(commands: string[]): string {
  const listed = commands.map((command) => quote(command, 60)).join(', ');
  const remedy = 'Read them, then run `donegate trust` in your terminal.';
  return `donegate skipped ${plural(commands.length, 'command')} in donegate.json (${listed}). ${remedy}`;
}

/** What the user should know about donegate itself. Each is said once a session, and a gate's failure each time. */
export function housekeepingNotices({ event, can, project }: Run, report: Report): string[] {
  // The one telling must not be spent where the user would not see it.
  if (!can.tellsUserAt.includes(event.kind)) return [];
  const once = (key: string, text: string): string[] => (project.world.firstTime(key) ? [text] : []);
  const { configErrors, untrusted } = project;
  return [
    ...configErrors.flatMap((error) =>
      once(error, `donegate is running on its defaults, because a config is broken. ${error}`),
    ),
    ...(untrusted.length > 0 ? once(untrusted.join('\n'), skippedCommands(untrusted)) : []),
    ...report.unchecked.flatMap(({ hook, file, reason, failed }) => {
      const notice = `donegate: ${hook} left ${file ?? 'this'} unchecked: ${reason}.`;
      return failed ? [notice] : once(`${hook} ${reason}`, notice);
    }),
  ];
}
