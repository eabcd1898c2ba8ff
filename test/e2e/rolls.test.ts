import { expect, test } from 'vitest';
import { eventually, openDiscord, textOf } from './harness.js';
import { ALICE, BOB, CHANNEL, clickPayload, GM, inChannel, inDm } from './payloads.js';

const PNG = Buffer.from('\x89PNG', 'latin1');

test('/deathage race:gray elf is answered directly, with every die, in a server, a DM and a group DM', async () => {
  const discord = await openDiscord();
  for (const [seat, onlyFor] of [
    [inChannel(ALICE), null],
    [inDm(GM), GM],
    [{ user: BOB, groupDm: true }, null],
  ]) {
    const { type, original } = await discord.interact(discord.payloadOf(seat, '/deathage race:gray elf'));
    expect([type, original.onlyFor]).toEqual([4, onlyFor]);
    expect(textOf(original)).toMatch(
      /^Gray Elf dies at [\d,]+, on .*d100.*d20.*d365.*MyWorld \(M\. J\. Young\) · seed [0-9a-f]{12}$/s,
    );
  }
});

test("Smolensk's example runs from /nextcheck through /fatecheck", async () => {
  const discord = await openDiscord();
  const say = async (line: string) => textOf(...(await discord.type(inChannel(ALICE), line)));
  expect(await say('/nextcheck from:March 11th, 1651 dice:6 6 6 5 5 14')).toMatch(/is on 25 July 1653/);
  expect(await say('/fatecheck con:14 date:25 July 1653 dice:94 1 2 3 4 5 10')).toMatch(
    /You survive.*4 November 1654.*5d10/s,
  );
  expect(await say('/fatecheck con:14 dice:95')).toMatch(/You die.*raised.*line:3/s);
});

test('a secret roll is private, with a DM copy, until its roller shows that very roll, once', async () => {
  const discord = await openDiscord();
  await discord.type(inChannel(GM), '/deathage race:human secret:true');
  expect(discord.messages).toMatchObject([{ onlyFor: GM, channel: CHANNEL }, { onlyFor: GM }]);
  const [secret, copy] = discord.messages;
  expect([copy.embeds, copy.components]).toEqual([secret.embeds, secret.components]);
  expect(await discord.click(inChannel(ALICE), secret, 'Show')).toMatchObject([{ onlyFor: ALICE }]);

  await Promise.all([1, 2].map(() => clickPayload(inChannel(GM), secret, 'Show the table')).map(discord.deliver));
  expect(discord.seenBy(BOB)).toMatchObject([{ embeds: copy.embeds, pings: [] }]);
  expect(discord.seenBy(BOB)[0].content).toMatch(/rolled privately, shown later/);
  expect(secret.components).toEqual([]);
});

test('a secret roll with closed DMs stays private and says so; in a DM it has no copy and no button', async () => {
  const discord = await openDiscord();
  discord.closedDms.add(GM);
  await discord.type(inChannel(GM), '/deathage race:human secret:true dice:11 3');
  expect(textOf(...discord.messages)).toMatch(/could not be sent to your DMs.*dies at 87/s);
  expect(discord.messages).toMatchObject([{ onlyFor: GM, components: { length: 1 } }]);
  const inItsDm = await discord.type(inDm(ALICE), '/deathage race:human secret:true');
  expect(inItsDm.map(({ components }) => components)).toEqual([undefined]);
});

test('bad input, and /help, get a private message', async () => {
  const discord = await openDiscord();
  for (const [line, cause] of [
    ['/deathage race:hooman secret:true', /Nearest: Human/],
    ['/deathage race:human dice:11 9', /d4/],
    ['/nextcheck from:30 February 1651', /30 February/],
    ['/fatecheck con:0', /Constitution/],
    [`/deathage race:human label:${'x'.repeat(6000)}`, /too long/],
    ['/help', /Roll now/],
    ['/help topic:commands', /fate strike/],
    ['/help topic:lifespans', /Kender/],
  ]) {
    const messages = await discord.type(inChannel(ALICE), line);
    expect(messages).toMatchObject([{ onlyFor: ALICE }]);
    expect(textOf(...messages)).toMatch(cause);
  }
});

test('races, classes, causes and months autocomplete', async () => {
  const discord = await openDiscord();
  const suggest = (line: string, option: string, typed: string) =>
    discord.suggestions(inChannel(ALICE), line, option, typed);
  expect(await suggest('/deathage', 'race', '')).toHaveLength(25);
  expect(await suggest('/deathage', 'race', 'kag')).toEqual(['Kagonesti']);
  expect(await suggest('/startingage', 'class', 'fighter/cl')).toEqual(['fighter/Cleric']);
  expect(await suggest('/character magic', 'cause', 'ghost')).toEqual([
    'ghost',
    'sight of a ghost',
    'touch of a ghost',
  ]);
  expect(await suggest('/nextcheck calendar:harptos', 'from', '3 ham')).toEqual(['3 Hammer']);
  expect(await suggest('/nextcheck', 'from', '3 May 1'.repeat(800))).toEqual([]);
});

test('/odds answers with a chart and its alt text, for a race and for a character, and can be shown later', async () => {
  const discord = await openDiscord();
  await discord.arrange([
    '/campaign start name:A rules:tao date:1 May 1650',
    '/character add name:Ann race:human age:70 con:14',
  ]);
  for (const line of ['/odds race:gray elf', '/odds character:Ann', '/odds con:18 secret:true'])
    await discord.type(inChannel(ALICE), line);
  const secret = await eventually(() => discord.messages.find(({ components }) => components) ?? expect.unreachable());
  await discord.click(inChannel(ALICE), secret, 'Show');
  const charts = () => discord.seenBy(BOB).filter(({ files }) => files.length > 0);
  expect(charts()).toHaveLength(3);
  for (const { files, attachments, embeds } of charts()) {
    expect(files[0].bytes.subarray(0, 4)).toEqual(PNG);
    expect(attachments[0].description).toMatch(/chance of being alive/);
    expect(embeds[0].image).toBeDefined();
  }
});
