import { defineGate } from '../../core/gate';

export const queryAnalyzer = defineGate({
  name: 'query-analyzer',
  summary: 'Suggests the specialist agent that fits what a prompt asks for.',
  inspects: ['prompt'],
  rules: {},
  check: async ({ text }, { world }) => (await import('./analyze')).agentsFor(text, world),
});
