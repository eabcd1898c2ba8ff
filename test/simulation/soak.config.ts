import { defineConfig } from 'vitest/config';

/** The long seeded run, and the tests that draw random samples, with their large samples. */
export default defineConfig({
  test: {
    env: { SOAK: 'true' },
    testTimeout: 0,
    disableConsoleIntercept: true,
    projects: [
      { extends: true, test: { name: 'seeded run', include: ['test/simulation/*.soak.ts'] } },
      {
        extends: true,
        test: {
          name: 'samples',
          include: process.env.GAME ? [] : ['test/{calendar,campaign,commands,roster,rules,store,views}/**/*.test.ts'],
          setupFiles: ['test/support/setup.ts'],
          isolate: false,
        },
      },
    ],
  },
});
