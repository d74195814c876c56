// Programs that fill a folder with files that their arguments do not name.
import { affect, type Context, runsSince } from './context';
import { byName, readOptions } from './options';

/** Gives the folders or files that would be overwritten, or nothing when the program keeps what is there. */
type Unpacker = (args: string[], context: Context) => string[] | false;

const membersIn = (folder: string, members: string[]): string[] =>
  members.length > 0 ? members.map((member) => `${folder}/${member}`) : [folder];

/** Most archives hold one new folder, so tar counts only where something says that it is aimed at existing files. */
function tar([first = '', ...rest]: string[], context: Context): string[] | false {
  const valued = '-f --file -C --directory --strip-components --exclude -T -X';
  const options = readOptions([/^[a-z]+$/i.test(first) ? `-${first}` : first, ...rest], { valued });
  const keeps = options.has('-k --keep-old-files --skip-old-files --keep-newer-files -O --to-stdout');
  if (!options.has('-x --extract --get') || keeps) return false;
  const [folder = '.'] = options.values('-C --directory');
  const isFromGit = runsSince(context.pipelineStart ?? Infinity, context).some(({ program }) => program === 'git');
  const isAimed = options.has('--overwrite --recursive-unlink -U --unlink-first --strip-components') || folder !== '.';
  return (isAimed || isFromGit || options.operands.length > 0) && membersIn(folder, options.operands);
}

const FORCE = '-f --force --overwrite --overwrite-if-exists';

/** `skip` operands, such as a subcommand or a template, come before the folder. */
const scaffolder =
  (skip: number, subcommand?: RegExp): Unpacker =>
  (args) => {
    const options = readOptions(
      args.filter((arg) => arg !== '--'),
      { valued: '-t --template -d --database -m -o --output-dir --directory' },
    );
    const isScaffolding = subcommand?.test(options.operands[0] ?? '') ?? true;
    const [folder = options.operands[skip] ?? '.'] = options.values('-o --output-dir --directory');
    return isScaffolding && options.has(FORCE) && [folder];
  };

const UNPACKERS = byName<Unpacker>({
  'tar gtar bsdtar': tar,
  unzip(args) {
    const options = readOptions(args, { valued: '-d -P -x' });
    const overwrites = options.has('-o') && !options.has('-l -t -p -c -n');
    return overwrites && membersIn(options.values('-d')[0] ?? '.', options.operands.slice(1));
  },
  '7z 7za 7zz unrar'(args) {
    const overwrites = /^[xe]$/.test(args[0] ?? '') && args.some((arg) => /^-(?:y|aoa|o\+)$/.test(arg));
    return overwrites && [args.find((arg) => /^-o[^+-]/.test(arg))?.slice(2) ?? '.'];
  },
  'degit tiged giget cookiecutter': scaffolder(1),
  'npm pnpm yarn bun': (args, context) =>
    args.length > 2 && args[1]?.[0] !== '-' && scaffolder(2, /^(?:create|init)$/)(args, context),
  'rails ng nuxi nuxt vue hugo jekyll laravel': scaffolder(1, /^(?:new|init|create)$/),
  copier: scaffolder(2, /^copy$/),
  dotnet: scaffolder(Infinity, /^new$/),
});

export function readUnpacker(program: string, args: string[], context: Context): void {
  const unpacker = UNPACKERS.get(program) ?? (/^create-|-generator$/.test(program) ? scaffolder(0) : undefined);
  for (const word of unpacker?.(args, context) || []) affect(word, { kind: 'unpack' }, context);
}
