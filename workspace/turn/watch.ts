// The end of each command looks at the user's files, so that a loss can be put down to the command that caused it.
import { join } from 'node:path';
import { asObject, asString } from '../../core/json';
import type { Contents } from '../checkpoints/model';
import type { Store } from '../state/store';
import { stampOf } from '../system/stamps';
import { lastEditOf, shownPath, turnStore } from './record';

const MOST_WATCHED_FILES = 200;

const watched = (session: Store): Store => turnStore(session).sub('watched');

export function watchFiles(session: Store, project: string, { files, repositories }: Contents): void {
  const histories = repositories.filter(({ commits }) => commits).map(({ path }) => join(project, path, '.git'));
  const stamps = [
    ...histories.map((path) => [path, stampOf(path)]),
    ...files.slice(0, MOST_WATCHED_FILES).map(({ path, stamp }) => [join(project, path), stamp]),
  ];
  const isPartial = files.length > MOST_WATCHED_FILES;
  if (stamps.length > 0) watched(session).write(project, { project, stamps: Object.fromEntries(stamps), isPartial });
}

/** The new stamps, by absolute path, of the files that have changed other than by a write tool. */
export function changesSinceLastLook(
  root: string,
  session: Store,
): { changed: Record<string, string>; isComplete: boolean } {
  const changed: Record<string, string> = {};
  const trees = watched(session).readAll().map(asObject);
  for (const tree of trees) {
    const stamps = asObject(tree.stamps);
    const differing = Object.keys(stamps).filter((path) => stampOf(path) !== stamps[path]);
    for (const path of differing) {
      const stamp = (stamps[path] = stampOf(path));
      if (stamp !== lastEditOf(session, shownPath(root, path))?.stamp) changed[path] = stamp;
    }
    if (differing.length > 0) watched(session).write(asString(tree.project) ?? root, tree);
  }
  return { changed, isComplete: !trees.some(({ isPartial }) => isPartial) };
}
