import { defineGate } from '../core/gate';

export const queryAnalyzer = defineGate({
  name: 'query-analyzer',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
