import { join } from 'node:path';
import { isInside } from '../../../../core/paths';
import { list } from '../../../../workspace/system/files';
import { sessionsIn } from '../../shared/transcript-files';
import { userHostFolder } from '../agents';
import { entriesOf } from './entries';

/** The host cuts a longer folder name here, and adds a hash. */
const LONGEST_NAME = 200;

function startedIn(root: string, transcript: string): boolean {
  for (const { cwd } of entriesOf(transcript)) return isInside(root, cwd);
  return false;
}

export function projectTranscripts(root: string, { below = false } = {}): string[] {
  const projects = join(userHostFolder(), 'projects');
  const own = root.replace(/[^a-zA-Z0-9]/g, '-');
  // `app/src` and `app-src` get the same name, so only the transcript tells them apart.
  const alike = below
    ? list(projects).filter((name) => name !== own && name.startsWith(own.slice(0, LONGEST_NAME)))
    : [];
  const further = alike.flatMap((name) => sessionsIn(join(projects, name))).filter((path) => startedIn(root, path));
  return [...sessionsIn(join(projects, own)), ...further];
}
