import { defineGate } from '../../core/gate';

export const tamperCheck = defineGate({ name: 'tamper-check', summary: '', inspects: [], rules: {}, check: () => [] });
