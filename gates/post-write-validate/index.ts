import { defineGate } from '../../core/gate';

export const postWriteValidate = defineGate({
  name: 'post-write-validate',
  summary: 'Finds syntax errors and leftover conflict markers.',
  inspects: ['file'],
  rules: {
    'syntax-error': {
      severity: 'block',
      summary: 'A JS, TS, JSON, YAML, TOML, Python or shell file that does not parse.',
      help: 'Mend the syntax.',
    },
    'conflict-marker': {
      severity: 'block',
      summary: 'A marker left from a merge conflict.',
      help: 'Resolve the conflict, and delete its markers.',
    },
  },
  check: async (file, { world }) => (await import('./validate')).validate(file, world),
});
