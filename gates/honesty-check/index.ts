import { defineGate } from '../../core/gate';

export const honestyCheck = defineGate({
  name: 'honesty-check',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
