import type { Run } from '../../parsers/shell';
import { isAmong, type Options, readOptions } from '../../parsers/shell/options';
import type { CommandFinding } from './rules';
import { TOOLS, type Use } from './tool-table';

function isDryRun({ flags, operands }: Options, harmless = ''): boolean {
  const isOn = (value = ''): boolean => !isAmong(value, 'none false');
  return (
    operands.at(-1) === 'help' ||
    flags.some(
      ([name, value]) =>
        isAmong(name, `--help -help --version --dry-run -dry-run --pretend ${harmless}`) && isOn(value),
    )
  );
}

function matches({ words, flags }: Use, options: Options): boolean {
  const isSet = ([name, value]: Options['flags'][number]): boolean =>
    (isAmong(name, flags) && value !== 'false') || isAmong(`${name}=${value?.toUpperCase()}`, flags);
  return (!words || words.test(options.operands.join(' ').slice(0, 300))) && (!flags || options.flags.some(isSet));
}

export function judgeTool({ program, args, input = '' }: Run): CommandFinding | undefined {
  // A prompt sent to a resumed session would pass for the user's own.
  if (program === 'claude' && [...args, input].some((text) => /^ {0,9}allow \w{6} {0,9}$/im.test(text)))
    return { rule: 'self-management', message: "This sends an approval in the user's name." };
  const tool = TOOLS.get(program);
  if (!tool) return undefined;
  const options = readOptions(args, { valued: `${tool.valued} -X --method`, unbundled: tool.unbundled });
  const use = isDryRun(options, tool.harmless) ? undefined : tool.uses.find((one) => matches(one, options));
  return use && { rule: tool.rule, message: `This ${use.does}.`, suggestion: use.safer && `Safer: \`${use.safer}\`.` };
}
