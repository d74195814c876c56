// Every finding passes through here on its way out of a gate, so no reporter, log or baseline ever holds a secret.
import type { Issue } from './result';
import { hideSecrets } from './secrets';

/** `hide` may know the text that the issue is about. Its excerpt is cut from a text that is hidden already. */
export const redacted = <Own extends Issue>(issue: Own, hide = hideSecrets): Own => ({
  ...issue,
  message: hide(issue.message),
  suggestion: hide(issue.suggestion),
});
