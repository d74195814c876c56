// A masked copy that is compared with the file later has to tell an old credential from a new one.
import { fingerprint } from '../text';
import { credentialsIn } from './credentials';
import { crossedOut, overwrite, secretsIn } from './mask';

/** Twelve bits tell a credential from the next one, and from a placeholder, but do not give it away. */
const SEAL_LENGTH = 3;
const LONGEST_PREFIX = 60;

const sealOf = (value: string): string => crossedOut(value).replace(/xxx/, fingerprint(value).slice(-SEAL_LENGTH));

const isSealed = (value: string): boolean =>
  value.includes('xxx') && value.replace(/\\.|[x\W_]/g, '').length <= SEAL_LENGTH;

/** Masks a text, and leaves a seal in the place of each credential. Sealing it again changes nothing. */
export function sealSecrets(text: string): string {
  const secrets = secretsIn(text).filter(({ start, end }) => !isSealed(text.slice(start, end)));
  if (secrets.length === 0) return text;
  const masked = overwrite(text, secrets);
  let [result, done] = ['', 0];
  for (const { start, end } of credentialsIn(text)) {
    result += masked.slice(done, start) + sealOf(text.slice(start, end));
    done = end;
  }
  return result + masked.slice(done);
}

/** Puts back into a sealed copy the credentials that the current text still holds. */
export function unsealed(copy: string, current: string): string {
  const credentials = copy.includes('xxx') ? credentialsIn(current) : [];
  const sealed = credentials.length > 0 ? sealSecrets(current) : '';
  return credentials.reduce((text, { start, end }) => {
    // A token's prefix may have been masked with it.
    const prefix = /[\w.:/-]*$/.exec(current.slice(Math.max(0, start - LONGEST_PREFIX), start))![0];
    const from = start - prefix.length;
    return text.replaceAll(sealed.slice(from, end), () => current.slice(from, end));
  }, copy);
}
