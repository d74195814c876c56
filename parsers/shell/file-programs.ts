import { posix } from 'node:path';
import { affect, contentOf, type Context, pathOf, runsSince, selectionWord, targetOf, writeFile } from './context';
import type { Run } from './effects';
import { byName, type Options, readOptions } from './options';
import { plain, UNKNOWN } from './values';

type FileProgram = (args: string[], context: Context) => void;

const edits = (words: string[], context: Context, how: 'edit' | 'replace' | 'touch' = 'edit'): void =>
  words.forEach((word) => affect(word, { kind: 'write', how }, context));

const empties = (words: string[], context: Context): void =>
  words.forEach((word) => writeFile(word, '', false, context));

const deletes = (words: string[], recursive: boolean, context: Context): void =>
  words.forEach((word) =>
    affect(word, { kind: 'delete', recursive, ...(word.endsWith('/') && { followsLink: true }) }, context),
  );

const makes = (words: string[], context: Context): void =>
  words.forEach((word) => affect(word, { kind: 'make-folder' }, context));

/** Copies, moves or links. Whether the destination is a folder may be left for the file system to say. */
export function transfer(
  moves: boolean,
  options: Pick<Options, 'operands'> & Partial<Options>,
  context: Context,
): void {
  const [folder] = options.values?.('-t --target-directory') ?? [];
  const destination = folder ?? options.operands.at(-1);
  const sources = folder === undefined ? options.operands.slice(0, -1) : options.operands;
  if (destination === undefined) return;
  const isFolder = folder !== undefined || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(destination);
  const keepsExisting =
    options.has?.('-n --no-clobber --ignore-existing') || options.values?.('--update')[0] === 'none';
  for (const source of sources) {
    const name = posix.basename(source);
    const word = isFolder ? `${destination}/${name}` : destination;
    if (moves) affect(source, { kind: 'move', to: targetOf(word, context).path }, context);
    const details = { source: targetOf(source, context).path, keepsExisting, empties: source === '/dev/null' };
    const nameInFolder = isFolder || options.has?.('-T --no-target-directory') ? undefined : plain(name);
    affect(word, { kind: 'write', how: 'replace', ...details, nameInFolder }, context);
    context.line.contents.set(pathOf(word, context), contentOf(source, context) ?? UNKNOWN);
  }
}

const COPY_FLAGS = '-t --target-directory -S --suffix';
const isRemote = (word: string): boolean => /^[^/]{2,200}:/.test(word);

function sync(args: string[], context: Context): void {
  const options = readOptions(args, { valued: '-e --rsh --exclude --include --filter -f --exclude-from --files-from' });
  const destination = options.operands.at(-1);
  if (!destination || options.operands.length < 2 || options.has('-n --dry-run --list-only')) return;
  const sources = options.operands.slice(0, -1).map((word) => (word.endsWith('/') ? `${word}.` : word));
  if (isRemote(destination)) return;
  if (options.flags.some(([name]) => name.startsWith('--del'))) {
    const mirrors = sources.map((source) => `${destination}/${posix.basename(source)}`);
    const selection = { names: [], except: options.values('--exclude'), narrowed: true };
    for (const mirror of mirrors)
      affect(selectionWord(mirror, selection, context), { kind: 'delete', recursive: true }, context);
  }
  const kept = args.filter((arg) => arg === '--ignore-existing');
  transfer(false, readOptions([...kept, '--', ...sources, destination]), context);
}

/** A program that edits its operands in place when it has one of `flags`. Its script is an operand or a flag. */
const inPlace =
  (flags: string, scriptFlags: string, valued = ''): FileProgram =>
  (args, context) => {
    const options = readOptions(args, { valued: `${scriptFlags} ${valued}`, attached: flags });
    // BSD sed takes an empty suffix as an argument of its own.
    const operands = options.operands.filter((word) => word !== '');
    if (options.has(flags)) edits(operands.slice(Number(!options.has(scriptFlags))), context);
  };

const writesTo =
  (flags: string): FileProgram =>
  (args, context) =>
    edits(
      args.flatMap((arg, index) => (flags.split(' ').includes(args[index - 1] ?? '') ? [arg] : [])),
      context,
      'replace',
    );

function savesInput(args: string[], context: Context, fedBy?: Run[]): void {
  const options = readOptions(args);
  for (const word of options.operands)
    writeFile(word, context.input ?? UNKNOWN, options.has('-a --append'), context, fedBy);
}

/** What each program does to files. */
export const FILE_PROGRAMS = byName<FileProgram>({
  'rm grm'(args, context) {
    const options = readOptions(args);
    const recursive =
      options.has('-r -R') || options.flags.some(([name]) => name.length > 2 && '--recursive'.startsWith(name));
    if (!options.has('--help --version')) deletes(options.operands, recursive, context);
  },
  'rimraf del-cli': (args, context) => deletes(readOptions(args).operands, true, context),
  unlink: (args, context) => deletes(args, false, context),
  shred(args, context) {
    const options = readOptions(args, { valued: '-n --iterations -s --size' });
    for (const word of options.operands) affect(word, { kind: 'write', how: 'replace', empties: true }, context);
    if (options.has('-u --remove')) deletes(options.operands, false, context);
  },
  mkdir: (args, context) => makes(readOptions(args, { valued: '-m --mode' }).operands, context),
  mv: (args, context) => transfer(true, readOptions(args, { valued: COPY_FLAGS }), context),
  cp: (args, context) => transfer(false, readOptions(args, { valued: COPY_FLAGS }), context),
  ln(args, context) {
    // Here `-n` means that a link to a folder is replaced, not entered.
    const own = args.map((arg) => (/^-[a-z]{1,6}$/i.test(arg) ? arg.replace('n', 'T') : arg));
    transfer(false, readOptions(own, { valued: COPY_FLAGS }), context);
  },
  install(args, context) {
    const options = readOptions(args, { valued: `${COPY_FLAGS} -m --mode -o --owner -g --group` });
    if (options.has('-d --directory')) makes(options.operands, context);
    else transfer(false, options, context);
  },
  scp(args, context) {
    const { operands } = readOptions(args, { valued: '-i -P -o -F -J -l -c' });
    const local = operands.map((word) => (isRemote(word) ? `${UNKNOWN}/${word.slice(word.indexOf(':') + 1)}` : word));
    if (!isRemote(operands.at(-1) ?? '')) transfer(false, { operands: local }, context);
  },
  rsync: sync,
  tee: (args, context) => savesInput(args, context, runsSince(context.pipelineStart ?? Infinity, context).slice(0, -1)),
  // It opens its file only after its input has ended.
  sponge: (args, context) => savesInput(args, context),
  dd(args, context) {
    const isNoise = args.some((arg) => /^if=\/dev\/(?:null|zero|u?random)$/.test(arg));
    for (const arg of args) if (arg.startsWith('of=')) writeFile(arg.slice(3), isNoise ? '' : UNKNOWN, false, context);
  },
  touch: (args, context) => edits(readOptions(args, { valued: '-d -t -r --date' }).operands, context, 'touch'),
  truncate(args, context) {
    const options = readOptions(args, { valued: '-s --size -r' });
    if (options.values('-s --size').includes('0')) empties(options.operands, context);
    else edits(options.operands, context, 'replace');
  },
  'sed gsed': inPlace('-i -I --in-place', '-e --expression -f --file'),
  'perl ruby': inPlace('-i', '-e -E', '-I -M -m -r'),
  yq(args, context) {
    const options = readOptions(args);
    if (options.has('-i --inplace --in-place')) edits(options.operands.slice(-1), context);
  },
  'awk gawk'(args, context) {
    const options = readOptions(args, { valued: '-i -f -v -F' });
    if (options.values('-i').includes('inplace')) edits(options.operands.slice(Number(!options.has('-f'))), context);
  },
  sd: (args, context) => edits(readOptions(args, { valued: '-f -n' }).operands.slice(2), context),
  'ed ex vi vim nvim nano dos2unix unix2dos'(args, context) {
    const { operands } = readOptions(args, { valued: '-c --cmd -u' });
    edits(
      operands.filter((word) => !word.startsWith('+')),
      context,
    );
  },
  patch(args, context) {
    const options = readOptions(args, { valued: '-p -i --input -d -o -r -F' });
    if (!options.has('--dry-run')) edits(options.operands.slice(0, 1), context);
  },
  'sort gpg age': writesTo('-o --output'),
  openssl: writesTo('-out -keyout'),
  git(args, context) {
    const [subcommand, ...rest] = args;
    const valued = '-b -B --branch --depth -o --origin -c --config --reference --filter -j --template';
    const { operands } = readOptions(rest, { valued });
    const [first, second] = operands;
    if (subcommand === 'clone' && first) makes([second ?? posix.basename(first, '.git')], context);
    if (subcommand === 'init' && first) makes([first], context);
    if (subcommand === 'worktree' && first === 'add' && second) makes([second], context);
    if (subcommand === 'mv') transfer(true, { operands }, context);
  },
});
