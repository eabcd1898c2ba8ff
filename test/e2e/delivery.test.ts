import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { formatDate } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { seededRoller } from '../../src/dice/roller.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { openDatabase } from '../../src/store/database.js';
import { times } from '../support/times.js';
import { eventually, openCampaign, openDiscord, textOf } from './harness.js';
import { ALICE, BOB, CHANNEL, GM, inChannel, inDm, OTHER_CHANNEL, SERVER } from './payloads.js';
import { dmChannelOf } from './stand-in.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';
const DAY = '/time advance by:1d';
const addHuman = (name: string) => `/character add name:${name} race:human age:20`;
const datesIn = (messages) =>
  messages.flatMap((message) => /It is now \w+, (\d+ \w+)/.exec(textOf(message))?.[1] ?? []);
const drained = (discord) => eventually(() => expect(discord.waiting()).toBe(0));

test('killed at random, with Discord failing at random, it announces every change once and in order', async () => {
  const discord = await openDiscord({ start: false, allowRejections: true });
  await discord.arrange([START, `/campaign gm user:${BOB}`]);
  await discord.startBot();
  const roller = seededRoller('outages');
  const roll = (sides: number) => roller(1, sides).faces[0];
  const hitches = [{ status: 503 }, { status: 500, after: true }, { status: 429 }, { delay: 40 }];
  discord.faultFor = (path) => (/messages|callback|users/.test(path) ? hitches[roll(16) - 1] : undefined);

  for (let round = 0; round < 6; round++) {
    for (let n = 0; n < 8; n++) {
      const seat = [inChannel(GM), inDm(GM), inChannel(BOB)][roll(3) - 1];
      void discord.interact(discord.payloadOf(seat, n % 4 ? DAY : addHuman(`N${round}x${n}`)));
      await sleep(roll(30));
    }
    await sleep(roll(150));
    await discord.restart();
  }
  discord.faultFor = () => undefined;
  await drained(discord);

  const db = openDatabase(discord.databasePath);
  const { calendar, today, characters } = loadCampaign(db, 1);
  const first = parseDate(calendar, '1 March 1650');
  db.close();
  expect(today - first).toBeGreaterThan(10);
  expect(datesIn(discord.table())).toEqual(
    times(today - first, (n) => formatDate(calendar, first + n + 1).slice(0, -5)),
  );
  const count = (messages, text: string) => messages.filter((message) => textOf(message).includes(text)).length;
  for (const { name } of characters) expect(count(discord.table(), `${name} has a sealed fate`), name).toBe(1);
});

test('what was committed before a kill is sent after the restart, to the table and to each GM, once', async () => {
  const discord = await openCampaign(START);
  discord.faultFor = (path) => (/channels|callback/.test(path) ? { status: 503 } : undefined);
  void discord.interact(discord.payloadOf(inChannel(ALICE), addHuman('Ann')));
  await eventually(() => expect(discord.waiting()).toBe(2));
  discord.bot().child.kill('SIGKILL');
  await discord.bot().exited;
  discord.faultFor = () => undefined;
  await discord.startBot();
  await drained(discord);
  expect(discord.table().map((message) => textOf(message))).toEqual([expect.stringMatching(/By <@\d+>.*sealed fate/s)]);
  expect(discord.messages.filter(({ onlyFor }) => onlyFor === GM)).toHaveLength(1);
});

test('a post that hangs keeps its place, and delays no other channel', async () => {
  const discord = await openCampaign(START);
  await discord.arrange(['/campaign start name:B rules:tao date:1 May 1650'], { user: BOB, channel: OTHER_CHANNEL });
  discord.faults.push({ on: new RegExp(`${CHANNEL}/messages`), delay: 2500 });
  for (let n = 0; n < 3; n++) await discord.interact(discord.payloadOf(inDm(GM), DAY));
  await discord.type(inDm(BOB), DAY);
  expect([datesIn(discord.table()), datesIn(discord.table(OTHER_CHANNEL))]).toEqual([[], ['2 May']]);
  await drained(discord);
  expect(datesIn(discord.table())).toEqual(['2 March', '3 March', '4 March']);
});

test('SIGTERM with latency drops no DM, and a DM channel is opened once in a run', async () => {
  const discord = await openCampaign(START);
  discord.latency = 150;
  await Promise.all(times(12, (n) => discord.interact(discord.payloadOf(inChannel(ALICE), addHuman(`N${n}`)))));
  await discord.restart('SIGTERM');
  await drained(discord);
  expect(discord.messages.filter(({ onlyFor }) => onlyFor === GM)).toHaveLength(12);
  expect(discord.requests.filter((request) => request.includes('/users/')).length).toBeLessThanOrEqual(2);
});

test.each([
  ['is removed', inChannel(GM), `/campaign gm user:${BOB} remove:true`],
  ['leaves', inChannel(BOB), '/campaign leave'],
])('a GM who %s does not get the fates that were waiting for them', async (_how, seat, line) => {
  const discord = await openCampaign(START, `/campaign gm user:${BOB}`);
  discord.faultFor = (path) => (path.includes(dmChannelOf(BOB)) ? { status: 503 } : undefined);
  await discord.interact(discord.payloadOf(inChannel(ALICE), addHuman('Ann')));
  const { original } = await discord.interact(discord.payloadOf(seat, line));
  await eventually(() => expect(original.embeds).toBeDefined());
  discord.faultFor = () => undefined;
  await drained(discord);
  expect(textOf(...discord.seenBy(GM))).toContain('is fated');
  expect(textOf(...discord.seenBy(BOB))).not.toContain('is fated');
});

test('a message that can never arrive is given up, logged without its content, and made known to a GM', async () => {
  const discord = await openCampaign(START, `/campaign gm user:${BOB}`);
  discord.closedDms.add(BOB);
  await discord.type(inChannel(ALICE), addHuman('Ann'));
  await drained(discord);
  expect(textOf(...discord.seenBy(GM))).toMatch(/did not arrive.*No DM could be sent/s);
  expect(textOf(...discord.seenBy(ALICE))).not.toContain('did not arrive');
  expect(discord.bot().stderr).toContain('given up');
  expect(discord.bot().stderr).not.toContain('Ann');
});

test('in a server without the bot user, it says so, with the invite link', async () => {
  const discord = await openCampaign(START);
  discord.withoutBot.add(SERVER);
  expect(await discord.say(inChannel(GM), addHuman('Ann'))).toMatch(/bot user is not in.*oauth2\/authorize/s);
  expect(await discord.say(inDm(GM), DAY)).toMatch(/bot user is not in.*oauth2\/authorize/s);
});

test('a campaign started in a forum post is tied to the post', async () => {
  const discord = await openDiscord();
  discord.forums.add(CHANNEL);
  await discord.type(inChannel(GM, { channel: OTHER_CHANNEL, thread: { parent: CHANNEL } }), START);
  await discord.type(inDm(GM), DAY);
  expect(datesIn(discord.table(OTHER_CHANNEL))).toEqual(['2 March']);
});

test("a fate comes by DM once, though the GM's private follow-up fails after taking effect", async () => {
  const discord = await openCampaign('/campaign start name:A rules:myworld date:1 March 1650');
  discord.faults.push({ on: /webhooks/, status: 500, after: true });
  await discord.type(inChannel(GM), '/character add name:Bo race:human age:20');
  expect(discord.messages.filter(({ channel }) => channel !== CHANNEL)).toHaveLength(1);
});
