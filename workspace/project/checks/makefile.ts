// The commands behind a make target or a just recipe. Undefined wherever a part cannot be read.
import { join } from 'node:path';
import { kindOf, readText } from '../../system/files';

interface Rule {
  targets: string[];
  needs: string;
  commands: string[];
}

const DEEPEST = 12;
/** Stands for what cannot be expanded. No program has this name, so the command is found unfit. */
const UNREADABLE = '\u0001';
const ASSIGNMENT = /^(?:[^:=\s]+: *)?(?:export |override )?([\w.-]+) *(?:[:?+!]{0,2})= *(.*)$/;

const linesOf = (text: string): string[] => text.replace(/\\\r?\n\s*/g, ' ').split(/\r?\n/);
const wordsOf = (text: string): string[] => text.split(/[\s|]+/).filter(Boolean);
const commandOf = (line: string): string => line.trim().replace(/^[@+-]+/, '');

function withIncludes(text: string, folder: string): string[] | undefined {
  const lines = linesOf(text);
  for (const line of lines) {
    const [, optional, names = ''] = /^(-|s)?include (.+)/.exec(line) ?? [];
    for (const name of wordsOf(names)) {
      const included = readText(join(folder, name));
      if (lines.length > 20_000 || (included === undefined && (!optional || /[$*]/.test(name)))) return undefined;
      lines.push(...linesOf(included ?? ''));
    }
  }
  return lines;
}

/** Every branch of a condition counts, so a variable holds all that is ever assigned to it. */
function readMakefile(lines: string[]): { rules: Rule[]; variables: Map<string, string[]> } {
  const rules: Rule[] = [];
  const variables = new Map([
    ['MAKE', ['make']],
    ['CURDIR', ['.']],
    ['RM', ['rm -f']],
  ]);
  const assign = (name: string, value: string): unknown =>
    variables.set(name, [...new Set([...(variables.get(name) ?? []), value])]);
  for (const line of lines) {
    const code = line.replace(/#.*/, '').trim();
    const [, name, value = ''] = ASSIGNMENT.exec(code) ?? /^define (\S+)/.exec(code) ?? [];
    const [, targets, needs = '', inline] = /^([^:=]+)::?([^;]*)(?:;(.*))?$/.exec(code) ?? [];
    if (/^\$\((?:info|warning) /.test(code)) continue;
    if (line.startsWith('\t')) rules.at(-1)?.commands.push(commandOf(line));
    else if (name) assign(name, code.startsWith('define ') ? UNREADABLE : value);
    else if (targets && !/^ifn?(?:eq|def)/.test(code))
      rules.push({ targets: wordsOf(targets), needs, commands: inline ? [commandOf(inline)] : [] });
  }
  return { rules, variables };
}

/** `$(shell …)` becomes the shell's own substitution, so that it is judged too. */
function expand(text: string, variables: Map<string, string[]>, depth = 0): string {
  if (depth > DEEPEST || text.length > 20_000) return UNREADABLE;
  return text.replace(/\$(?:\$|[({]([\w.-]+)[)}]|\((shell )?|[@<^*?{])/g, (token, name?: string, shell?: string) => {
    if (token === '$$') return '$';
    if (name) return expand(variables.get(name)?.join(' ') ?? '', variables, depth + 1);
    return shell ? '$(' : UNREADABLE;
  });
}

export function makeCommands(text: string, target: string, folder: string): string[] | undefined {
  const lines = withIncludes(text, folder);
  if (!lines) return undefined;
  const { rules, variables } = readMakefile(lines);
  const rulesFor = (name: string): Rule[] =>
    rules.filter(({ targets }) => targets.some((one) => wordsOf(expand(one, variables)).includes(name)));
  if (rulesFor(target).length === 0) return undefined;
  const commands: string[] = [];
  const wanted = new Set([target]);
  for (const name of wanted) {
    if (rulesFor(name).length === 0 && kindOf(join(folder, name)) === undefined) return undefined;
    for (const rule of rulesFor(name)) {
      for (const need of wordsOf(expand(rule.needs, variables))) wanted.add(need);
      commands.push(...rule.commands.map((command) => commandOf(expand(command, variables))));
    }
  }
  return commands.some((command) => command.includes(UNREADABLE)) ? undefined : commands;
}

export function justCommands(text: string, recipe: string): string[] | undefined {
  const lines = linesOf(text);
  const headers = lines.map((line) => /^@?([\w-]+)((?: (?:"[^"]*"|'[^']*'|[^:"'])*)?):(?!=)([^#]*)/.exec(line));
  const start = headers.findIndex((header) => header?.[1] === recipe);
  if (start < 0) return undefined;
  const [, , parameters = '', needs = ''] = headers[start]!;
  // A parameter with no default must be given, and a dependency with arguments may do anything.
  if (/(?:^| )\+?\w+(?= |$)/.test(parameters.replace(/(["']).*?\1/g, '""')) || needs.includes('(')) return undefined;
  const end = lines.findIndex((line, index) => index > start && /^\S/.test(line));
  const body = lines.slice(start + 1, end < 0 ? undefined : end).map(commandOf);
  const valueOf = (name: string): string =>
    new RegExp(`(?:^| |[*+])${name} ?:?= ?(["'])(.*?)\\1`, 'm').exec(`${parameters}\n${text}`)?.[2] ??
    (parameters.includes(`*${name}`) ? '' : UNREADABLE);
  const filled = body.map((line) => line.replace(/\{\{ *(\w+) *\}\}/g, (_, name: string) => valueOf(name)));
  const isScript = body[0]?.startsWith('#!') === true;
  if (
    filled.some((line) => line.includes(UNREADABLE) || line.includes('{{')) ||
    (isScript && !/\b(?:ba)?sh\b/.test(body[0]!))
  )
    return undefined;
  const needed = wordsOf(needs.replace('&&', ' ')).map((need) => `just ${need}`);
  return [...needed, ...(isScript ? [filled.join('\n')] : filled)];
}
