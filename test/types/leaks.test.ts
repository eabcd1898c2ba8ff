import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('a view for the table cannot be handed a fate or a hidden character', () => {
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  expect(spawnSync('npx', ['tsc', '-p', join(cwd, 'tsconfig.json')], { cwd, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
