import type { Host } from '../host';

/** The only registry of hosts. An adapter is loaded when it is used. */
const HOSTS = {
  claude: () => import('./claude'),
} satisfies Record<string, () => Promise<{ host: Host }>>;

export type HostId = keyof typeof HOSTS;

export const DEFAULT_HOST: HostId = 'claude';

export const loadHost = async (id: HostId): Promise<Host> => (await HOSTS[id]()).host;
