import type { ConfigFile } from '../../core/config-schema';
import { asObject } from '../../core/json';
import { realPath } from '../system/files';
import { stateRoot, type Store } from './store';

export const commandsOf = (file: ConfigFile): string[] => [
  ...(file.verify ?? []),
  ...(file.custom ?? []).map((gate) => gate.command),
];

/** Covers when each command runs as well as its text. */
function digestOf(root: string, { verify = [], custom = [] }: ConfigFile): string {
  const approved = [
    realPath(root),
    verify,
    custom.map(({ event, matcher, command }) => [event, matcher ?? '', command]),
  ];
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(JSON.stringify(approved)).digest('hex');
}

const approvals = (): Store => stateRoot().sub('trust');

export const isTrusted = (root: string, file: ConfigFile): boolean =>
  commandsOf(file).length === 0 ||
  process.env.DONEGATE_TRUST === '1' ||
  asObject(approvals().read(realPath(root))).digest === digestOf(root, file);

/** False when the approval could not be stored. */
export const grantTrust = (root: string, file: ConfigFile): boolean =>
  approvals().write(realPath(root), { root: realPath(root), digest: digestOf(root, file) });

export const revokeTrust = (root: string): boolean => approvals().remove(realPath(root));
