// The cmdlets that touch files or the network, each in terms of the POSIX program that does the same.
import { posix } from 'node:path';
import { type Context, pathOf, selectionIn, selectionWord, withFlow, writeFile } from '../context';
import { narrowed } from '../listings';
import { byName } from '../options';
import { UNKNOWN } from '../values';
import type { Parameters, Signature } from './parameters';
import { asPath } from './words';

export interface Cmdlet extends Signature {
  /** Returns what it prints. */
  run(parameters: Parameters, context: Context): string;
}

const PROVIDERS = /^(?:env|variable|function|alias|hk[a-z]{1,2}|cert):/i;
const FILTERS = 'filter include exclude';

const native = (argv: string[], context: Context): string => context.line.invoke(argv, context);

/** The files that a parameter names, or else the pipeline. */
function pathsIn(parameters: Parameters, name: string, context: Context, fallback: string[] = []): string[] {
  const piped = context.input?.trimEnd().split('\n') ?? fallback;
  const paths = parameters.has(name) ? parameters.all(name) : piped;
  return paths.filter((path) => !PROVIDERS.test(path)).map((path) => asPath(path, context));
}

/** The files below each path that `-Filter`, `-Include` and `-Exclude` leave. */
function below(paths: string[], parameters: Parameters, context: Context): string[] {
  const [names, except] = [[...parameters.all('filter'), ...parameters.all('include')], parameters.all('exclude')];
  const maxDepth = parameters.has('recurse') ? undefined : 1;
  return paths.map((path) => {
    const isPattern = /[*?]/.test(posix.basename(path));
    const selection = { names, except, maxDepth, ignoresCase: true, narrowed: !!maxDepth && parameters.has('file') };
    if (isPattern && names.length === 0) selection.names = [posix.basename(path)];
    return selectionIn(path, context)
      ? path
      : selectionWord(isPattern ? posix.dirname(path) : path, selection, context);
  });
}

function removeItem(parameters: Parameters, context: Context): string {
  const paths = pathsIn(parameters, 'path', context);
  const isFiltered = FILTERS.split(' ').some(parameters.has);
  const targets = isFiltered ? below(paths, parameters, context) : paths;
  return native(['rm', ...(parameters.has('recurse') ? ['-r'] : []), '--', ...targets], context);
}

/** Without `-Force`, a move refuses to overwrite. */
const transfers = (program: 'cp' | 'mv'): Cmdlet => ({
  positional: 'path destination',
  valued: FILTERS,
  run(parameters, context) {
    const [destination = '.'] = parameters.all('destination');
    const flags = program === 'mv' && !parameters.has('force') ? ['-n'] : [];
    return native(
      [program, ...flags, '--', ...pathsIn(parameters, 'path', context), asPath(destination, context)],
      context,
    );
  },
});

const writes = (place: string, always?: 'appends'): Cmdlet => ({
  positional: `${place} value`,
  valued: 'path inputobject width',
  run(parameters, context) {
    const given = [...parameters.all('value'), ...parameters.all('inputobject')];
    const content = given.length > 0 ? given.join('\n') : (context.input ?? UNKNOWN);
    for (const path of parameters.all(parameters.has(place) ? place : 'path'))
      writeFile(asPath(path, context), content, always === 'appends' || parameters.has('append'), context);
    return context.input ?? '';
  },
});

function newItem(parameters: Parameters, context: Context): string {
  const [name] = parameters.all('name');
  const paths = pathsIn(parameters, 'path', context, ['.']).map((path) => (name ? `${path}/${name}` : path));
  const [type = 'file'] = [...parameters.all('itemtype'), ...parameters.all('type')];
  if (/^d/i.test(type)) native(['mkdir', ...paths], context);
  else if (!parameters.has('force')) native(['touch', ...paths], context);
  else for (const path of paths) writeFile(path, parameters.all('value').join('\n'), false, context);
  return paths.join('\n');
}

function webRequest(parameters: Parameters, context: Context): string {
  const flags = [
    ...parameters.all('outfile').flatMap((file) => ['-o', asPath(file, context)]),
    ...parameters.all('method').flatMap((method) => ['-X', method]),
    ...parameters.all('body').flatMap((body) => ['-d', body]),
  ];
  return native(['curl', ...flags, ...parameters.all('uri')], context);
}

function startProcess(parameters: Parameters, context: Context): string {
  const args = parameters.all('argumentlist').flatMap((text) => text.match(/"[^"]*"|\S+/g) ?? []);
  const argv = [...pathsIn(parameters, 'filepath', context), ...args.map((arg) => arg.replace(/^"|"$/g, ''))];
  return native(argv, withFlow(context, { masked: 'background', output: 'file' }));
}

const onPaths = (...argv: string[]): Cmdlet => ({
  positional: 'path',
  valued: 'tail totalcount stackname',
  run: (parameters, context) => native([...argv, ...pathsIn(parameters, 'path', context)], context),
});

/** By their names and aliases, in lower case. `curl` and `wget` are left to mean the programs. */
export const CMDLETS = byName<Cmdlet>({
  'remove-item ri rm rmdir rd del erase': { positional: 'path', valued: FILTERS, run: removeItem },
  'copy-item cpi copy cp': transfers('cp'),
  'move-item mi move mv': transfers('mv'),
  'rename-item rni ren': {
    positional: 'path newname',
    run(parameters, context) {
      const [[path = UNKNOWN], [name = UNKNOWN]] = [pathsIn(parameters, 'path', context), parameters.all('newname')];
      return native(
        ['mv', '-n', '--', path, posix.join(posix.dirname(path), posix.basename(asPath(name, context)))],
        context,
      );
    },
  },
  'set-content': writes('path'),
  'add-content ac': writes('path', 'appends'),
  'out-file tee-object tee export-csv': writes('filepath'),
  'clear-content clc': onPaths('truncate', '-s', '0'),
  'new-item ni': { positional: 'path', valued: 'itemtype type name value target', run: newItem },
  'mkdir md': onPaths('mkdir'),
  'get-content gc type cat': onPaths('cat'),
  'set-location sl chdir cd': onPaths('cd'),
  'push-location pushd': onPaths('pushd'),
  'pop-location popd': onPaths('popd'),
  'get-location gl pwd': onPaths('pwd'),
  'get-childitem gci dir ls': {
    positional: 'path filter',
    valued: 'include exclude depth',
    run: (parameters, context) => below(pathsIn(parameters, 'path', context, ['.']), parameters, context).join('\n'),
  },
  'get-item gi resolve-path rvpa convert-path': {
    positional: 'path',
    run: (parameters, context) =>
      pathsIn(parameters, 'path', context)
        .map((path) => pathOf(path, context))
        .join('\n'),
  },
  'join-path': {
    positional: 'path childpath additionalchildpath',
    run: (parameters) => ['path', 'childpath', 'additionalchildpath'].flatMap(parameters.all).join('/'),
  },
  'write-output write echo': {
    positional: 'inputobject',
    run: (parameters, context) => parameters.all('inputobject').join('\n') || (context.input ?? ''),
  },
  'where-object where ? select-object select': {
    run: (_parameters, context) => narrowed(context.input ?? UNKNOWN, context),
  },
  'out-string sort-object': { run: (_parameters, context) => context.input ?? UNKNOWN },
  'invoke-webrequest iwr invoke-restmethod irm': {
    positional: 'uri',
    valued: 'outfile method body headers contenttype timeoutsec useragent',
    run: webRequest,
  },
  'expand-archive': {
    positional: 'path destinationpath',
    run(parameters, context) {
      const folder = parameters.all('destinationpath').map((path) => asPath(path, context));
      const overwrites = parameters.has('force') && folder.length > 0;
      return native(['unzip', ...(overwrites ? ['-o', '-d', ...folder] : []), ...parameters.all('path')], context);
    },
  },
  'start-process saps start': {
    positional: 'filepath argumentlist',
    valued: 'workingdirectory verb',
    run: startProcess,
  },
});

/** The same for .NET's own calls, as in `[IO.File]::Delete($path)`. Undefined for any other. */
export function callDotNet(method: string, args: string[], context: Context): string | undefined {
  const [first = UNKNOWN, second = UNKNOWN] = args.map((arg) => asPath(arg, context));
  if (/\.DownloadString$/i.test(method)) return native(['curl', first], context);
  if (/\.DownloadFile$/i.test(method)) return native(['curl', '-o', second, first], context);
  if (/ScriptBlock\]::Create$/i.test(method)) return args[0];
  const name = /IO\.(?:File|Directory)\]::(\w+)$/i.exec(method)?.[1]!.toLowerCase();
  if (name === 'delete') return native(['rm', ...(second === '$true' ? ['-r'] : []), '--', first], context);
  if (name === 'move' || name === 'copy') return native([name === 'move' ? 'mv' : 'cp', '--', first, second], context);
  if (!name || !/^(?:write|append)all/.test(name)) return undefined;
  writeFile(first, args[1] ?? UNKNOWN, name.startsWith('append'), context);
  return '';
}
