import { defineGate } from '../core/gate';

export const stopVerify = defineGate({ name: 'stop-verify', summary: '', inspects: [], rules: {}, check: () => [] });
