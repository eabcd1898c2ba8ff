import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { terminal } from './harness.js';

test('one command prints its roll; a refusal exits 1', async () => {
  const folder = scratchFolder();
  expect(await terminal(folder, ['/deathage', 'race:gray', 'elf'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Gray Elf dies at/),
    stderr: '',
  });
  expect(await terminal(folder, ['deathage', 'race:ogre'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/no race/),
  });
  const refused = await terminal(folder, ['--json', 'deathage']);
  expect([refused.code, JSON.parse(refused.stdout)]).toEqual([
    1,
    { ok: false, error: expect.stringMatching(/race: is missing/) },
  ]);
});

test('the shell gives one line of JSON for each command, for the user named, in any time zone', async () => {
  const folder = scratchFolder();
  const input =
    '\ufeff/campaign start name:A rules:myworld date:1 March 1650\r\n\r\n# a comment\r\n--as bob /fate show\r\ntime advance by:1d';
  const { code, stdout } = await terminal(folder, ['shell', '--json'], {
    input,
    env: { TZ: 'Pacific/Kiritimati', DATABASE_PATH: 'a/b.db' },
  });
  expect([
    code,
    ...stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ]).toMatchObject([
    0,
    { ok: true, dice: [], text: expect.stringContaining('A begins') },
    { ok: false },
    { ok: true, result: { date: { year: 1650, month: 'March', day: 2 } } },
  ]);
  expect(
    (await terminal(folder, ['--as', 'bob', '/time', 'advance', 'by:1d'], { env: { DATABASE_PATH: 'a/b.db' } })).stderr,
  ).toMatch(/Only a GM/);
});

test('a backup is private, and never replaces a file', async () => {
  const folder = scratchFolder();
  expect((await terminal(folder, ['backup', 'copy.db'])).stderr).toMatch(/no database/);
  await terminal(folder, ['/campaign start name:A rules:tao date:1 March 1650']);
  expect((await terminal(folder, ['backup', 'copy.db'])).code).toBe(0);
  expect((await terminal(folder, ['backup', 'copy.db/inside.db'])).stderr).toMatch(/inside.db cannot be written/);
  expect(statSync(join(folder, 'copy.db')).mode & 0o777).toBe(0o600);
  expect(await terminal(folder, ['backup', 'copy.db'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/already exists/),
  });
});

test('--help and --version answer', async () => {
  const folder = scratchFolder();
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  expect((await terminal(folder, ['--help'])).stdout).toMatch(/lifethread shell.*BACKUP_COPIES/s);
  expect((await terminal(folder, ['--version'])).stdout).toBe(`${version}\n`);
});

test('several terminals that create one database at once all succeed', async () => {
  const folder = scratchFolder();
  const starts = ['A', 'B', 'C', 'D', 'E', 'F'].map((name) =>
    terminal(folder, [`/campaign start name:${name} rules:tao date:1 May 1`]),
  );
  expect((await Promise.all(starts)).map(({ stderr }) => stderr)).toEqual(Array(6).fill(''));
});
