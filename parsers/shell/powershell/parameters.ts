/** A word of a command. Only one that is written bare can name a parameter. */
export interface Argument {
  values: string[];
  isBare: boolean;
}

export interface Parameters {
  /** Names are in lower case. */
  all(name: string): string[];
  has(name: string): boolean;
}

/** Lists of names, separated by spaces. */
export interface Signature {
  /** They take a value, with their name or by their place. */
  positional?: string;
  valued?: string;
}

const COMMON = 'erroraction ea errorvariable warningaction outvariable encoding credential literalpath lp';
const SWITCHES = 'recurse force whatif append noclobber file directory';

/** As PowerShell binds them: in any case, and by any start of a name. Any other flag is taken for a switch. */
export function bind(args: Argument[], { positional = '', valued = '' }: Signature): Parameters {
  const places = positional.split(' ').filter(Boolean);
  const takingValues = [...places, ...valued.split(' '), ...COMMON.split(' ')];
  const bound = new Map<string, string[]>();
  const unnamed: string[][] = [];
  for (let index = 0; index < args.length; index++) {
    const { values, isBare } = args[index]!;
    const [, written, colon, attached] = (isBare && /^--?([a-z]+)(:?)([^]*)$/i.exec(values[0] ?? '')) || [];
    if (written === undefined) {
      unnamed.push(values);
      continue;
    }
    // Where `rm` is the POSIX program, `-rf` is both.
    const start = /^(?:rf|fr)$/i.test(written) ? 'recurse' : written.toLowerCase();
    const candidates =
      start.length === 1 ? [...SWITCHES.split(' '), ...takingValues] : [...takingValues, ...SWITCHES.split(' ')];
    const name = candidates.find((one) => one === start) ?? candidates.find((one) => one.startsWith(start)) ?? start;
    const following = (): string[] => (colon || takingValues.includes(name) ? (args[++index]?.values ?? []) : []);
    const value = attached ? [attached, ...values.slice(1)] : following();
    if (value[0] !== '$false') bound.set(name === 'literalpath' || name === 'lp' ? (places[0] ?? name) : name, value);
  }
  for (const place of places) if (!bound.has(place) && unnamed.length > 0) bound.set(place, unnamed.shift()!);
  if (places.length === 1 && unnamed.length > 0) bound.set(places[0]!, [...bound.get(places[0]!)!, ...unnamed.flat()]);
  return { all: (name) => bound.get(name) ?? [], has: (name) => bound.has(name) };
}
