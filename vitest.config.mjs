import { defineConfig } from 'vitest/config';

// The time limits only end a hung test, and fuzzing has none. Speed is measured by the benchmark.
const patient = { testTimeout: process.env.FUZZ_RUNS ? 0 : 180_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    // Most tests wait for a child process, so no core is kept free.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**', 'test/host/**', 'test/other-hosts/**', 'test/adoption/**'],
          ...patient,
        },
      },
      { test: { name: 'host', include: ['test/host/*.test.ts'], ...patient } },
      { test: { name: 'other-hosts', include: ['test/other-hosts/*.test.ts'], ...patient } },
      { test: { name: 'browser', include: ['test/browser/*.test.ts'], ...patient } },
      { test: { name: 'adoption', include: ['test/adoption/*.test.ts'], ...patient } },
    ],
  },
});
