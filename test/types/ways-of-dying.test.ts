import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('only a way of dying itself compares its kind, so that the compiler can name every other place', () => {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const files = ['src', 'commands'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const comparing = files
    .filter((file) => file.endsWith('.ts') && !file.startsWith(join('src', 'campaign', 'mortality')))
    .filter((file) =>
      /kind [=!]== '(deathAge|fateChecks|never)'|' in mortality/.test(readFileSync(join(root, file), 'utf8')),
    );
  expect(files.length).toBeGreaterThan(200);
  expect(comparing).toEqual([]);
});
