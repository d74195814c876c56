import { defineGate } from '../../core/gate';
import { rules } from './rules';

export const dangerousCommandCheck = defineGate({
  name: 'dangerous-command-check',
  summary: 'Stops destructive shell commands, and asks git what would be lost before it asks the user.',
  inspects: ['command', 'mcp'],
  approvable: true,
  rules,
  onFailure: 'no-verdict',
  async check(subject, context) {
    if (subject.kind === 'mcp') return (await import('./mcp')).judgeMcp(subject);
    return (await import('./judge')).judgeCommand(subject, context);
  },
});
