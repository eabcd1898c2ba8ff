import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { seededRoller } from '../../src/dice/roller.js';
import { openSqlite } from '../../src/store/connection.js';
import { querySql } from '../support/sql.js';
import { eventually, LIFETHREAD, openDiscord, terminal, textOf } from './harness.js';
import { ALICE, BOB, CHANNEL, GM, inChannel, inDm } from './payloads.js';

const AGE_ANN = '/character magic character:Ann years:1';

/** Ann is 0, so her age counts the changes applied. Her fate must never show. */
async function withAnn(options = {}) {
  const discord = await openDiscord(options);
  await discord.arrange([
    '/campaign start name:A rules:myworld date:1 March 1650',
    '/character add name:Ann race:human age:0 deathage:4321',
  ]);
  onTestFinished(() =>
    expect(textOf(...discord.seenBy(ALICE)) + discord.bot().stderr).not.toMatch(/4,321|age=4321|fated/),
  );
  let users = 0n;
  return Object.assign(discord, {
    age: async () =>
      Number(/Ann, (\d+)/.exec(textOf(...(await discord.type(inChannel(BOB), '/character show character:Ann'))))[1]),
    /** Each comes from a new player, so that a stream of them stays under the limit on one user's pace. */
    newcomer: () =>
      discord.payloadOf(inChannel(String(BigInt(BOB) + ++users)), `/character add name:N${users} race:elf age:9`),
  });
}

function inspect(path: string) {
  return {
    integrity: querySql(path, 'PRAGMA integrity_check')[0],
    names: querySql(path, "SELECT data ->> 'name' FROM characters WHERE campaign = 1"),
    records: querySql(path, 'SELECT count(*) FROM history WHERE campaign = 1')[0],
  };
}

test('SIGKILL at random moments loses no acknowledged change, and a replay applies none twice', async () => {
  const discord = await withAnn({ allowRejections: true });
  const roll = seededRoller('moments');
  let sent = 0;
  for (let round = 0; round < 5; round++) {
    const before = await discord.age();
    const stream = Array.from({ length: 14 }, () => discord.payloadOf(inChannel(GM), AGE_ANN));
    const answers = stream.map((payload) => discord.interact(payload));
    sent += stream.length;
    await answers[roll(1, 4).faces[0] - 1];
    await sleep(roll(1, 8).faces[0] - 1);
    discord.bot().child.kill('SIGKILL');
    await discord.bot().exited;
    await discord.startBot();
    const acknowledged = discord.messages.filter(({ interaction }) =>
      stream.some(({ id }) => id === interaction),
    ).length;
    expect(await discord.age()).toBeGreaterThanOrEqual(before + acknowledged);

    for (const payload of stream) discord.gateway.send(payload);
    await Promise.all(answers);
    expect(await discord.age()).toBe(sent);
  }
  expect(inspect(discord.databasePath)).toMatchObject({ integrity: 'ok', records: sent + 1 });
});

describe('Discord', () => {
  test('a dropped gateway resumes, and what was missed is done once', async () => {
    const discord = await withAnn();
    const seen = discord.payloadOf(inChannel(GM), AGE_ANN);
    await discord.deliver(seen);
    discord.gateway.drop();
    discord.gateway.send(seen);
    await discord.type(inChannel(GM), AGE_ANN);
    expect([discord.gateway.resumes(), discord.gateway.identified.length, await discord.age()]).toEqual([1, 1, 2]);
  });

  test.each([
    [429, false],
    [500, false],
    [500, true],
  ])(
    'an answer of %i (taking effect first: %s) still gives one change and one of each message',
    async (status, after) => {
      const discord = await withAnn({ allowRejections: after });
      discord.faults.push({ on: /callback/, status, after }, { on: /channels/, status, after });
      await discord.type(inDm(GM), AGE_ANN);
      expect(discord.faults).toEqual([]);
      expect(discord.messages).toMatchObject([{ onlyFor: GM }, { onlyFor: null }]);
      expect(await discord.age()).toBe(1);
    },
  );

  test('after an expired interaction the table still sees the change, and a private answer goes nowhere', async () => {
    const discord = await withAnn();
    for (const line of ['/fate show', AGE_ANN])
      discord.interact(discord.payloadOf(inChannel(GM), line), { expired: true });
    await eventually(() => expect(discord.messages).toMatchObject([{ channel: CHANNEL, onlyFor: null }]));
    expect(await discord.age()).toBe(1);
  });

  test.each([
    ['a deleted channel', [404, 10003]],
    ['a missing permission', [403, 50013]],
  ])('with %s, the change stands and the caller is told how to mend it', async (_case, answer) => {
    const discord = await withAnn();
    discord.brokenChannels.set(CHANNEL, answer);
    await discord.type(inDm(GM), AGE_ANN);
    await eventually(() =>
      expect(textOf(...discord.seenBy(GM))).toMatch(/change stands.*Send Messages.*campaign edit/s),
    );
    expect(await discord.age()).toBe(1);
  });
});

describe('the database', () => {
  const rollsStillWork = async (discord) =>
    expect(textOf(...(await discord.type(inChannel(ALICE), '/deathage race:human dice:11 3')))).toMatch(/dies at 87/);

  test('locked: a clear message, rolls and reads go on meanwhile, and it recovers', async () => {
    const discord = await withAnn({ speed: 3 });
    const other = openSqlite(discord.databasePath, { timeout: 5000 });
    other.exec('BEGIN IMMEDIATE');
    const waiting = discord.interact(discord.payloadOf(inChannel(GM), AGE_ANN));
    await rollsStillWork(discord);
    await waiting;
    await eventually(() => expect(textOf(...discord.seenBy(GM))).toMatch(/locked.*Nothing was changed/));
    expect(await discord.age()).toBe(0);
    other.close();
    await discord.type(inChannel(GM), AGE_ANN);
    expect(await discord.age()).toBe(1);
  });

  test('locked for a moment: the post arrives late, and its placeholder is deleted', async () => {
    const discord = await withAnn();
    const other = openSqlite(discord.databasePath, { timeout: 5000 });
    other.exec('BEGIN IMMEDIATE');
    const payload = discord.payloadOf(inChannel(GM), AGE_ANN);
    const waiting = discord.interact(payload);
    await eventually(() => expect(discord.interactions.get(payload.id).type).toBe(5));
    other.close();
    await waiting;
    await eventually(() => expect(discord.interactions.get(payload.id).isDeleted).toBe(true));
    expect(textOf(discord.seenBy(GM).at(-1))).toContain('Ann ages 1 year');
  });

  test('full: a clear message, and all that was acknowledged is kept', async () => {
    const discord = await withAnn();
    discord.bot().child.kill('SIGKILL');
    await discord.startBot(['bash', '-c', 'ulimit -f 300; exec "$0" "$1"', ...LIFETHREAD]);
    const answers = [];
    while (!answers.at(-1)?.includes('Not done') && answers.length < 100)
      answers.push(textOf((await discord.interact(discord.newcomer())).original));
    expect(answers.at(-1)).toMatch(/disk is full.*Nothing was changed/);
    await rollsStillWork(discord);
    expect(inspect(discord.databasePath)).toMatchObject({ integrity: 'ok', names: { length: answers.length } });
  });

  test('corrupt: a clear message, the file is left alone, and rolls still work', async () => {
    const discord = await openDiscord({ start: false });
    const garbage = 'not a database '.repeat(500);
    mkdirSync(dirname(discord.databasePath));
    writeFileSync(discord.databasePath, garbage);
    await discord.startBot();
    const refusal = await discord.type(inChannel(GM), '/campaign start name:A rules:tao date:1 May 1650');
    expect([refusal[0].onlyFor, textOf(...refusal)]).toEqual([GM, expect.stringMatching(/damaged.*restore a backup/)]);
    await rollsStillWork(discord);
    expect(readFileSync(discord.databasePath, 'utf8')).toBe(garbage);
  });

  test('shared with the terminal and backed up under load, it loses nothing, and the backup restores', async () => {
    const discord = await withAnn();
    let busy = true;
    const added = ['Ann'];
    const load = (async () => {
      while (busy && added.length < 450) {
        const { original } = await discord.interact(discord.newcomer());
        added.push(/^N\d+/.exec(textOf(original))[0]);
        await sleep(15);
      }
    })();
    const input = [
      '/campaign start name:T rules:tao date:1 March 1650',
      ...Array(100).fill('/time advance by:1d'),
    ].join('\n');
    const shell = await terminal(discord.folder, ['shell', '--json'], { input });
    const beforeBackup = [...added];
    const backup = await terminal(discord.folder, ['backup', 'copy.db']);
    busy = false;
    await load;

    expect(JSON.parse(shell.stdout.trim().split('\n').at(-1)).result.date).toEqual({
      year: 1650,
      month: 'June',
      day: 9,
    });
    expect(inspect(discord.databasePath).names.sort()).toEqual(added.sort());
    const copy = inspect(join(discord.folder, 'copy.db'));
    expect([backup.code, copy.integrity, copy.records]).toEqual([0, 'ok', copy.names.length]);
    expect(copy.names).toEqual(expect.arrayContaining(beforeBackup));

    discord.bot().child.kill('SIGTERM');
    await discord.bot().exited;
    copyFileSync(join(discord.folder, 'copy.db'), discord.databasePath);
    await discord.startBot();
    expect(textOf(...(await discord.type(inChannel(GM), '/campaign show')))).toContain(
      `Characters: ${copy.names.length}`,
    );
  });
});
