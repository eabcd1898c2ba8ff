import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/database.js';
import { claimInteraction } from '../../src/store/interactions.js';
import { MIGRATIONS } from '../../src/store/migrations.js';
import { runProgram } from '../support/program.js';
import { scratchFolder } from '../support/scratch.js';
import { execSql } from '../support/sql.js';
import { openTerminal, startCampaign } from '../support/terminal.js';

test('the file is in WAL mode, synced on every commit, and readable by its owner only', async () => {
  const game = openTerminal();
  const { app, path } = game;
  await game.run('/campaign start name:A rules:tao date:1 May 1650');
  expect([app.db.get('PRAGMA journal_mode'), app.db.get('PRAGMA synchronous')]).toEqual([
    { journal_mode: 'wal' },
    { synchronous: 2 },
  ]);
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
});

test('foreign keys are enforced, erased data is overwritten, and the bot never blocks on a lock', async () => {
  const { app } = await startCampaign();
  expect(['foreign_keys', 'secure_delete', 'busy_timeout'].map((name) => app.db.get(`PRAGMA ${name}`))).toEqual([
    { foreign_keys: 1 },
    { secure_delete: 1 },
    { timeout: 0 },
  ]);
});

test('closing empties the write-ahead log, so that nothing erased stays in it', async () => {
  const game = await startCampaign();
  await game.run('/character add name:Zebulon race:human age:30');
  await game.app.db.write(() => game.app.db.run('DELETE FROM campaigns'));
  const files = [game.path, `${game.path}-wal`];
  const holdName = () => files.some((file) => existsSync(file) && readFileSync(file).includes('Zebulon'));
  expect(holdName()).toBe(true);
  game.restart();
  expect(holdName()).toBe(false);
});

test('the program leaves only the database behind when it ends', () => {
  const folder = scratchFolder();
  expect(runProgram(join(folder, 'a.db'), ['/campaign start name:A rules:tao date:1 May 1650']).status).toBe(0);
  expect(readdirSync(folder)).toEqual(['a.db']);
});

test.each(['get', 'all'])('a damaged page is explained, when it is found by %s', async (method) => {
  const game = await startCampaign();
  const { rootpage } = game.app.db.get("SELECT rootpage FROM sqlite_schema WHERE name = 'campaigns'");
  game.restart();
  const path = join(scratchFolder(), 'damaged.db');
  writeFileSync(path, readFileSync(game.path).fill(7, (rootpage - 1) * 4096, rootpage * 4096));
  const db = openDatabase(path);
  onTestFinished(() => db.close());
  expect(() => db[method]('SELECT * FROM campaigns')).toThrow(/damaged.*restore a backup/);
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
  const copy = readdirSync(dirname(path)).find((name) => name.endsWith('.bak'));
  for (const ending of ['', '-wal', '-shm']) rmSync(path + ending, { force: true });
  copyFileSync(join(dirname(path), copy), path);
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
  execSql(game.path, sql);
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
