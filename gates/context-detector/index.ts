import { defineGate } from '../../core/gate';

export const contextDetector = defineGate({
  name: 'context-detector',
  summary: 'Suggests a specialist agent for a file, by the words of its path and by its content.',
  inspects: ['file'],
  judgesPathAlone: true,
  rules: {},
  check: async (file) => (await import('./specialists')).suggestionsFor(file),
});
