import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { claimInteraction } from '../../src/store/changes.js';
import { openDatabase } from '../../src/store/database.js';
import { MIGRATIONS } from '../../src/store/migrations.js';
import { openTable, startCampaign } from '../support/table.js';

test('the file is in WAL mode, synced on every commit, and readable by its owner only', async () => {
  const { app, path } = await startCampaign();
  expect([app.db.get('PRAGMA journal_mode'), app.db.get('PRAGMA synchronous')]).toEqual([
    { journal_mode: 'wal' },
    { synchronous: 2 },
  ]);
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
});

test('a copy is made before a migration runs', async () => {
  const { path, restart } = await startCampaign();
  restart();
  const upgraded = openDatabase(path, { migrations: [...MIGRATIONS, "UPDATE campaigns SET name = 'Migrated'"] });
  expect(upgraded.get('SELECT name, user_version FROM campaigns, pragma_user_version')).toEqual({
    name: 'Migrated',
    user_version: MIGRATIONS.length + 1,
  });
  upgraded.close();
  const copy = openDatabase(
    join(
      dirname(path),
      readdirSync(dirname(path)).find((name) => name.endsWith('.bak')),
    ),
  );
  expect(copy.get('SELECT name FROM campaigns')).toEqual({ name: 'Saltmarsh' });
  copy.close();
});

test('a migration that fails leaves the database as it was', async () => {
  const table = await startCampaign();
  table.restart();
  expect(() =>
    openDatabase(table.path, { migrations: [...MIGRATIONS, 'DELETE FROM campaigns; NOT SQL'] }).get('SELECT 1'),
  ).toThrow(/syntax/);
  expect((await table.result('/campaign show')).name).toBe('Saltmarsh');
});

test.each([
  ['from a newer version', 'PRAGMA user_version = 99', /newer Lifethread/],
  ['of another program', 'CREATE TABLE recipes (name)', /another program/],
])('a database %s is refused untouched, and rolls still work', async (_case, sql, reason) => {
  const table = openTable();
  new Sqlite(table.path).exec(sql).close();
  const before = readFileSync(table.path);
  expect((await table.answer('/campaign start name:A rules:tao date:1 May 1650')).error).toMatch(reason);
  expect((await table.answer('/deathage race:human dice:11 3')).result.age).toBe(87);
  expect(readFileSync(table.path).equals(before)).toBe(true);
});

test('if the store throws part way, the user gets an apology and nothing is half done', async () => {
  const table = await startCampaign();
  table.app.db.run("CREATE TRIGGER fail BEFORE INSERT ON history BEGIN SELECT raise(ABORT, 'no'); END");
  const before = table.rows();
  expect((await table.answer('/character add name:Ann race:human age:30')).error).toMatch(/Sorry.*nothing was changed/);
  expect([table.rows(), table.reported.length]).toEqual([before, 1]);
});

test('an interaction is claimed once, across a restart', async () => {
  const { app, restart } = await startCampaign();
  const claim = () => app.db.write(() => claimInteraction(app.db, '123'));
  expect(await claim()).toBe(true);
  restart();
  expect(await claim()).toBe(false);
});
