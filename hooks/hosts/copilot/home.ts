import { join } from 'node:path';
import { homeFolder } from '../../../workspace/system/locations';

export const copilotHome = (): string => process.env.COPILOT_HOME || join(homeFolder(), '.copilot');
