import { defineGate } from '../core/gate';

/** It judges nothing. It is listed so that config can switch off the recording in `workspace/turn/`. */
export const fileEditTracker = defineGate({
  name: 'file-edit-tracker',
  summary: 'Records what a turn changed, so that the file gates can judge it at Stop.',
  inspects: [],
  onlyIn: 'session',
  rules: {},
  check: () => [],
});
