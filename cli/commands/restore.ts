import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../core/errors';
import { isInside, projectPath } from '../../core/paths';
import { plural, printableLine, quote } from '../../core/text';
import { gates } from '../../gates';
import { allCheckpoints, checkpointedFolder, checkpointsOf } from '../../workspace/checkpoints/catalog';
import { type Checkpoint, DEFAULT_LIMITS, limitsOf } from '../../workspace/checkpoints/model';
import { restore, type Restored } from '../../workspace/checkpoints/restore';
import { loadProject } from '../../workspace/project/load';
import { kindOf, realPath } from '../../workspace/system/files';
import { print, printError } from '../../workspace/system/stdio';
import { type Command, readArguments } from '../arguments';

const FLAGS = {
  from: { type: 'string' },
  to: { type: 'string' },
  project: { type: 'string' },
  'dry-run': { type: 'boolean', default: false },
} as const;

function noCheckpoints(start: string): UserError {
  const others = [...new Set(allCheckpoints().map(({ project }) => project))].slice(0, 5);
  const hint = others.length > 0 ? ` With --project, you can name one that has: ${others.join(', ')}` : '';
  return new UserError(`${start} has no checkpoints.${hint}`);
}

function checkpointsToUse(project: string, id: string | undefined): Checkpoint[] {
  const checkpoints = checkpointsOf(project).filter((checkpoint) => id === undefined || checkpoint.id === id);
  if (checkpoints.length > 0) return checkpoints;
  const owner = allCheckpoints().find((checkpoint) => checkpoint.id === id)?.project;
  const hint = owner ? `It is one of ${owner}: name that with --project.` : '`donegate checkpoints` lists them.';
  throw new UserError(`Unknown checkpoint ${quote(id ?? '')} in ${project}. ${hint}`);
}

function pathIn(project: string, start: string, given: string): string {
  const absolute = resolve(start, given);
  // The path itself may be a saved link, so only the links above it are followed.
  const candidates = [absolute, join(realPath(dirname(absolute)), basename(absolute)), realPath(absolute)];
  const inside = candidates.find((path) => isInside(project, path));
  if (inside === undefined) throw new UserError(`${quote(given, 300)} is outside the project ${project}.`);
  return inside === project ? '' : projectPath(project, inside);
}

function describe({ path, from, overwrites, commits, notes = [] }: Restored, isDryRun: boolean): string[] {
  const what = commits === undefined ? path : `${plural(commits, 'unpushed commit')} in ${path}`;
  const verb = isDryRun ? 'Would restore' : 'Restored';
  return [`${verb} ${what} from ${from.id}${overwrites ? ', over the file in its place' : ''}`, ...notes];
}

const asLines = (lines: string[]): string => lines.map((line) => `${printableLine(line)}\n`).join('');

export const command: Command = {
  help: `Usage: donegate restore [paths…] [--from <id>] [--to <dir>] [--project <path>] [--dry-run]

Puts files back from this project's checkpoints. Each path comes from the newest checkpoint whose copy differs from
the disk. With no paths, it brings back every saved file that is now missing, and unpushed commits that are gone.
It never deletes, and takes a checkpoint of what it overwrites.

  --from <id>       Use only this checkpoint. \`donegate checkpoints\` lists them.
  --to <dir>        Write into this folder, and leave the project as it is.
  --project <path>  Another project, which the paths are then relative to. Its folder need not exist any more.
  --dry-run         Show what would be restored.
`,

  async run(args) {
    const { values, positionals } = readArguments(args, FLAGS);
    const start = realPath(resolve(values.project ?? '.'));
    const project = checkpointedFolder(start);
    if (project === undefined && values.from === undefined) throw noCheckpoints(start);
    const checkpoints = checkpointsToUse(project ?? start, values.from);
    const { project: source } = checkpoints[0]!;
    const target = values.to === undefined ? source : realPath(resolve(values.to));
    if (!['folder', undefined].includes(kindOf(target))) throw new UserError(`${target} is not a folder.`);

    const paths = positionals.map((given) => pathIn(source, start, given));
    const limits = limitsOf((await loadProject(source, gates)).config) ?? DEFAULT_LIMITS;
    const { entries, undo } = restore({ project: source, target, checkpoints, paths }, limits, values['dry-run']);
    const failed = entries.filter(({ problem }) => problem);
    print(asLines(entries.filter(({ problem }) => !problem).flatMap((entry) => describe(entry, values['dry-run']))));
    if (undo) print(`What was overwritten is in checkpoint ${undo.id}.\n`);
    if (entries.length === 0)
      print(paths.length > 0 ? 'Nothing to restore: the disk holds what was saved.\n' : 'No saved file is missing.\n');
    printError(asLines(failed.map(({ path, problem }) => `donegate: ${path} cannot be restored: ${problem}.`)));
    return failed.length > 0 ? 2 : 0;
  },
};
