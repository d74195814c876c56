import { join } from 'node:path';
import { sessionsIn } from '../../shared/transcript-files';
import { userHostFolder } from '../agents';

export const projectTranscripts = (root: string): string[] =>
  sessionsIn(join(userHostFolder(), 'projects', root.replace(/[^a-zA-Z0-9]/g, '-')));
