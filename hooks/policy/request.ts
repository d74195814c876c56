// What the user has asked for, in their own words.
import { asString } from '../../core/json';
import { maskSecrets } from '../../core/secrets';
import type { Run } from './run';

const LONGEST_REQUEST = 20_000;
/** A prompt that only sends the agent on, or lets a call through. */
const GO_AHEAD =
  /^(?:(?:yes|yep|ok(?:ay)?|sure|please|continue|proceed|go (?:on|ahead)|do it|allow [\da-f]{6})\W*){1,4}$/i;

export const requestOf = ({ session }: Run): string | undefined => asString(session.read('request'));

export function noteRequest({ event, session }: Run<'prompt'>): void {
  const typed = event.typedByUser.join('\n').trim().slice(0, LONGEST_REQUEST);
  if (!GO_AHEAD.test(typed)) session.write('request', maskSecrets(typed));
}
