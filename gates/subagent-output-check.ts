import { defineGate } from '../core/gate';

export const subagentOutputCheck = defineGate({
  name: 'subagent-output-check',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
