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
  'mkfs mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkntfs mkfs.ntfs': (options) => !options.has('-n --no-action'),
  // For these, `-n` gives a label or a size.
  'mkfs.xfs newfs': (options) => !options.has('-N'),
  'mkfs.other mkdosfs mkswap blkdiscard pvcreate': (options) => !options.has('--dry-run --test'),
  wipefs: (options) => options.has('-a --all -o --offset') && !options.has('-n --no-act'),
  'fdisk sfdisk gdisk cfdisk': (options) =>
    !options.has('-l --list -d --dump -J --json -s -V -n --no-act -F --list-free'),
  sgdisk: (options) => options.has('-Z --zap-all -z --zap -o --clear -d --delete'),
  badblocks: (options) => options.has('-w'),
  parted: hasWord(/^(?:mklabel|mktable|mkpart|rm)\b/),
  cryptsetup: hasWord(/^(?:luksFormat|erase|luksErase)$/),
  nvme: hasWord(/^(?:format|sanitize)$/),
  diskutil: hasWord(/^(?:erase|zeroDisk|randomDisk|secureErase|partitionDisk|reformat)/i),
});

const WINDOWS_FORMATTERS = /^(?:format-volume|clear-disk|initialize-disk|remove-partition)$/;

export function judgeFormat({ program, args }: Run): CommandFinding | undefined {
  if (WINDOWS_FORMATTERS.test(program) || (program === 'format' && /^[a-z]:$/i.test(args[0] ?? '')))
    return { rule: 'device-write', message: 'This erases a drive.' };
  const [type] = program === 'mkfs' ? readOptions(args, { valued: '-t --type' }).values('-t --type') : [];
  const name = type ? `mkfs.${type}` : program.replace(/^newfs_.*/, 'newfs');
  const destroys = FORMATTERS.get(name) ?? FORMATTERS.get(name.replace(/^mkfs\..*/, 'mkfs.other'));
  if (!destroys) return undefined;
  const options = readOptions(args, { valued: program.startsWith('mk') ? '-L -t' : '' });
  const device = options.operands.find((word) => /^(?:\/dev\/|disk\d)/.test(word) || !isKnown(word.charAt(0)));
  if (device === undefined || !destroys(options)) return undefined;
  const message = `This erases ${isKnown(device) ? `the device ${device}` : 'a device'}.`;
  return { rule: 'device-write', message, final: isKnown(device) };
}
