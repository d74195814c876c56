import { defineGate } from '../../core/gate';

export const skillActivationPrompt = defineGate({
  name: 'skill-activation-prompt',
  summary: '',
  inspects: [],
  rules: {},
  check: () => [],
});
