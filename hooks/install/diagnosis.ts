export interface Diagnosis {
  /** A warning is something that donegate works without. */
  level: 'ok' | 'warn' | 'fail';
  topic: string;
  detail: string;
  /** What the detail introduces, one a line. */
  listed?: string[];
  /** How to mend it. */
  remedy?: string;
}

export const ok = (topic: string, detail: string): Diagnosis => ({ level: 'ok', topic, detail });
export const warn = (topic: string, detail: string, remedy: string): Diagnosis => ({
  level: 'warn',
  topic,
  detail,
  remedy,
});
export const fail = (topic: string, detail: string, remedy: string): Diagnosis => ({
  level: 'fail',
  topic,
  detail,
  remedy,
});
