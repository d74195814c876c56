import type { Report } from '../../core/result';
import { plural, quote } from '../../core/text';
import type { HookRun } from './outcome';

/** What the user should know about donegate itself. Each is said once a session. */
export function housekeepingNotices({ project }: HookRun, report: Report): string[] {
  const once = (key: string, text: string): string[] => (project.world.firstTime(key) ? [text] : []);
  const { configErrors, untrusted } = project;
  const skipped = `donegate skipped ${plural(untrusted.length, 'command')} in donegate.json (${untrusted.map((command) => quote(command, 60)).join(', ')}). Read them, then run \`donegate trust\` in your terminal.`;
  return [
    ...configErrors.flatMap((error) =>
      once(error, `donegate is running on its defaults, because a config is broken. ${error}`),
    ),
    ...(untrusted.length > 0 ? once(untrusted.join('\n'), skipped) : []),
    ...report.unchecked.flatMap(({ hook, file, reason }) =>
      once(`${hook} ${reason}`, `donegate: ${hook} left ${file ?? 'this'} unchecked: ${reason}.`),
    ),
  ];
}
