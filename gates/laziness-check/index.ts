import { defineGate } from '../../core/gate';

export const lazinessCheck = defineGate({
  name: 'laziness-check',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
