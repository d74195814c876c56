/** Loaded on use: it costs more than the whole of an everyday hook. */
export const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');
