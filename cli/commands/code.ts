import type { Command } from '../arguments';

export const command: Command = { help: '', run: async () => 2 };
