import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/store/database.js';
import { claimInteraction } from '../../src/store/interactions.js';
import { MIGRATIONS } from '../../src/store/migrations.js';
import { openSqlite } from '../../src/store/sqlite.js';
import { openTerminal, startCampaign } from '../support/terminal.js';

test('the file is in WAL mode, synced on every commit, and readable by its owner only', async () => {
  const { app, path } = await startCampaign();
  expect([app.db.get('PRAGMA journal_mode'), app.db.get('PRAGMA synchronous')]).toEqual([
    { journal_mode: 'wal' },
    { synchronous: 2 },
  ]);
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
});

test('a copy is made before a migration runs, and the older release can go back to it', async () => {
  const game = await startCampaign();
  const { path } = game;
  game.restart();
  const upgraded = openDatabase(path, { migrations: [...MIGRATIONS, "UPDATE campaigns SET name = 'Migrated'"] });
  expect(upgraded.get('SELECT name, user_version FROM campaigns, pragma_user_version')).toEqual({
    name: 'Migrated',
    user_version: MIGRATIONS.length + 1,
  });
  upgraded.close();
  copyFileSync(
    join(
      dirname(path),
      readdirSync(dirname(path)).find((name) => name.endsWith('.bak')),
    ),
    path,
  );
  expect((await game.result('/campaign show')).name).toBe('Saltmarsh');
});

test('a migration that fails leaves the database as it was', async () => {
  const game = await startCampaign();
  game.restart();
  expect(() =>
    openDatabase(game.path, { migrations: [...MIGRATIONS, 'DELETE FROM campaigns; NOT SQL'] }).get('SELECT 1'),
  ).toThrow(expect.objectContaining({ cause: expect.objectContaining({ message: expect.stringMatching(/syntax/) }) }));
  expect((await game.result('/campaign show')).name).toBe('Saltmarsh');
});

test.each([
  ['from a newer version', 'PRAGMA user_version = 99', /newer Lifethread/],
  ['of another program', 'CREATE TABLE recipes (name)', /another program/],
])('a database %s is refused untouched, and rolls still work', async (_case, sql, reason) => {
  const game = openTerminal();
  openSqlite(game.path).exec(sql).close();
  const before = readFileSync(game.path);
  expect((await game.answer('/campaign start name:A rules:tao date:1 May 1650')).error).toMatch(reason);
  expect((await game.answer('/deathage race:human dice:11 3')).result.age).toBe(87);
  expect(readFileSync(game.path).equals(before)).toBe(true);
});

test('if the store throws part way, the user gets an apology and nothing is half done', async () => {
  const game = await startCampaign();
  game.app.db.run("CREATE TRIGGER fail BEFORE INSERT ON history BEGIN SELECT raise(ABORT, 'no'); END");
  const before = game.rows();
  expect((await game.answer('/character add name:Ann race:human age:30')).error).toMatch(/Sorry.*nothing was changed/);
  expect([game.rows(), game.reported.length]).toEqual([before, 1]);
});

test('an interaction is claimed once, across a restart', async () => {
  const { app, restart } = await startCampaign();
  const claim = () => app.db.write(() => claimInteraction(app.db, '123'));
  expect(await claim()).toBe(true);
  restart();
  expect(await claim()).toBe(false);
});
