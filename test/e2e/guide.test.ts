import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openDiscord, textOf } from './harness.js';
import { ALICE, BOB, CHANNEL, GM, inChannel, inDm } from './payloads.js';

const USERS = { GM, Alice: ALICE, Bob: BOB };
const STEP = /^(\w+)(?: \((\w+)\))?> (.*)\n((?: {2}.*\n)*)/gm;

/** Plays each step of a page, and checks the lines under it. A place in brackets is a DM, or a thread by its name. */
async function play(page: string, afterEach = (_discord) => undefined) {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');
  const discord = await openDiscord();
  const threads = new Map();
  const thread = (name: string) => threads.get(name) ?? threads.set(name, `30000000000000020${threads.size}`).get(name);

  for (const [, who, place, typed, shown] of text.matchAll(STEP)) {
    const user = USERS[who];
    const seat =
      place === 'DM' ? inDm(user) : inChannel(user, place && { channel: thread(place), thread: { parent: CHANNEL } });
    const before = discord.seenBy(user).map((message) => textOf(message));
    const [, button, boxes] = /^\[(.*)\](?: (.*))?$/.exec(typed) ?? [];
    const line = typed.replace(/@(\w+)/, (_, name) => USERS[name]);
    const channel = /channel:#(\w+)/.exec(line)?.[1];
    const more = {
      ...(line.includes('file:') && discord.upload(Buffer.from(/```csv\n(.*?)```/s.exec(text)[1]))),
      ...(channel && { channel: { id: thread(channel), type: 11, parent_id: CHANNEL } }),
    };
    await (button ? discord.tap(seat, button) : discord.type(seat, line, more));
    if (boxes) await discord.submit(seat, Object.fromEntries(boxes.split(' · ').map((box) => box.split(': '))));

    // A menu's answer may rewrite its own message.
    const isReply = (message, at: number) => at >= before.length || (button && textOf(message) !== before[at]);
    const replies = textOf(...discord.seenBy(user).filter(isReply));
    if (!shown.includes('Not done')) expect(replies, typed).not.toContain('Not done');
    for (const expected of shown.trim().split(/\s*\n\s*/)) expect(replies, typed).toContain(expected);
    afterEach(discord);
  }
  return discord;
}

const seenByPlayers = (discord) => textOf(...discord.seenBy(ALICE), ...discord.seenBy(BOB));

test("the GM's guide plays as written, with the GM in DMs and two players in the channel", async () => {
  const discord = await play('gm-guide', (now) => {
    if (!textOf(...now.table()).includes('Died of old age')) expect(seenByPlayers(now)).not.toMatch(/is fated|at 71/);
  });
  expect(seenByPlayers(discord)).toMatch(/Died of old age.*The seal holds/s);
  expect(seenByPlayers(discord)).not.toContain('Hermit');
});

test('the page on bringing in a campaign plays as written', async () => {
  expect(seenByPlayers(await play('roster'))).not.toMatch(/Vessa|temple/);
});

test('the page on open tables plays as written: three parties in three threads drift apart and are brought level', async () => {
  const discord = await play('open-table');
  const posts = (thread: number) => textOf(...discord.table(`30000000000000020${thread}`));
  expect([posts(0), posts(1), posts(2)]).toEqual(
    ['Red', 'Blue', 'Gold'].map((name) => expect.stringContaining(`${name}: it is now Starday, 1 Planting 576`)),
  );
  expect(posts(0)).not.toContain('Blue: it is now');
  expect(seenByPlayers(discord)).not.toContain('orcs');
});

test("the page on dynasties plays as written, and a player's tree leaves out the hidden heir", async () => {
  const discord = await play('dynasties');
  expect(seenByPlayers(discord)).not.toContain('Corvin');
  expect(await discord.say(inDm(GM), '/family tree character:Edric')).toContain('Corvin (hidden)');
});

test('the page on calendars plays as written, and a month turns in place with its new picture', async () => {
  const discord = await play('calendars');
  await discord.say(inChannel(GM), '/time month');
  await discord.tap(inChannel(GM), 'Planting →');
  const turned = discord.seenBy(GM).at(-1);
  expect([turned.embeds[0].title, turned.edits, turned.files.length]).toEqual(['Planting 576', 1, 1]);
});
