import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

/** The compiler's codes for a value of the wrong type. An unknown name or a missing argument has another. */
const WRONG_TYPE = /^TS(2322|2345|2739|2740|2741)$/;

test('a view for the table cannot be handed a fate or a hidden character', () => {
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  const lines = readFileSync(join(cwd, 'leaks.ts'), 'utf8').split('\n');
  const marked = lines.flatMap((line, index) => (line.includes('// Leak:') ? [`leaks.ts:${index + 1}`] : []));
  const { stdout } = spawnSync('npx', ['tsc', '-p', join(cwd, 'tsconfig.json')], { cwd, encoding: 'utf8' });
  const errors = [...stdout.matchAll(/([^/\s]+)\((\d+),\d+\): error (TS\d+)/g)];
  expect(marked).toHaveLength(8);
  expect(errors.map(([, file, line, code]) => [`${file}:${line}`, code])).toEqual(
    marked.map((place) => [place, expect.stringMatching(WRONG_TYPE)]),
  );
});
