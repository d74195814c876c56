import { type Evidence, NO_EVIDENCE } from '../../core/evidence';

export const readEvidence = (_transcriptPath: string | undefined): Evidence => NO_EVIDENCE;
