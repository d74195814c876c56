import type { Evidence, StepOf } from '../../core/evidence';
import { projectPath } from '../../core/paths';
import type { FileChange } from '../../core/subjects';
import type { Store } from '../state/store';
import { readText } from '../system/files';
import { git } from '../system/git';
import { writtenFiles } from './changes';
import { recordedEdits } from './record';

/** Takes a subagent's own edits back out of a file. Undefined when one of them is not known or no longer there. */
const withoutEdits = (path: string, writes: StepOf<'wrote'>[]): string | undefined =>
  writes.reduceRight<string | undefined>(
    (text, { edit }) => (edit && text?.includes(edit.to) ? text.replace(edit.to, () => edit.from) : undefined),
    readText(path),
  );

/** A subagent's transcript does not keep the text that a write replaced, so it is worked out here. */
export function filesWrittenBySubagent(root: string, session: Store, { steps }: Evidence): FileChange[] {
  const writes = steps.filter((step) => step.kind === 'wrote');
  if (writes.length === 0) return [];
  const recorded = new Map(recordedEdits(session).map(({ path, before }) => [path, before]));
  const firsts = [...new Map(writes.toReversed().map((step) => [step.path, step])).values()].map((step) => {
    if (step.before !== undefined) return step;
    const shown = projectPath(root, step.path);
    const own = writes.filter(({ path }) => path === step.path);
    const known = withoutEdits(step.path, own) ?? recorded.get(shown);
    const before = known === undefined ? (git(['cat-file', 'blob', `HEAD:./${shown}`], root) ?? null) : known;
    return { ...step, before };
  });
  return writtenFiles(root, { readable: true, steps: firsts });
}
