import type { Config } from '../../../../core/config';
import { Uncheckable } from '../../../../core/errors';
import type { GateContext } from '../../../../core/gate';
import { worldOf } from '../../../../workspace/project/world';

/** The machine as a past session's gates see it. Today's disk says nothing about that day, so it is not consulted. */
export function pastContext(root: string, config: Config, now: () => number): GateContext {
  const today = worldOf(root);
  const notes = new Map<string, unknown>();
  const seen = new Set<string>();
  return {
    config: { ...config, verify: [], custom: [] },
    world: {
      ...today,
      home: /^\/(?:home|Users)\/[^/]+/.exec(root)?.[0] ?? today.home,
      now,
      kindOf: () => undefined,
      realPath: (path) => path,
      list: () => [],
      readText: () => undefined,
      git: () => undefined,
      compilePython: async () => undefined,
      run: () => Promise.reject(new Uncheckable('a replay runs no command')),
      recall: (name) => notes.get(name),
      remember: (name, value) => void notes.set(name, value),
      firstTime: (key) => !seen.has(key) && Boolean(seen.add(key)),
    },
  };
}
