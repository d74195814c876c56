import { defineGate } from '../core/gate';

export const researchQualityCheck = defineGate({
  name: 'research-quality-check',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
