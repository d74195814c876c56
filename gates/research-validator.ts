import { defineGate } from '../core/gate';

export const researchValidator = defineGate({
  name: 'research-validator',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
