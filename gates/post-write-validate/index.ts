import { defineGate } from '../../core/gate';

export const postWriteValidate = defineGate({
  name: 'post-write-validate',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
