// Notices that arose where the user could not see them, and wait for the next stop.
import { asArray, asStrings } from '../../core/json';
import type { Store } from '../state/store';

export function takeUntold(session: Store): string[] {
  const notices = asStrings(asArray(session.read('untold')));
  return notices.length > 0 && session.remove('untold') ? notices : [];
}

export function keepUntold(session: Store, notices: string[]): void {
  if (notices.length > 0) session.write('untold', [...takeUntold(session), ...notices]);
}
