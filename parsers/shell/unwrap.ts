import { type Context, deeper, inFolder, newShell, pathOf, spend, STEP } from './context';
import { readOptions } from './options';
import { readInNewShell } from './shells';
import { UNKNOWN } from './values';
import { LEADING_FLAGS, type Wrapper, WRAPPERS } from './wrappers';

const WITH_SUBCOMMANDS = new Set(WRAPPERS.keys().flatMap((key) => (key.includes(':') ? key.split(':', 1) : [])));

interface Match {
  name: string;
  wrapper: Wrapper;
  args: string[];
  folders: string[];
}

function findWrapper(program: string, args: string[], { line }: Context): Match | undefined {
  const { valued = '', folder = '' } = LEADING_FLAGS.get(program) ?? {};
  const folders: string[] = [];
  let [name, rest] = [program, args];
  for (let level = 0; level < 2 && WITH_SUBCOMMANDS.has(program); level++) {
    const options = readOptions(rest, { valued: `${valued} ${folder}`, ordered: true });
    folders.push(...options.values(folder).slice(-1));
    [name, rest] = [`${name}:${options.operands[0]}`, options.operands.slice(1)];
    const wrapper = WRAPPERS.get(name);
    if (wrapper) return { name: name.replaceAll(':', ' '), wrapper, args: rest, folders };
  }
  const wrapper = WRAPPERS.get(program) ?? (line.surroundings.proxies?.includes(program) ? {} : undefined);
  return wrapper && { name: program, wrapper, args, folders: [] };
}

export function elsewhere(place: NonNullable<Wrapper['place']>, volumes: string[], context: Context): Context {
  const home = context.line.surroundings.home ?? UNKNOWN;
  const shared = volumes.map((volume) => volume.split(':')).filter(([from, to]) => to && /^[./]/.test(from!));
  const mounts = shared.map(([from, to]): [string, string] => [to!.replace(/\/$/, ''), pathOf(from!, context)]);
  return {
    ...context,
    shell: newShell(place === 'host' ? home : UNKNOWN, { HOME: home, TMPDIR: '/tmp' }),
    env: {},
    remote: true,
    elevated: false,
    ...(place === 'new-container' && { mounts }),
  };
}

/** Follows a wrapper to the command inside it. Undefined when the program wraps nothing. */
export function unwrap(program: string, args: string[], outer: Context): string | undefined {
  const match = findWrapper(program, args, outer);
  if (!match) return undefined;
  spend(outer.line, STEP * args.length);
  const { valued = '', folder = '', script = '', inert = '', skip = 0, joins, place, ...wrapper } = match.wrapper;
  const syntax = { valued: `${valued} ${folder} ${script}`, ordered: true };
  const dashes = wrapper.dashes ? match.args.indexOf('--') : -1;
  const first = readOptions(match.args[0] === '-' ? match.args.slice(1) : match.args, syntax);
  // Flags may also follow a host or a lock file.
  const second = readOptions(first.operands.slice(skip), syntax);
  const values = (flags: string): string[] => [...first.values(flags), ...second.values(flags)];
  if (first.has(inert)) return undefined;

  let context = { ...deeper(outer), wrappers: [...outer.wrappers, match.name] };
  context.wrapperCalls = [...outer.wrapperCalls, { program, args }];
  if (wrapper.elevates) context.elevated = true;
  if (place) context = elsewhere(place, values('-v --volume'), context);
  context = [...match.folders, ...values(folder)].reduce(inFolder, context);

  const words = dashes < 0 ? second.operands : match.args.slice(dashes + 1);
  const isScript = joins === true || first.has(joins ?? '');
  // In a script, a word that starts as an assignment may go on to hold commands.
  const start = isScript ? 0 : words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  const command = start < 0 ? [] : words.slice(start);
  const assigned = words.slice(0, Math.max(0, start)).map((word) => word.split(/=([^]*)/, 2));
  context.env = { ...context.env, ...Object.fromEntries(assigned) };

  const [given] = values(script);
  if (given !== undefined) return readInNewShell([given, ...command].join(' '), context);
  if (command.length === 0)
    return wrapper.opensShell && context.input ? readInNewShell(context.input, { ...context, input: '' }) : undefined;
  if (isScript) return readInNewShell(words.join(' '), context);
  return context.line.invoke(command, context);
}
