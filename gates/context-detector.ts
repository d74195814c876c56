import { defineGate } from '../core/gate';

export const contextDetector = defineGate({
  name: 'context-detector',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
