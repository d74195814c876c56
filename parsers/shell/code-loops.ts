// Loops over a folder's files in inline code. The loop's variable stands for the pattern that they match.
import { oneOf } from '../phrases';
import { type Snippet, valueOf } from './code-values';

const LISTING = oneOf([
  String.raw`(?:pathlib\.)?Path\((?<folder>§\d+)\)\.(?<method>r?glob|iterdir)\((?<below>§\d+)?\)`,
  String.raw`(?:(?:glob|Dir|fs)\.)?(?:i?glob|globSync)\((?<pattern>§\d+)(?:, ?recursive=True)?\)`,
  // These give bare names, which the code joins to the folder.
  String.raw`(?:(?:os|fs)\.)?(?:listdir|readdirSync)\([^()]{0,80}\)`,
]);
const LOOPS = [
  String.raw`\bfor (?:\((?:const|let) )?(?<name>\w{1,40}) (?:in|of) ${LISTING}(?![.[])`,
  String.raw`(?<![\w.])${LISTING}\.(?:forEach\(\(?|each ?(?:\{|do) ?\|)(?<name>\w{1,40})`,
];
/** With one of these, only some of the files may be meant. */
const CHOOSES = /\b(?:if|unless|and|or)\b|&&|\|\||\?/;

export function bindLoopVariables(snippet: Snippet): void {
  if (!/glob|dir/.test(snippet.code) || CHOOSES.test(snippet.code)) return;
  for (const { groups } of LOOPS.flatMap((loop) => [...snippet.code.matchAll(new RegExp(loop, 'g'))])) {
    const { name = '', folder, method, below, pattern = below } = groups!;
    const base = folder ? `${valueOf(folder, snippet)}/${method === 'rglob' ? '**/' : ''}` : '';
    snippet.variables.set(name, base + (pattern ? valueOf(pattern, snippet) : '*'));
  }
}
