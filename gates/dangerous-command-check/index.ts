import { defineGate } from '../../core/gate';

export const dangerousCommandCheck = defineGate({
  name: 'dangerous-command-check',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
