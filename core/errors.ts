/** A fault in what the user gave us. Its message is shown as it is, with no stack. */
export class UserError extends Error {}

/** Thrown for input that cannot be judged. The engine reports it as unchecked, not as a gate's failure. */
export class Uncheckable extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;
