import type { Evidence, StepOf } from '../../core/evidence';
import type { FileChange } from '../../core/subjects';
import type { Store } from '../state/store';
import { readText } from '../system/files';
import { git } from '../system/git';
import { type Candidates, editedFiles, withoutIgnored } from './candidates';
import { treeNow } from './changes';
import { namedSources } from './commands';
import { compare } from './compare';
import { differingFiles } from './differing';
import { recordedEdits, shownPath } from './record';
import { readOtherSnapshots } from './snapshot';

/** Takes a subagent's own edits back out of a file. Undefined when one of them is not known or no longer there. */
const withoutEdits = (path: string, writes: StepOf<'wrote'>[]): string | undefined =>
  writes.reduceRight<string | undefined>(
    (text, { edit }) => (edit && text?.includes(edit.to) ? text.replace(edit.to, () => edit.from) : undefined),
    readText(path),
  );

/** A subagent's transcript does not keep the text that a write replaced, so it is worked out here. */
function editedBySubagent(root: string, session: Store, { steps }: Evidence): Candidates {
  const writes = steps.filter((step) => step.kind === 'wrote');
  if (writes.length === 0) return new Map();
  const recorded = new Map(recordedEdits(session).map(({ path, before }) => [path, before]));
  const firsts = [...new Map(writes.toReversed().map((step) => [step.path, step])).values()].map((step) => {
    if (step.before !== undefined) return step;
    const shown = shownPath(root, step.path);
    const own = writes.filter(({ path }) => path === step.path);
    const known = withoutEdits(step.path, own) ?? recorded.get(shown);
    const before = known === undefined ? (git(['cat-file', 'blob', `HEAD:./${shown}`], root) ?? null) : known;
    return { ...step, before };
  });
  return withoutIgnored(editedFiles(root, firsts), root);
}

/** With `ownTree`, a worktree that only this subagent works in, what its commands wrote there is known too. */
export function filesWrittenBySubagent(
  root: string,
  session: Store,
  evidence: Evidence,
  ownTree?: string,
): FileChange[] {
  const snapshot = ownTree && readOtherSnapshots(session).find(({ project }) => project === ownTree);
  const differing = snapshot ? differingFiles(treeNow(snapshot), namedSources(session)) : [];
  const inOwnTree = differing.map(([path, candidate]) => [shownPath(root, path), candidate] as const);
  return compare(root, new Map([...inOwnTree, ...editedBySubagent(root, session, evidence)])).files;
}
