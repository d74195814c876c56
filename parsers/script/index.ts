import { once } from '../../core/once';
import type { SourceFile } from '../../core/subjects';
import { isSafeForNativeParser } from '../nesting';
import type { SyntaxProblem } from '../problem';
import { hasOxc, parseWithOxc, soundTreeFromOxc } from './oxc';
import type { NodeOf, Script } from './tree';

const withTypeScript = async (file: SourceFile): Promise<Script> =>
  (await import('./typescript')).parseWithTypeScript(file);

async function parse(file: SourceFile): Promise<Script> {
  return (isSafeForNativeParser(file.text) ? await parseWithOxc(file) : undefined) ?? withTypeScript(file);
}

/** oxc reads first. Gates that are handed the same file object share one parse. */
export const parseScript = once(parse);

/** For a reader that wants nothing but the tree. */
export async function programOf(file: SourceFile): Promise<NodeOf<'Program'> | undefined> {
  return (isSafeForNativeParser(file.text) && soundTreeFromOxc(file)) || (await parseScript(file)).program();
}

/** A syntax error counts only when both parsers find one, and is given in TypeScript's words. */
export async function scriptProblem(file: SourceFile): Promise<SyntaxProblem | undefined> {
  const { problem } = await parseScript(file);
  return problem && hasOxc() ? (await withTypeScript(file)).problem : problem;
}
