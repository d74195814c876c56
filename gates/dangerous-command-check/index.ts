import { defineGate } from '../../core/gate';
import { rules } from './rules';

export const dangerousCommandCheck = defineGate({
  name: 'dangerous-command-check',
  summary: 'Stops destructive shell commands, and asks git what would be lost before it asks the user.',
  inspects: ['command'],
  approvable: true,
  rules,
  onFailure: 'no-verdict',
  check: async (subject, context) => (await import('./judge')).judgeCommand(subject, context),
});
