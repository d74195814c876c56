import { join } from 'node:path';
import { homeFolder } from '../../../workspace/system/locations';

export const codexHome = (): string => process.env.CODEX_HOME || join(homeFolder(), '.codex');
