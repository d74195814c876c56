/** One thing that happened in a conversation, whatever the host. */
export type Step =
  | { kind: 'prompt'; text: string; /** Milliseconds since the epoch. */ at?: number }
  | {
      kind: 'wrote';
      /** Absolute. */ path: string;
      /** `null` for a new file; absent when unknown. */ before?: string | null;
    }
  | { kind: 'ran'; command: string; cwd: string; exitCode?: number; output: string }
  | { kind: 'browsed'; tool: 'search' | 'fetch'; /** Every address that the call opened or showed. */ urls: string[] }
  /** Something whose effects cannot be read: an unfamiliar tool, or a subagent with no transcript. */
  | { kind: 'opaque'; what: string };

export interface Evidence {
  /** False when there was no transcript to read. */
  readable: boolean;
  steps: Step[];
}

export const NO_EVIDENCE: Evidence = { readable: false, steps: [] };

/** The steps from the user's last prompt on, that prompt included. */
export const currentTurn = ({ steps }: Evidence): Step[] =>
  steps.slice(
    Math.max(
      0,
      steps.findLastIndex((step) => step.kind === 'prompt'),
    ),
  );
