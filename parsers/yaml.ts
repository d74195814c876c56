import { DEFAULT_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml';
import { Uncheckable } from '../core/errors';
import { problemAt, type SyntaxProblem } from './problem';

// CloudFormation, GitLab, Ansible and others each bring tags of their own.
const ANY_TAG = DEFAULT_SCHEMA.extend(
  (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true })),
);
const PARSERS_OWN_LIMIT = /exceed|non-printable|nested arrays are not supported|cannot resolve a node/;

export function yamlProblem(text: string): SyntaxProblem | undefined {
  try {
    loadAll(text, () => undefined, { schema: ANY_TAG });
    return undefined;
  } catch (error) {
    if (error instanceof RangeError) throw new Uncheckable('it nests too deeply to parse');
    if (!(error instanceof YAMLException)) throw error;
    if (PARSERS_OWN_LIMIT.test(error.reason)) throw new Uncheckable(`the YAML parser gave up: ${error.reason}`);
    return problemAt(error.reason, Math.min(error.mark?.position ?? 0, text.trimEnd().length));
  }
}
