import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/table/*.soak.ts'], testTimeout: 0, disableConsoleIntercept: true },
});
