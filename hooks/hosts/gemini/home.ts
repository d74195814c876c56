import { join } from 'node:path';
import { homeFolder } from '../../../workspace/system/locations';

export const geminiHome = (): string => join(process.env.GEMINI_CLI_HOME || homeFolder(), '.gemini');
