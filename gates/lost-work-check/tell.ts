import type { Finding, GateContext } from '../../core/gate';
import { asArray, asStrings } from '../../core/json';
import { plural, printableLine, shorten, squeeze } from '../../core/text';
import type { TouchedFile, WorkSubject } from '../../core/subjects';
import type { World } from '../../core/world';
import type { RuleName } from '.';
import { type Fate, fateOf } from './fate';

const MOST_NAMED = 6;
const MOST_GROUPS = 4;
const LONGEST_PATH_LIST = 1000;

const HAPPENED: Record<Fate, string> = {
  deleted: 'deleted',
  reverted: 'reverted',
  replaced: 'replaced',
  stashed: 'left in a stash',
};

interface Loss {
  file: TouchedFile;
  fate: Fate;
}

const nameOf = ({ path, commits }: TouchedFile): string =>
  shorten(printableLine(path), 100) + (commits ? ` (${plural(commits, 'unpushed commit')})` : '');

function listOf(files: TouchedFile[]): string {
  const more = files.length - MOST_NAMED;
  return files.slice(0, MOST_NAMED).map(nameOf).join(', ') + (more > 0 ? ` and ${plural(more, 'more file')}` : '');
}

/** One clause for the files that met the same fate by the same command. */
function describe(losses: Loss[]): string {
  const groups = new Map<string, TouchedFile[]>();
  for (const { file, fate } of losses) {
    const cause = file.command
      ? ` after \`${shorten(squeeze(file.command.text), 100)}\``
      : file.byCommand
        ? ''
        : ' by an edit';
    const what = HAPPENED[fate] + cause;
    groups
      .set(what, groups.get(what) ?? [])
      .get(what)!
      .push(file);
  }
  const clauses = [...groups].map(([what, files]) => `${listOf(files)} ${files.length === 1 ? 'was' : 'were'} ${what}`);
  return [...clauses.slice(0, MOST_GROUPS), ...(clauses.length > MOST_GROUPS ? ['and more'] : [])].join('; ');
}

/** One word for a shell, and never a flag. */
function asArgument(path: string): string {
  const word = path.startsWith('-') ? `./${path}` : path;
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Names the files where it can. With no path, `restore` brings back what is missing, and with `.`, all that differs. */
function restoreLine(files: TouchedFile[], { project, checkpoint }: WorkSubject, world: World): string {
  const listed = files.map(({ path }) => asArgument(path)).join(' ');
  const canBeTyped = listed.length < LONGEST_PATH_LIST && printableLine(listed) === listed && !/\p{Cs}/u.test(listed);
  const areAllGone = files.every(({ isGone }) => isGone);
  const namesEach =
    canBeTyped && !files.some(({ commits }) => commits) && !(areAllGone && files.length > MOST_NAMED * 2);
  const isHere = project === world.realPath(world.root) && world.kindOf(project) !== undefined;
  const paths = namesEach ? listed : areAllGone ? '' : '.';
  return ['donegate restore', `--from ${checkpoint}`, isHere ? '' : `--project ${asArgument(project)}`, paths]
    .filter(Boolean)
    .join(' ');
}

function findingFor(rule: RuleName, losses: Loss[], work: WorkSubject, world: World): Finding<RuleName> {
  const files = losses.map(({ file }) => file);
  const [saved, unsaved] = [files.filter((file) => file.isRestorable), files.filter((file) => !file.isRestorable)];
  const lead = rule === 'stashed' ? '`git stash pop` brings it back. So does:' : 'To get it back, run:';
  // The command has a line to itself, so that it can be copied whole.
  const advice = [
    ...(saved.length > 0 ? [lead, restoreLine(saved, work, world), 'That is the copy from before your prompt.'] : []),
    ...(unsaved.length > 0 && rule === 'lost' ? [`No checkpoint holds ${listOf(unsaved)}.`] : []),
  ];
  const opening = rule === 'stashed' ? 'Unsaved work of yours is not where it was' : 'Unsaved work of yours is gone';
  return { rule, message: `${opening}: ${describe(losses)}.`, suggestion: advice.join('\n') || undefined };
}

/** Each loss is told once, however often the turn is held. */
export function tellOfLosses(work: WorkSubject, context: GateContext): Finding<RuleName>[] {
  const { world } = context;
  const key = `lost-work ${work.project} ${work.since}`;
  const told = new Set(asStrings(asArray(world.recall(key))));
  const losses = work.files.flatMap((file) => {
    const fate = fateOf(file, work, context);
    return fate && !told.has(`${fate} ${file.path}`) ? [{ file, fate }] : [];
  });
  for (const { file, fate } of losses) told.add(`${fate} ${file.path}`);
  if (losses.length > 0) world.remember(key, [...told]);
  return (['lost', 'stashed'] as const).flatMap((rule) => {
    const own = losses.filter(({ fate }) => (fate === 'stashed') === (rule === 'stashed'));
    return own.length > 0 ? [findingFor(rule, own, work, world)] : [];
  });
}
