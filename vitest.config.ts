import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const SEEDED_RUN = 'test/simulation/*.test.ts';
const END_TO_END = 'test/e2e/*.test.ts';
const HEAVIEST = 'test/e2e/*.heavy.test.ts';

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    // Vitest would leave one core idle, and much of an end-to-end test is waiting.
    maxWorkers: availableParallelism() + 2,
    testTimeout: 90_000,
    hookTimeout: 60_000,
    projects: [
      // It replaces some modules, so it needs its own copy of them all.
      { extends: true, test: { name: 'seeded run', include: [SEEDED_RUN] } },
      { extends: true, test: { name: 'end to end', include: [END_TO_END], exclude: [HEAVIEST], isolate: false } },
      // These run last, with a core each, so that no other test uses up the seconds that the bot allows a request.
      {
        extends: true,
        test: {
          name: 'heaviest',
          include: [HEAVIEST],
          maxWorkers: availableParallelism(),
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        test: { name: 'tests', include: ['test/**/*.test.ts'], exclude: [SEEDED_RUN, END_TO_END], isolate: false },
      },
    ],
  },
});
