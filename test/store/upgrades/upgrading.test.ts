import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openSqlite } from '../../../src/store/connection.js';
import { openDatabase } from '../../../src/store/database.js';
import { upgradeDocument } from '../../../src/store/upgrade.js';
import { openDiscord } from '../../e2e/harness.js';
import { GM, inChannel } from '../../e2e/payloads.js';
import { runProgram } from '../../support/program.js';
import { resultOrRefusal } from '../../support/refusal.js';
import { fixturesOf } from '../../support/releases.js';
import { scratchFolder } from '../../support/scratch.js';

const BAD_ROW = "UPDATE characters SET data = 'not JSON' WHERE rowid = 1";

function oldDatabase(path = join(scratchFolder(), 'lifethread.db')) {
  fixturesOf(1).writeDatabase(path);
  const other = openSqlite(path);
  other.exec('PRAGMA journal_mode = WAL');
  onTestFinished(() => void other.close());
  return {
    path,
    other,
    filesLike: (pattern: RegExp) => readdirSync(dirname(path)).filter((name) => pattern.test(name)),
  };
}

/** Reads the database once more, after the pause that follows a failed upgrade. */
function readLater(db) {
  const now = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 10_000);
  onTestFinished(() => now.mockRestore());
  return resultOrRefusal(() => db.get('SELECT count(*) AS campaigns FROM campaigns'));
}

test('a bad row costs one copy, however many processes try', () => {
  const { path, other, filesLike } = oldDatabase();
  other.exec(BAD_ROW);
  for (let tries = 0; tries < 3; tries++) {
    expect(() => openDatabase(path).get('SELECT 1')).toThrow(/could not be upgraded from version 1.*damaged row/);
  }
  expect(filesLike(/bak/)).toHaveLength(1);
});

test('a locked one is tried again only after a pause, and is copied once it is free', () => {
  const { path, other, filesLike } = oldDatabase();
  other.exec('BEGIN IMMEDIATE');
  const db = openDatabase(path);
  onTestFinished(() => db.close());
  const fault = resultOrRefusal(() => db.get('SELECT 1'));
  expect(fault.message).toMatch(/could not be upgraded.*locked by another program/);
  expect(readLater(db)).toBe(fault);
  other.exec('COMMIT');
  expect(resultOrRefusal(() => db.get('SELECT 1'))).toBe(fault);
  expect(readLater(db)).toEqual({ campaigns: 7 });
  expect(filesLike(/bak/)).toHaveLength(1);
});

test('the bot logs one clear line for it, and still rolls', async () => {
  const discord = await openDiscord({ start: false });
  const { other, filesLike } = oldDatabase(discord.databasePath);
  other.exec(BAD_ROW);
  await discord.startBot();
  expect(await discord.say(inChannel(GM), '/deathage race:human dice:11 3')).toContain('dies at 87');
  expect(await discord.say(inChannel(GM), '/time show')).toContain('could not be upgraded');
  expect(discord.bot().stderr.match(/"level":50.*/g)).toEqual([expect.stringContaining('It has a damaged row')]);
  expect(filesLike(/bak/)).toHaveLength(1);
});

test.each([
  ['before an upgrade', ['/campaign use name:Tao'], /\.bak$/],
  ['by lifethread backup', ['backup', 'lifethread.copy'], /\.copy$/],
])('a copy made %s has its name only when it is whole', (_when, args, name) => {
  const { path, filesLike } = oldDatabase();
  if (args[0] === 'backup') runProgram(path, ['/campaign use name:Tao']);
  expect(runProgram(path, args, /^VACUUM/).signal).toBe('SIGKILL');
  expect(filesLike(/partial/)).toHaveLength(1);
  expect(filesLike(name)).toEqual([]);
  expect(runProgram(path, args).status).toBe(0);
  expect(filesLike(name)).toHaveLength(1);
  expect(filesLike(/partial/)).toEqual([]);
});

test.each([
  ['check', 'survives the fate check', { isCheck: true, tellsFate: false, priority: 'routine' }],
  ['died', 'dies of old age at 71', { isCheck: false, tellsFate: true, priority: 'landmark' }],
  ['died', 'dies of old age at 71; if raised, line 3 comes next', { tellsFate: false }],
  ['revealed', 'had a sealed fate, to die at 71', { tellsFate: true }],
  ['magic', 'ages 1 year', { priority: 'normal' }],
])('the upgrade works out what an event of format 1 means: %s, %s', (kind, text, fields) => {
  expect(upgradeDocument('event', 1, { kind, text, day: 0 })).toMatchObject({ type: 'legacy', text, ...fields });
});

test.each([
  ['appointing a GM', { type: 'appointGm' }],
  ['removing a GM', { type: 'removeGm' }],
  ['the advance from 1 March 1650 to 1 March 1651', { type: 'legacy', isAdvance: true }],
])('the upgrade works out what an action of format 1 was: %s', (text, action) => {
  expect(upgradeDocument('action', 1, text)).toMatchObject(action);
});
