import { UserError } from '../../core/errors';
import { printable } from '../../core/text';
import { gates } from '../../gates';
import { DEFAULT_HOST, loadHost } from '../../hooks/hosts';
import { planGitInstall } from '../../hooks/git/install';
import { openProject, type Project } from '../../workspace/project/load';
import { print } from '../../workspace/system/stdio';
import { suggestVerify } from '../../workspace/project/suggest-verify';
import { type Command, readArguments } from '../arguments';
import { perform, scopeFrom, SETUP_FLAGS, setupRoot } from '../setup';

function nextSteps({ root, config, untrusted }: Project): string {
  if (untrusted.length > 0) return 'The commands in donegate.json wait for `donegate trust`.\n';
  const suggested = config.verify.length === 0 ? suggestVerify(root) : [];
  if (suggested.length === 0) return '';
  const snippet = `{ "verify": ${printable(JSON.stringify(suggested))} }`;
  return `\nTo have these pass before each turn ends, put them in donegate.json and run \`donegate trust\`:\n\n  ${snippet}\n`;
}

export const command: Command = {
  help: `Usage: donegate init [--scope project|local|user] [--reviewer] [--dry-run]
       donegate init --git [--dry-run]

Registers the Claude Code hooks and installs the specialist agents. It keeps all that is already there.

  --scope <scope>  project: .claude/settings.json, shared with the team
                   local:   .claude/settings.local.json, for you in this project
                   user:    ~/.claude/settings.json, for you in every project
                   The default is project when donegate is installed in the project, and local otherwise.
  --reviewer       Also have a small model judge each turn. It costs seconds and tokens.
  --git            Install the pre-commit hook instead.
  --dry-run        Say what would change, and change nothing.
`,

  async run(args) {
    const { values } = readArguments(args, { ...SETUP_FLAGS, reviewer: { type: 'boolean', default: false } }, 0);
    const scope = scopeFrom(values);
    if (values.git) {
      if (values.reviewer) throw new UserError('--reviewer is a Claude Code hook, and does not go with --git.');
      const plan = planGitInstall(process.cwd());
      perform(plan, values['dry-run'], plan.notes.length > 0 ? '' : 'The pre-commit hook is already installed.');
      return 0;
    }
    const project = await openProject(setupRoot(), gates);
    const setup = await (await loadHost(DEFAULT_HOST)).setup();
    const plan = setup.install({ root: project.root, scope, reviewer: values.reviewer, custom: project.config.custom });
    perform(plan, values['dry-run'], 'The hooks are already registered.');
    if (!values['dry-run'])
      print('donegate is on from the next Claude Code session. `donegate doctor` tests the set-up.\n');
    print(nextSteps(project));
    return 0;
  },
};
