import { DEFAULT_HOST, loadHost } from '../../hooks/hosts';
import { planGitUninstall } from '../../hooks/git/install';
import { type Command, readArguments } from '../arguments';
import { perform, scopeFrom, SETUP_FLAGS, setupRoot } from '../setup';

export const command: Command = {
  help: `Usage: donegate uninstall [--scope project|local|user] [--dry-run]
       donegate uninstall --git [--dry-run]

Removes what \`donegate init\` added, and nothing else. An agent file that you edited stays.

  --scope <scope>  Clear only that settings file. The default is both project and local.
  --git            Remove the pre-commit hook instead, and restore what was there.
  --dry-run        Say what would change, and change nothing.
`,

  async run(args) {
    const { values } = readArguments(args, SETUP_FLAGS, 0);
    const scope = scopeFrom(values);
    const setup = await (await loadHost(DEFAULT_HOST)).setup();
    perform(
      values.git ? planGitUninstall(process.cwd()) : setup.uninstall(setupRoot(), scope),
      values['dry-run'],
      'There is nothing to remove.',
    );
    return 0;
  },
};
