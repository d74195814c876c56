import { Uncheckable } from '../../core/errors';
import type { Observation } from '../../core/gate';
import { isTestPath } from '../../core/paths';
import type { SourceFile } from '../../core/subjects';
import type { World } from '../../core/world';
import { languageOf } from '../../parsers/languages';
import { conflictMarkersIn } from './conflicts';
import { isTemplate } from './templates';
import { VALIDATORS } from './validators';

const isBrokenOnPurpose = (path: string): boolean =>
  /(?:^|\/)(?:_*fixtures?_*|testdata|test[_-]data)\//i.test(path) ||
  (isTestPath(path) && !/[._-](?:test|spec)\.|(?:^|\/)test_[^/]*$/.test(path))
    ? /(?:^|[/_.-])(?:invalid|bad|broken|malformed|corrupt|syntax[_-]?error)/i.test(
        path.replace(/^.*?(?:fixtures?_*|testdata|tests?)\//i, ''),
      )
    : false;

export async function validate(
  file: SourceFile,
  world: World,
): Promise<Observation<'syntax-error' | 'conflict-marker'>[]> {
  const language = languageOf(file);
  const validator = language && VALIDATORS[language];
  const conflicts = (await conflictMarkersIn(file, language)).map((span) => ({
    rule: 'conflict-marker' as const,
    message: 'A merge conflict is still in the file.',
    span,
  }));
  if (!validator || file.text.trim() === '') return conflicts;
  const problem = await validator.problemIn(file, world).catch((error: unknown) => {
    if (error instanceof Uncheckable && conflicts.length > 0) return 'unknown' as const;
    throw error;
  });
  // Where a script parses with its markers, they stand in a string.
  if (!problem) return language === 'yaml' ? conflicts : [];
  if (problem === 'unknown' || conflicts.length > 0) return conflicts;
  if (isTemplate(file, language, problem.span.start)) return [{ unchecked: 'it is a template' }];
  if (isBrokenOnPurpose(file.path)) return [{ unchecked: 'it is a test fixture that is meant to be broken' }];
  const message = `Invalid ${validator.name}: ${problem.message.replace(/\.$/, '')}.`;
  // One key for any error in this file, so that a file that was broken before is not blamed on the edit.
  return [{ rule: 'syntax-error', message, span: problem.span, key: file.path }];
}
