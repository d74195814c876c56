import { UserError } from './errors';
import { asArray, asObject, asString, isObject, tryJson } from './json';
import { redacted } from './redaction';
import { type GateResult, type Issue, rankOf, resultOf, SEVERITIES, type Severity } from './result';
import { quote } from './text';

const SEVERITY_OF_STATUS = new Map<unknown, Severity | undefined>([
  ['pass', undefined],
  ['suggest', 'suggest'],
  ['warning', 'auto_fix'],
  ['block', 'block'],
]);

const asPosition = (value: unknown): number | undefined =>
  Number.isInteger(value) && Number(value) > 0 ? Number(value) : undefined;

function issueFrom(value: unknown, fallback: Severity): Issue {
  const { type, severity, file, line, column, message, suggestion } =
    typeof value === 'string' ? asObject({ message: value }) : asObject(value);
  return redacted({
    type: asString(type) ?? 'custom',
    severity: SEVERITIES.find((known) => known === severity) ?? fallback,
    file: asString(file),
    line: asPosition(line),
    column: asPosition(column),
    message: asString(message) ?? 'The gate gave no reason.',
    suggestion: asString(suggestion) ?? '',
  });
}

/** Reads what a custom gate printed. Only `hook` and `status` are required. */
export function readCustomResult(name: string, output: string): GateResult {
  // A script may log before it prints its result.
  const printed = tryJson(output.replace(/^\ufeff/, '')) ?? tryJson(output.slice(output.lastIndexOf('\n{') + 1));
  if (!isObject(printed))
    throw new UserError(
      output.trim() === '' ? 'it printed nothing' : `it printed no JSON object, but ${quote(output)}`,
    );
  if (typeof printed.hook !== 'string') throw new UserError('its result has no "hook"');
  if (!SEVERITY_OF_STATUS.has(printed.status))
    throw new UserError('its "status" is not pass, suggest, warning or block');
  const claimed = SEVERITY_OF_STATUS.get(printed.status);
  const issues = asArray(printed.issues).map((issue) => issueFrom(issue, claimed ?? 'suggest'));
  const agents = asArray(printed.agent_suggestions).flatMap((entry) => {
    const { agent, reason } = asObject(entry);
    return typeof agent === 'string' ? [{ agent, reason: asString(reason) ?? '' }] : [];
  });
  // A status is derived from issues, so one that no issue accounts for needs an issue of its own.
  const isAccountedFor =
    !claimed ||
    issues.some(({ severity }) => rankOf(severity) >= rankOf(claimed)) ||
    (claimed === 'suggest' && agents.length > 0);
  const message =
    asString(printed.reason) ?? asString(printed.message) ?? `${name} reported "${String(printed.status)}".`;
  return resultOf(
    name,
    isAccountedFor ? issues : [...issues, issueFrom({ message, suggestion: printed.suggestion }, claimed)],
    agents,
  );
}
