import { join } from 'node:path';
import { CONFIG_FILE } from '../../core/config';
import { UserError } from '../../core/errors';
import { gates } from '../../gates';
import { findProjectRoot, stateFolder } from '../../workspace/system/locations';
import { readConfigFile } from '../../workspace/project/load';
import { print } from '../../workspace/system/stdio';
import { commandsOf, grantTrust, revokeTrust } from '../../workspace/state/trust';
import { type Command, readArguments } from '../arguments';

/** The user must see all of what they approve, so control codes are spelt out and not stripped. */
const spelt = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (code) => `\\u{${code.codePointAt(0)!.toString(16)}}`);

export const command: Command = {
  help: `Usage: donegate trust [--revoke]

Lets the \`verify\` and \`custom\` commands in this project's ${CONFIG_FILE} run, until one of them changes.
In CI, set DONEGATE_TRUST=1 instead.

  --revoke  Withdraw the approval.
`,

  async run(args) {
    const { values } = readArguments(args, { revoke: { type: 'boolean', default: false } }, 0);
    const root = findProjectRoot(process.cwd());
    if (values.revoke) {
      print(revokeTrust(root) ? "This project's commands will no longer run.\n" : 'This project was not trusted.\n');
      return 0;
    }
    const file = await readConfigFile(join(root, CONFIG_FILE), gates);
    const commands = commandsOf(file);
    if (commands.length === 0) print(`There is no command in ${CONFIG_FILE} to trust.\n`);
    else if (grantTrust(root, file))
      print(`These commands may now run:\n${commands.map((text) => `  ${spelt(text)}\n`).join('')}`);
    else
      throw new UserError(
        `The approval could not be stored in ${stateFolder()}. Make it writable, or set DONEGATE_STATE_DIR.`,
      );
    return 0;
  },
};
