// What may be written to the state outside a checkpoint.
import { holdsPrivateKey, isEnvFile, isKeyName } from '../../core/file-kinds';
import { maskSecrets, sealSecrets } from '../../core/secrets';
import { shorten } from '../../core/text';

/** A command or a message, masked and short. */
export const storableLine = (text: string): string => shorten(maskSecrets(text.slice(0, 10_000)), 300);

/** Secrets are masked, and files that are nothing but secrets are not kept at all. */
export function storableText<Absent extends null | undefined>(
  path: string,
  text: string | Absent,
): string | Absent | undefined {
  if (typeof text !== 'string') return text;
  return isEnvFile(path) || isKeyName(path) || holdsPrivateKey(text) ? undefined : sealSecrets(text);
}
