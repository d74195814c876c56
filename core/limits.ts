const MB = 1024 * 1024;

export const LIMITS = {
  payloadBytes: 32 * MB,
  commandBytes: MB,
  shellNesting: 100,
  fileBytes: 5 * MB,
  bracketNesting: 1000,
  replyCharacters: 8000,
  holdsPerTurn: 2,
} as const;

export const FILE_TOO_LARGE = 'the file is larger than 5 MB';
