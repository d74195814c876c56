// The files that somebody else edited during the turn, before the agent edited them too.
import { resolve } from 'node:path';
import type { Store } from '../state/store';
import { changeTimeIn, stampOf } from '../system/stamps';
import { isDuring, recordedCommands } from './commands';
import { lastEditOf, shownPath, turnStart, turnStore } from './record';

const sharedFiles = (session: Store): Store => turnStore(session).sub('shared');

/** The edit is about to hide the time of the last change, which is all that tells whose that was. */
export function noteBeforeEdit(root: string, session: Store, absolute: string): void {
  const path = shownPath(root, absolute);
  const stamp = stampOf(resolve(root, path));
  const changedAt = changeTimeIn(stamp);
  if (!(changedAt > turnStart(session)) || stamp === lastEditOf(session, path)?.stamp) return;
  const times = recordedCommands(session).map(({ surely }) => surely);
  if (!isDuring(times, changedAt)) sharedFiles(session).create(path);
}

export const wasEditedByOthers = (session: Store, path: string): boolean => sharedFiles(session).has(path);
