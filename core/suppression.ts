import type { Gate } from './gate';
import type { Located } from './locate';
import type { SourceFile } from './subjects';
import { positionsIn } from './text';
import type { World } from './world';

const MARKER = 'donegate-ignore';
const DIRECTIVE = /donegate-ignore[ \t]+([\w-]+\/[\w-]+):[ \t]*(?!-->|\*\/)[^\s]/g;
const COMMENT_OPENER = /(?:^|\s)(?:\/\/|\/\*|#|--|;|<!--)[^"'`]*$/;

/** The `line id` pairs that the file's comments silence. A directive with no reason silences nothing. */
async function silencedIn(file: SourceFile, world: World): Promise<Set<string>> {
  const comments = await world.comments(file).catch(() => undefined);
  const positionOf = positionsIn(file.text);
  const silenced = new Set<string>();
  let next = 0;
  for (const { index, 1: id } of file.text.matchAll(DIRECTIVE)) {
    const { line, lineStart } = positionOf(index);
    while (comments && next < comments.length && comments[next]!.end <= index) next++;
    const inComment = comments
      ? (comments[next]?.start ?? Infinity) <= index
      : COMMENT_OPENER.test(file.text.slice(Math.max(lineStart, index - 200), index));
    if (inComment) silenced.add(`${line} ${id}`).add(`${line + 1} ${id}`);
  }
  return silenced;
}

export async function withoutSuppressed(gate: Gate, all: Located[], world: World): Promise<Located[]> {
  const byFile = new Map<string, Set<string> | undefined>();
  const kept: Located[] = [];
  for (const found of all) {
    const { file: path, text } = found.place;
    if (path !== undefined && !byFile.has(path)) {
      byFile.set(path, text?.includes(MARKER) ? await silencedIn({ path, text }, world) : undefined);
    }
    const silenced = path === undefined ? undefined : byFile.get(path);
    const { type, line } = found.issue;
    const ids = [`${gate.name}/${type}`, gate.rules[type]?.mirrors];
    if (!ids.some((id) => silenced?.has(`${line} ${id}`))) kept.push(found);
  }
  return kept;
}
