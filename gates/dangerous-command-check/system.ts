import { isKnown, type Run, shown } from '../../parsers/shell';
import { byName, type Options, readOptions } from '../../parsers/shell/options';
import type { CommandFinding } from './rules';

const DISK =
  /^\/dev\/(?:(?:[shv]|xv)d[a-z]|nvme\d|mmcblk\d|r?disk|md\d|dm-\d|loop\d|mapper\/|root$|k?mem$|vg|nbd\d|ada?\d|da\d)/;

export const judgeDeviceWrite = (path: string): CommandFinding | undefined =>
  DISK.test(path) || /^\/dev\/(?:sd|nvme)?[*\ue000]/.test(path)
    ? { rule: 'device-write', message: `This overwrites the device ${shown(path)}.`, final: true }
    : undefined;

const hasWord = (pattern: RegExp) => (options: Options) => options.operands.some((word) => pattern.test(word));

/** When each disk tool destroys what a device holds. */
const FORMATTERS = byName<(options: Options) => boolean>({
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard pvcreate': (options) => !options.has('-n --dry-run'),
  wipefs: (options) => options.has('-a --all -o --offset') && !options.has('-n --no-act'),
  'fdisk sfdisk gdisk cfdisk': (options) => !options.has('-l --list -d --dump -J --json -s -V'),
  sgdisk: (options) => options.has('-Z --zap-all -z --zap -o --clear -d --delete'),
  badblocks: (options) => options.has('-w'),
  parted: hasWord(/^(?:mklabel|mktable|mkpart|rm)\b/),
  cryptsetup: hasWord(/^(?:luksFormat|erase|luksErase)$/),
  nvme: hasWord(/^(?:format|sanitize)$/),
  diskutil: hasWord(/^(?:erase|zeroDisk|randomDisk|secureErase|partitionDisk|reformat)/i),
});

function format({ program, args }: Run): CommandFinding | undefined {
  const destroys = FORMATTERS.get(program.replace(/^(mkfs|newfs)[._].*/, '$1'));
  if (!destroys) return undefined;
  const options = readOptions(args, { valued: program.startsWith('mk') ? '-L -t' : '' });
  const device = options.operands.find((word) => /^(?:\/dev\/|disk\d)/.test(word) || !isKnown(word.charAt(0)));
  if (device === undefined || !destroys(options)) return undefined;
  const message = `This erases ${isKnown(device) ? `the device ${device}` : 'a device'}.`;
  return { rule: 'device-write', message, final: isKnown(device) };
}

function isWorldWritable(mode: string): boolean {
  if (/^[0-7]{1,5}$/.test(mode)) return /[2367]$/.test(mode);
  let writable = false;
  for (const [, who, operator, rights] of mode.matchAll(/(?:^|,)([ugoa]{1,4})([-+=])([rwxXst]{0,6})/g))
    if (/[oa]/.test(who!) && (operator === '=' || rights!.includes('w')))
      writable = operator !== '-' && rights!.includes('w');
  return writable;
}

export function judgeSystem(run: Run): CommandFinding | undefined {
  if (run.program === 'rm' && run.elevated && readOptions(run.args).has('-r -R --recursive'))
    return { rule: 'sudo-delete', message: 'This deletes recursively as root, where no permission stops a mistake.' };
  if (run.program !== 'chmod') return format(run);
  const [mode = ''] = readOptions(run.args).operands;
  return isWorldWritable(mode)
    ? { rule: 'world-writable', message: `Mode ${mode} lets every user change these files.` }
    : undefined;
}
