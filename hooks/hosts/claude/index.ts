import { LIMITS } from '../../../core/limits';
import type { Host } from '../../host';
import { launchName, runsAsPlugin } from './agents';
import { peek, read } from './read';
import { write } from './write';

export const host: Host = {
  can: {
    ask: true,
    tellsUserAt: ['prompt', 'before-tool', 'after-tool', 'stop'],
    replyCharacters: LIMITS.replyCharacters,
    givesOriginals: true,
  },
  read,
  peek,
  write,
  launchName,
  async isAnsweredElsewhere(event, root) {
    return (
      runsAsPlugin() && (await import('./setup/duplicate')).isRegisteredInSettings(event, event.projectDir ?? root)
    );
  },
  async steer(call, config) {
    if (call.kind !== 'delegate' && call.name !== 'TaskOutput') return {};
    return (await import('./background-tasks')).toBackground(config, call);
  },
  transcripts: () => import('./transcript/past'),
  setup: () => import('./setup'),
};
