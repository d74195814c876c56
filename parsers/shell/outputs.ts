import { posix } from 'node:path';
import { affect, contentOf, type Context, pathOf, selectionIn, selectionWord, spend, writeFile } from './context';
import { gitListing, narrowed, readFd, searchListing } from './listings';
import { byName, readOptions } from './options';
import { DOWNLOADED, isKnown, UNKNOWN } from './values';

type Output = (args: string[], context: Context) => string;

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', 0: '\0', '\\': '\\' };
const unescaped = (text: string): string => text.replace(/\\([nt0\\])/g, (_, letter: string) => ESCAPES[letter]!);

function printf([format = '', ...values]: string[], { line }: Context): string {
  let [output, next] = ['', 0];
  do {
    spend(line, format.length);
    output += unescaped(format).replace(/%[-\d.]{0,9}[a-z]/g, () => values[next++] ?? '');
  } while (next > 0 && next < values.length);
  return output;
}

const CURL_FLAGS =
  '-o --output -H --header -d --data --data-raw --data-binary -X --request -u --user -A -e -b -c -F -m --max-time ' +
  '-w --write-out -x -T --retry --proto --connect-timeout --output-dir';
const WGET_FLAGS = '-O --output-document -o -P --directory-prefix -t -T -U --header';

function download(files: string[], context: Context): string {
  for (const file of files) if (file !== '-') writeFile(file, DOWNLOADED, false, context);
  return files.length === 0 || files.includes('-') || files.includes('/dev/stdout') ? DOWNLOADED : '';
}

const remoteNames = (urls: string[], folder = '.'): string[] =>
  urls.map((url) => `${folder}/${posix.basename(url.split(/[?#]/, 1)[0]!)}`);

function mktemp(args: string[], context: Context): string {
  const options = readOptions(args, { valued: '-p --suffix' });
  const [template] = options.operands;
  const inTemp = template === undefined || options.has('-t --tmpdir');
  const folder = options.values('-p --tmpdir')[0] ?? (inTemp ? (context.line.surroundings.temp ?? '/tmp') : '.');
  const name = `${template ?? 'tmp'}.${context.line.effects.length}`;
  const path = pathOf(name.startsWith('/') ? name : `${folder}/${name}`, context);
  if (options.has('-d --directory')) affect(path, { kind: 'make-folder' }, context);
  return `${path}\n`;
}

/** A pattern of plain words, such as `\.pyc$|__pycache__`, tells which files of a list are left. */
function grep(args: string[], context: Context): string {
  const listing = searchListing(args, context);
  if (listing) return listing;
  const options = readOptions(args);
  const choices = (options.operands[0] ?? '').replace(/[()\\]/g, '').split('|');
  const isPlain = !options.has('-v') && choices.every((choice) => /^[\w./-]{1,80}\$?$/.test(choice));
  const names = choices.map((choice) => (choice.endsWith('$') ? `*${choice.slice(0, -1)}` : `*${choice}*`));
  return narrowed(context.input ?? UNKNOWN, context, isPlain ? { names } : {});
}

/** Nobody has read what is decoded or unpacked on the way, any more than a download. */
const UNREAD = DOWNLOADED;

const decodesWith =
  (flags: string): Output =>
  (args) =>
    readOptions(args).has(flags) ? UNREAD : UNKNOWN;

const ofPath =
  (change: (path: string, context: Context) => string): Output =>
  (args, context) => {
    const [path, ...more] = readOptions(args).operands;
    return path !== undefined && more.length === 0 && isKnown(path) ? `${change(path, context)}\n` : UNKNOWN;
  };

const ASKS_FOR_CACHE =
  /^(?:cache dir|--cache|store path|env GO(?:MOD)?CACHE|config (?:get |-g )?cache(?:-?dir|Folder)?)$/;

/** The true place differs by system. What matters is that it is a tool's cache. */
const cacheFolder: Output = (args, { line: { surroundings } }) =>
  surroundings.home && ASKS_FOR_CACHE.test(args.join(' ')) ? `${surroundings.home}/.cache/packages\n` : UNKNOWN;

/** What each program prints, as far as the line tells. */
export const OUTPUTS = byName<Output>({
  echo(args) {
    const flags = /^-[neE]{1,3}$/.test(args[0] ?? '') ? args[0]! : '';
    const text = args.slice(flags ? 1 : 0).join(' ');
    return (flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n');
  },
  printf,
  cat(args, context) {
    const { operands } = readOptions(args);
    const contents = (operands.length > 0 ? operands : ['-']).map(
      (word) => (word === '/dev/null' ? '' : contentOf(word, context)) ?? UNKNOWN,
    );
    for (const content of contents) spend(context.line, content.length);
    return contents.join('');
  },
  'tee sort uniq pv': (_args, { input }) => input ?? UNKNOWN,
  'grep egrep rg': grep,
  'fd fdfind': readFd,
  'head tail': (_args, context) => narrowed(context.input ?? UNKNOWN, context),
  // They take the status letters off git's list. What they make of any other list is not known.
  'cut awk sed tr': (_args, context) =>
    selectionIn((context.input ?? '').trimEnd(), context)?.listedByGit ? context.input! : UNKNOWN,
  base64(args, { input = UNKNOWN }) {
    if (!readOptions(args).has('-d -D --decode')) return UNKNOWN;
    return isKnown(input) ? Buffer.from(input, 'base64').toString() : UNREAD;
  },
  'base32 basenc openssl gzip bzip2 xz zstd gpg': decodesWith('-d --decode --decrypt --decompress'),
  xxd: decodesWith('-r'),
  'gunzip zcat bzcat xzcat uudecode': () => UNREAD,
  'mkdir rm sleep': () => '',
  pwd: (_args, { shell }) => `${shell.cwd}\n`,
  dirname: ofPath((path) => posix.dirname(path)),
  basename: ofPath((path) => posix.basename(path)),
  'realpath readlink': ofPath(pathOf),
  which: ([name = UNKNOWN]) => `${name}\n`,
  command: (args) => `${args.at(-1) ?? ''}\n`,
  mktemp,
  'npm pnpm yarn pip pip3 uv poetry go brew composer': cacheFolder,
  ls(args, context) {
    const options = readOptions(args);
    if (options.has('-l -R')) return UNKNOWN;
    if (options.operands.length === 0)
      return `${selectionWord('.', { names: [], except: [], narrowed: false }, context)}\n`;
    const listsItself = options.has('-d') || options.operands.every((word) => word.includes('*'));
    return listsItself ? `${options.operands.join('\n')}\n` : UNKNOWN;
  },
  git(args, context) {
    if (args[0] !== 'rev-parse') return gitListing(args, context) ?? UNKNOWN;
    const { line, shell, remote } = context;
    const { root } = line.surroundings;
    const isInRoot = root !== undefined && !remote && `${shell.cwd}/`.startsWith(`${root}/`);
    const known: Record<string, string> = { '--show-toplevel': `${root}\n`, '--git-dir': `${root}/.git\n` };
    return isInRoot && Object.hasOwn(known, args[1] ?? '') ? known[args[1]!]! : UNKNOWN;
  },
  curl(args, context) {
    const options = readOptions(args, { valued: CURL_FLAGS });
    const named = options.has('-O --remote-name')
      ? remoteNames(options.operands, options.values('--output-dir')[0])
      : [];
    return download([...options.values('-o --output'), ...named], context);
  },
  wget(args, context) {
    const options = readOptions(args, { valued: WGET_FLAGS });
    const files = options.values('-O --output-document');
    const folder = options.values('-P --directory-prefix')[0];
    return download(files.length > 0 ? files : remoteNames(options.operands, folder), context);
  },
  'http https xh fetch nc ncat': () => DOWNLOADED,
});
