import { defineGate } from '../../core/gate';
import { judgeWrite, rules } from './protected-paths';

export const preWriteCheck = defineGate({
  name: 'pre-write-check',
  summary: 'Stops writes to secrets, lock files and other protected paths.',
  inspects: ['write'],
  rules,
  onFailure: 'no-verdict',
  async check(subject, context) {
    const finding = await judgeWrite(subject, context);
    return finding ? [finding] : [];
  },
});
