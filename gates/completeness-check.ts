import { defineGate } from '../core/gate';

export const completenessCheck = defineGate({
  name: 'completeness-check',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
