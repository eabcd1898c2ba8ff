import { describe, expect, test } from 'vitest';
import { fantasyCalendar } from '../support/calendars.js';
import { openCampaign, textOf } from './harness.js';
import { ALICE, BOB, CHANNEL, clickPayload, GM, inChannel, inDm, OTHER_CHANNEL, OTHER_SERVER } from './payloads.js';

const start = (rules = 'myworld', name = 'Saltmarsh') =>
  `/campaign start name:${name} rules:${rules} date:11 March 1651`;
const JOHN = `/character add name:John race:human age:61 birthday:11 March con:30 player:${ALICE} dice:6 6 6 5 5 14`;

describe('secrets', () => {
  test("a player's new character shows the table a seal, and sends the GM the fate", async () => {
    const discord = await openCampaign(start());
    await discord.type(inChannel(ALICE), '/character add name:Ann race:human class:thief');
    expect(discord.messages).toMatchObject([{ onlyFor: null }, { onlyFor: GM }]);
    expect(
      discord.messages.map((message) => [/Seal: /.test(textOf(message)), /fated to die/.test(textOf(message))]),
    ).toEqual([
      [true, false],
      [false, true],
    ]);
  });

  test("with the GM's DMs closed, a player learns nothing, and the GM loses nothing", async () => {
    const discord = await openCampaign(
      start(),
      `/character add name:Ann race:human age:60 deathage:61 player:${ALICE}`,
    );
    discord.closedDms.add(GM);
    expect(await discord.type(inChannel(ALICE), '/character magic character:Ann years:9')).toMatchObject([
      { onlyFor: null },
    ]);
    await discord.type(inChannel(GM), '/character add name:Bob race:elf age:200');
    expect(textOf(...discord.seenBy(GM))).toMatch(/Bob is fated to die.*No DM could be sent/s);
    expect(textOf(...discord.seenBy(ALICE))).not.toMatch(/fated|DM/);
  });

  test('a command whose options hold a secret is answered in private, and the table gets a plain post', async () => {
    const discord = await openCampaign(start(), '/character add name:Spy race:human age:30 hidden:true');
    await discord.type(inChannel(GM), '/character add name:Ann race:human age:30 deathage:77');
    await discord.type(inChannel(GM), '/character magic character:Ann, Spy cause:haste');
    expect(discord.table().map(({ interaction }) => interaction)).toEqual([undefined, undefined]);
    expect(textOf(...discord.seenBy(ALICE))).not.toMatch(/Spy|at 77/);
  });

  test("a hidden character is in no player's suggestions, and a GM's commands suggest nothing to a player", async () => {
    const discord = await openCampaign(
      start(),
      '/character add name:Ann race:elf age:9',
      `/character add name:Spy race:elf age:9 hidden:true player:${BOB}`,
    );
    const suggest = (seat, line: string) => discord.suggestions(seat, line, 'character');
    expect(await suggest(inChannel(BOB), '/character show')).toEqual(['Ann']);
    expect(await suggest(inChannel(BOB), '/fate show')).toEqual([]);
    expect(await suggest(inDm(BOB), '/character show')).toEqual([]);
    expect(await suggest(inDm(GM), '/fate show')).toEqual(['Ann', 'Spy (hidden)']);
    await discord.type(inChannel(GM), '/character show character:Spy');
    await discord.type(inChannel(GM), '/odds character:Spy secret:true');
    expect(discord.seenBy(BOB)).toEqual([]);
    await discord.type(inChannel(GM), '/campaign export');
    expect(discord.seenBy(BOB)).toMatchObject([{ files: [], embeds: [{ title: 'Saltmarsh, exported' }] }]);
  });

  test('an advance that would open a seal asks first, and can be cancelled', async () => {
    const discord = await openCampaign(start(), '/character add name:Ann race:human age:60 deathage:62');
    const [question] = await discord.type(inChannel(GM), '/time advance by:10y');
    await discord.click(inChannel(GM), question, 'Cancel');
    expect([question.components, discord.seenBy(ALICE)]).toEqual([[], []]);
    const [again] = await discord.type(inChannel(GM), '/time advance by:10y');
    await discord.click(inChannel(GM), again, 'Advance');
    expect(textOf(...discord.table())).toMatch(/† Ann.*Died of old age at 62.*had a sealed fate, to die/s);
  });

  test('an advance asks again if another seal would now open, and its button works once', async () => {
    const discord = await openCampaign(start(), '/character add name:Ann race:human age:60 deathage:65');
    const [question] = await discord.type(inChannel(GM), '/time advance by:10y');
    await discord.arrange(['/character add name:Bea race:human age:60 deathage:61']);
    const [again] = await discord.click(inChannel(GM), question, 'Advance');
    expect([textOf(again), discord.table()]).toEqual([expect.stringMatching(/Bea will die/), []]);
    const unused = structuredClone(again);
    await discord.click(inChannel(GM), again, 'Advance');
    expect(textOf(...discord.table())).toMatch(/Old age takes Bea/);
    expect(textOf(...(await discord.click(inChannel(GM), unused, 'Advance')))).toMatch(/out of date/);
  });

  test('a race that replaces a fate asks first, across a restart', async () => {
    const discord = await openCampaign(start(), '/character add name:Ann race:human age:30');
    const [question] = await discord.type(inChannel(GM), '/character edit character:Ann race:elf name:Annael');
    expect([textOf(question), discord.table()]).toEqual([expect.stringMatching(/Replace the fate of Ann\?/), []]);
    discord.bot().child.kill('SIGKILL');
    await discord.startBot();
    await discord.click(inChannel(GM), question, 'Replace');
    expect(textOf(...discord.table())).toMatch(/Ann → Annael.*Human → Elf.*Old seal/s);
  });

  test('a fate told to one user goes by DM to them alone', async () => {
    const discord = await openCampaign(start(), '/character add name:Ann race:human age:60 deathage:77 deathday:4 May');
    await discord.type(inChannel(GM), `/fate reveal character:Ann to:${ALICE} part:age`);
    expect(textOf(...discord.seenBy(ALICE))).toMatch(/fated to die at 77\./);
    expect(discord.seenBy(BOB)).toEqual([]);
  });
});

describe('buttons', () => {
  test('a due check pings its player; the buttons outlive a restart, refuse others, count one click, and go stale', async () => {
    const discord = await openCampaign(start('tao'), JOHN);
    const [chronicle] = await discord.type(inChannel(GM), '/time advance to:1 August 1653');
    expect(chronicle.pings).toEqual([ALICE]);
    discord.bot().child.kill('SIGKILL');
    await discord.startBot();

    const press = async (user: string, label: string) =>
      textOf(...(await discord.click(inChannel(user), chronicle, label)));
    expect(await press(BOB, 'Roll for John')).toMatch(/not your character/);
    expect(await press(ALICE, 'Continue')).toMatch(/Only a GM/);
    expect(await press(GM, 'Continue')).toMatch(/Time cannot move/);
    expect(textOf(...(await discord.click(inChannel(GM, { server: OTHER_SERVER }), chronicle, 'Continue')))).toMatch(
      /out of date/,
    );
    for (const [user, label] of [
      [ALICE, 'Roll'],
      [GM, 'Continue'],
    ]) {
      await Promise.all([1, 2].map(() => discord.deliver(clickPayload(inChannel(user), chronicle, label))));
    }
    expect(discord.table().map(({ embeds }) => embeds[0].title)).toEqual([
      'It is now Friday, 25 July 1653',
      expect.stringMatching(/^John (survives|dies)/),
      'It is now Friday, 1 August 1653',
    ]);
    expect(await press(ALICE, 'Roll')).toMatch(/out of date/);
  });

  test('an interaction delivered twice is one roll and one advance', async () => {
    const discord = await openCampaign(start());
    for (const line of ['/deathage race:elf', '/time advance by:1d']) {
      const payload = discord.payloadOf(inChannel(GM), line);
      await discord.deliver(payload);
      discord.gateway.send(payload);
    }
    expect(await discord.say(inChannel(GM), '/time show')).toMatch(/12 March 1651/);
    expect(discord.messages).toHaveLength(3);
  });
});

describe('places', () => {
  test('two servers can use the same names, and in a DM the GM of both is asked which', async () => {
    const discord = await openCampaign(start(), '/character add name:Ann race:human age:30');
    const elsewhere = { server: OTHER_SERVER, channel: OTHER_CHANNEL };
    await discord.arrange([start(), '/character add name:Ann race:elf age:300'], elsewhere);
    expect(await discord.say(inChannel(BOB), '/character show character:Ann')).toMatch(/Ann, 30,/);
    expect(await discord.say(inChannel(BOB, elsewhere), '/character show character:Ann')).toMatch(/Ann, 300,/);
    expect(await discord.say(inDm(GM), '/time advance by:1d')).toMatch(/Which campaign: Saltmarsh #1 or Saltmarsh #2/);
    expect(await discord.say(inDm(BOB), '/campaign use name:Saltmarsh #2')).toMatch(/no campaign called/);
    await discord.type(inDm(GM), '/campaign use name:Saltmarsh #2');
    await discord.type(inDm(GM), '/time advance by:1d');
    expect(textOf(...discord.table(OTHER_CHANNEL))).toMatch(/It is now Sunday, 12 March/);
    expect(textOf(...discord.table())).not.toMatch(/It is now/);
  });

  test('wherever a player makes a change, the campaign channel sees it', async () => {
    const discord = await openCampaign(start(), `/character add name:Ann race:human age:30 player:${ALICE}`);
    await discord.arrange([start('tao', 'Other')], { channel: '300000000000000009', user: BOB });
    const thread = (more) => inChannel(ALICE, { channel: '400000000000000001', thread: { parent: CHANNEL, ...more } });
    await discord.type(inChannel(ALICE, { channel: OTHER_CHANNEL }), '/campaign use name:saltmarsh');
    const seats = [inDm(ALICE), inChannel(ALICE, { channel: OTHER_CHANNEL }), thread({}), thread({ private: true })];
    for (const seat of seats) await discord.type(seat, '/character magic character:Ann years:-1');
    expect(discord.table()).toHaveLength(4);
    expect([discord.table(OTHER_CHANNEL).length, discord.table('400000000000000001').length]).toEqual([0, 1]);
  });

  test('a player who is no longer in the server can change nothing from a DM, but can still leave', async () => {
    const discord = await openCampaign(start(), `/character add name:Ann race:human age:30 player:${ALICE}`);
    discord.leftServer.add(ALICE);
    expect(await discord.say(inDm(ALICE), '/character edit character:Ann name:Rude')).toMatch(
      /no longer in that campaign's server/,
    );
    expect(discord.table()).toEqual([]);
    expect(await discord.agree(inDm(ALICE), '/campaign leave')).toMatch(/You have left/);
  });

  test('someone who has left the server can still roll an untracked fate check in a DM', async () => {
    const discord = await openCampaign(start('tao'), `/character add name:Ann race:human age:30 con:9 player:${ALICE}`);
    discord.leftServer.add(ALICE);
    expect(await discord.say(inDm(ALICE), '/fatecheck con:14')).toMatch(/needs 94 or less with Con 14/);
    expect(discord.table()).toEqual([]);
  });

  test("only a channel's GM can put another campaign there, and none starts in a DM", async () => {
    const discord = await openCampaign(start());
    expect(await discord.say(inChannel(ALICE), start('tao', 'Mine'))).toMatch(/only its GM/);
    expect(await discord.say(inDm(GM), start('tao', 'Mine'))).toMatch(/in your server/);
    await discord.type(inChannel(ALICE, { channel: OTHER_CHANNEL }), start('tao', 'Mine'));
    expect(
      await discord.say(inChannel(ALICE, { channel: OTHER_CHANNEL }), `/campaign edit channel:${CHANNEL}`),
    ).toMatch(/only its GM/);
    await discord.agree(inChannel(GM), start('tao', 'Sequel'));
    expect(await discord.say(inChannel(BOB), '/campaign show')).toMatch(/^Sequel/);
  });

  test('Manage Server can delete a campaign, or appoint a GM, only when no GM is left in the server', async () => {
    const discord = await openCampaign(start());
    const manager = inChannel(BOB, { manager: true });
    expect(await discord.say(manager, '/fate show')).toMatch(/Only a GM/);
    expect(await discord.say(manager, `/campaign gm user:${BOB}`)).toMatch(/still has a GM/);
    expect(await discord.say(manager, '/campaign delete')).toMatch(/still has a GM/);
    discord.leftServer.add(GM);
    const [question] = await discord.type(manager, '/campaign delete');
    expect(textOf(...(await discord.click(inChannel(BOB), question, 'Delete')))).toMatch(/Manage Server/);
    await discord.type(manager, `/campaign gm user:${ALICE}`);
    expect(discord.messages.slice(-2).map(({ onlyFor }) => onlyFor)).toEqual([null, ALICE]);
    discord.leftServer.clear();
    expect(await discord.say(inChannel(GM), '/fate show')).toMatch(/Only a GM/);
    expect(textOf(...(await discord.click(manager, question, 'Delete')))).toMatch(/still has a GM/);
    discord.leftServer.add(ALICE);
    await discord.click(manager, question, 'Delete');
    expect(await discord.say(manager, '/time show')).toMatch(/no campaign/);
  });
});

describe('text and files', () => {
  test('names and imported months stay plain text, and ping nobody', async () => {
    const discord = await openCampaign();
    const names = ['@everyone', '<@&1>', '**x', '[a](http://b)', '# big', '`', '||s||'];
    const timespans = names.slice(0, 4).map((name) => ({ name, type: 'month', length: 30 }));
    await discord.type(
      inChannel(GM),
      '/campaign start name:@here rules:1e',
      discord.upload(Buffer.from(JSON.stringify(fantasyCalendar({ timespans })))),
    );
    for (const name of names) await discord.type(inChannel(ALICE), '/character add race:human age:20', { name });
    await discord.type(inChannel(GM), '/time advance by:1y');
    await discord.type(inChannel(ALICE), '/character show', { character: '@everyone else' });
    const rendered = discord.messages
      .flatMap(({ embeds }) => embeds.flatMap(({ title, description }) => [title, description]))
      .join('\n');
    expect(rendered).not.toMatch(/@everyone|@here|<@&|:\/\/|(?<!\\)\[|(?<!\\)\|\||^# /m);
    expect(rendered).toContain('**\\*\\*x**');
    expect(discord.messages.flatMap(({ pings }) => pings)).toEqual([]);
  });

  test("500 characters advanced a century stay within Discord's limits, with nothing dropped", async () => {
    const names = Array.from({ length: 500 }, (_, index) => `Sir ${index} `.padEnd(60, '*'));
    const add = (name: string, index: number) =>
      `/character add name:${name} race:human age:70 con:3 player:${BigInt(BOB) + BigInt(index)}`;
    const discord = await openCampaign(start('tao'), ...names.map(add));
    await discord.arrange(names.slice(0, 120).map((name) => `/fate set character:${name} date:12 March 1651`));
    const [due] = await discord.type(inChannel(GM), '/time advance by:100y');
    expect(due.components.flatMap((row) => row.components).at(-1).label).toBe('Continue (GM)');
    await discord.type(inChannel(GM), '/time advance by:100y nonstop:true');
    const whole = String(discord.table().at(-1).files[0].bytes);
    expect(names.filter((name) => !whole.includes(`${name} dies of old age`))).toEqual([]);
    expect(await discord.say(inChannel(GM), '/character list')).toContain('Page 1 of 34');
  });

  test('an export imports again; a slow download is deferred in private, and an oversized one is cut off', async () => {
    const discord = await openCampaign(start(), '/character add name:Ann race:human age:30');
    const files = (await discord.type(inDm(GM), '/campaign export')).flatMap((message) => message.files);
    const seat = inChannel(BOB, { channel: OTHER_CHANNEL });
    const lying = discord.upload(Buffer.alloc(11 * 2 ** 20), { size: 10 });
    await discord.type(seat, '/campaign import', lying);
    expect(textOf(...discord.seenBy(BOB))).toMatch(/too large/);
    const [placeholder] = await discord.type(seat, '/campaign import', discord.upload(files[0].bytes, { delay: 2500 }));
    expect([discord.deferred(placeholder), placeholder.onlyFor]).toEqual([true, BOB]);
    expect(textOf(...discord.table(OTHER_CHANNEL))).toMatch(/Saltmarsh \(2\) is imported.*Characters: 1/s);
  });
});
