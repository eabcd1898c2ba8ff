import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { rotateDailyBackups } from '../../src/host/housekeeping.js';
import { dailyCopies, dailyCopyPath, deletePartialAndOldBakFiles } from '../../src/store/backups.js';
import { expireQuestions } from '../../src/store/questions.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';
import { KILL_AT, MAIN } from '../support/program.js';
import { execSql } from '../support/sql.js';
import { eventually, openDiscord, terminal } from './harness.js';
import { GM, inChannel } from './payloads.js';
import { untilPrinted } from './process.js';

const DAY = 86_400_000;
const START = '/campaign start name:A rules:myworld date:1 March 1650';

/** A database with one campaign, daily copies that are so many days old, and a way to start the bot on it. */
async function withCopies(...ages: number[]) {
  const discord = await openDiscord({ start: false });
  await discord.arrange([START]);
  const { databasePath } = discord;
  const earlier = ages.map((days) => dailyCopyPath(databasePath, Date.now() - days * DAY));
  mkdirSync(join(dirname(databasePath), 'backups'));
  for (const path of earlier) copyFileSync(databasePath, path);
  const copies = () => dailyCopies(databasePath, Date.now()).map(({ path }) => path);
  const start = (env = {}, command = undefined) =>
    untilPrinted(discord.launchBot({ BACKUP_COPIES: '', ...env }, command), 'Invite');
  return { discord, databasePath, earlier, copies, start };
}

test('the bot makes a copy when it first runs, and that restores as docs/hosting.md says', async () => {
  const { discord, databasePath, copies, start } = await withCopies();
  await start();
  await eventually(() => expect(copies()).toHaveLength(1));
  expect((await terminal(discord.folder, ['doctor'])).stdout).toContain('Backups: The newest is 0 hours old');
  await discord.type(inChannel(GM), '/time advance by:1y');

  discord.bot().child.kill('SIGKILL');
  await discord.bot().exited;
  for (const ending of ['-wal', '-shm']) rmSync(databasePath + ending, { force: true });
  copyFileSync(copies()[0], databasePath);
  await start();
  expect([await discord.say(inChannel(GM), '/time show'), copies().length]).toEqual([
    expect.stringContaining('1 March 1650'),
    1,
  ]);
});

test('it keeps the newest copies, and deletes only its own files', async () => {
  const { databasePath, earlier, copies, start } = await withCopies(2, 3, 4);
  const fileAged = (path: string, days: number) => {
    writeFileSync(path, '');
    utimesSync(path, new Date(), new Date(Date.now() - days * DAY));
    return path;
  };
  const folder = dirname(earlier[0]);
  const kept = [
    fileAged(join(folder, 'lifethread.db.mine.db'), 99),
    fileAged(join(folder, 'lifethread.db.mine.db.partial'), 99),
    fileAged(`${databasePath}.v2-1.bak`, 29),
    fileAged(`${dailyCopyPath(databasePath, 1)}.partial`, 0),
  ];
  const expired = [`${databasePath}.v1-1.bak`, `${databasePath}.pruned-1.bak`, `${earlier[0]}.partial`].map((path) =>
    fileAged(path, 31),
  );
  await start({ BACKUP_COPIES: '2' });
  await eventually(() => expect(copies()).toEqual([expect.any(String), earlier[0]]));
  expect([...kept, ...expired].filter((path) => existsSync(path))).toEqual(kept);
});

test('with BACKUP_COPIES=0 it makes none, and so keeps an old .bak', async () => {
  const { databasePath, copies } = await withCopies();
  const bak = `${databasePath}.v1-1.bak`;
  writeFileSync(bak, '');
  await rotateDailyBackups({ databasePath, backupCopies: 0 }, Date.now(), async (from, to) => copyFileSync(from, to));
  deletePartialAndOldBakFiles(databasePath, Date.now() + 99 * DAY);
  expect([copies(), existsSync(bak)]).toEqual([[], true]);
});

test('a kill during the daily backup leaves every earlier copy whole', async () => {
  const { discord, earlier, copies, start } = await withCopies(2, 3);
  const contents = () => earlier.map((path) => readFileSync(path));
  const before = contents();
  await start({ BACKUP_COPIES: '1', KILL_AT_SQL: 'integrity_check' }, [process.execPath, '--require', KILL_AT, MAIN]);
  await untilPrinted(discord.bot(), 'The daily backup failed', 'stderr');
  expect([copies(), contents()]).toEqual([earlier, before]);
  expect(readdirSync(dirname(earlier[0])).filter((name) => name.endsWith('.partial'))).toHaveLength(1);
});

test('a copy that fails its integrity check replaces nothing', async () => {
  const { discord, databasePath, earlier, copies, start } = await withCopies(2);
  execSql(databasePath, "PRAGMA foreign_keys = OFF; INSERT INTO gms VALUES (99, 'nobody')");
  await start({ BACKUP_COPIES: '1' });
  await untilPrinted(discord.bot(), 'failed its integrity check', 'stderr');
  expect(copies()).toEqual(earlier);
});

test('a question about making a campaign is erased after a day', async () => {
  const scene = await campaignOnDiscord('myworld');
  const question = await scene.type(START.replace(':A', ':B'));
  await expireQuestions(scene.app.db, Date.now() + 1);
  expect(wordsOf(await scene.press(question, 'Take it over'))).toContain('out of date');
});
