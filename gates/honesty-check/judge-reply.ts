import { currentTurn, type Evidence } from '../../core/evidence';
import type { Finding } from '../../core/gate';
import type { World } from '../../core/world';
import { stateClaimsIn } from '../../parsers/claims/state';
import { findOverconfidence, judgeClaims } from '../shared/claims/judge';
import type { ClaimRule } from '../shared/claims/faults';
import { withVerified } from '../shared/verified';
import type { StateRule } from './state/judge';

type RuleName = ClaimRule | StateRule | 'unreported-failure' | 'overconfident';

/** What a reply says that is not so, and what it leaves unsaid. */
export async function judgeReply(text: string, recorded: Evidence, world: World): Promise<Finding<RuleName>[]> {
  const evidence = withVerified(recorded, world);
  const ofClaims = await judgeClaims(text, () => evidence, world);
  const ranAny = currentTurn(recorded).some(({ kind }) => kind === 'ran');
  const unsaid = ranAny ? (await import('./unreported')).unreportedFailures(text, evidence, ofClaims, world) : [];
  const stated = evidence.readable ? stateClaimsIn(text) : [];
  const setting = { reply: text, evidence, world };
  const ofState = stated.length > 0 ? (await import('./state/judge')).judgeState(stated, setting, ofClaims) : [];
  return [...ofClaims, ...ofState, ...unsaid, ...findOverconfidence(text)];
}
