// What the user's own words say of a file that is about to go.
import { baseName } from '../../core/paths';
import { isAmong } from '../../parsers/shell/options';

const DISCARDS =
  'delete remove rm erase discard revert reset restore checkout undo drop throw rid wipe clear clean purge scrap trash ' +
  'overwrite replace empty truncate nuke';
/** What may stand between such a verb and the file that it is about. */
const FILLERS =
  'the a an my our your all any both and of to in on from away out up old stale unused obsolete whole entire local ' +
  'uncommitted unstaged untracked current changes change edits edit modifications work file files folder directory ' +
  'contents everything i made -rf -r -f --';
const KEEPS = "not don't dont never keep leave preserve without except avoid";
const LONGEST_PROMPT = 20_000;

/** `passing` is any mention, and `discard` one that says that the file should go. */
export type Mention = 'none' | 'passing' | 'discard';

const wordsOf = (clause: string): string[] =>
  clause
    .replaceAll('’', "'")
    .split(/[\s,`"()*@]+/)
    .map((word) => word.replace(/^(?:'|\.\/)/, '').replace(/[/.:!?']{1,4}$/, ''))
    .filter(Boolean);

function isToldToDiscard(words: string[], index: number): boolean {
  const before = words.slice(Math.max(0, index - 12), index);
  const verb = before.findLast((word) => !isAmong(word, FILLERS) && !/[./]/.test(word));
  const after = words.slice(index + 1, index + 8).join(' ');
  return (
    isAmong(verb ?? '', DISCARDS) || /\b(?:(?:delete|remove|discard|revert|drop) (?:it|them)|can go)\b/.test(after)
  );
}

/** Reads a prompt once. The result takes a file's path from the project's root. */
export function mentionsIn(prompt: string): (path: string) => Mention {
  const mentions = new Map<string, Mention>();
  const kept = new Set<string>();
  for (const clause of prompt
    .slice(0, LONGEST_PROMPT)
    .toLowerCase()
    .split(/[.!?;]\s|\n| but /)) {
    const words = wordsOf(clause);
    for (const [index, word] of words.entries()) {
      if (words.slice(Math.max(0, index - 5), index).some((earlier) => isAmong(earlier, KEEPS))) kept.add(word);
      else if (isToldToDiscard(words, index)) mentions.set(word, 'discard');
      else if (!mentions.has(word)) mentions.set(word, 'passing');
    }
  }
  return (written) => {
    const path = written.toLowerCase();
    const ends = path.split('/').map((_, index, parts) => parts.slice(index).join('/'));
    const folders = path.split('/').map((_, index, parts) => parts.slice(0, index).join('/'));
    const names = [...ends, ...folders, ...folders.map(baseName)];
    if (names.some((name) => kept.has(name))) return 'none';
    if (names.some((name) => mentions.get(name) === 'discard')) return 'discard';
    return ends.some((name) => /[./]/.test(name) && mentions.has(name)) ? 'passing' : 'none';
  };
}
