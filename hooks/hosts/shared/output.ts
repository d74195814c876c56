import type { JsonObject } from '../../../core/json';

/** One line of JSON, or nothing when no field has a value. */
export function jsonLine(fields: JsonObject): string {
  const line = JSON.stringify(fields);
  return line === '{}' ? '' : `${line}\n`;
}
