import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { plainText } from '../../src/views/plain-text.js';
import { ALICE, BOB, GM } from '../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';
import { fixturesOf } from '../support/releases.js';
import { openTerminal, startCampaign } from '../support/terminal.js';

const SPY = '/character add name:Spy race:human birthday:1 January 1620 con:12 hidden:true';
const SHOW = '/character edit character:Spy hidden:false confirm:true';
const YEARS = '/time advance by:3 years';

describe('what happened out of sight stays there', () => {
  const die = '/character died character:Spy cause:secretly poisoned';
  const pause = '/character pause character:Spy reason:secretly a vampire';

  async function shownAfter(...lines: string[]) {
    const game = await startCampaign();
    for (const line of [SPY, ...lines, SHOW]) await game.run(line);
    return game;
  }

  test.each([
    ['a death and a raising', [die, YEARS, '/character raise character:Spy'], ['died', 'raised']],
    ['a pause that is over', [pause, YEARS, '/character resume character:Spy'], ['paused', 'resumed']],
    ['a pause that goes on', [pause, YEARS], ['paused']],
    ['a death', [die, YEARS], ['died']],
    ['a reincarnation', [die, YEARS, '/character reincarnate character:Spy race:gnome'], ['died', 'reincarnated']],
  ])('%s', async (_what, lines, secretTypes) => {
    const game = await shownAfter(...lines);
    const typesFor = async (user: string) => (await game.result('/time history', user)).events.map(({ type }) => type);
    expect(await typesFor('alice')).toEqual(['born']);
    expect(await typesFor('gm')).toEqual(['born', ...secretTypes]);
    expect((await game.run('/time history')).text).toMatch(/\[private\].*secretly/s);
    for (const line of [
      '/time history',
      '/character show character:Spy',
      '/character history character:Spy',
      '/character list',
    ]) {
      expect(JSON.stringify(await game.run(line, 'alice')), line).not.toContain('secretly');
    }
    expect(readFileSync((await game.result('/roster export', 'alice')).file, 'utf8')).not.toContain('secretly');
  });

  test('a list of who was alive shows neither the gap nor the old body', async () => {
    const game = await shownAfter(die, YEARS, '/character reincarnate character:Spy race:gnome');
    for (const year of [1640, 1651])
      expect((await game.run(`/character list on:${year}`, 'alice')).text).toContain('Spy: Gnome');
  });

  test('and so it is for a character who was hidden in version 2', async () => {
    const game = openTerminal();
    await game.run(`/campaign import file:${fixturesOf(2).path('vale.json')}`);
    await game.run(SHOW);
    const { text } = await game.run('/time history', 'alice');
    expect(text).toContain('turned to stone');
    expect(text).not.toContain('vampire');
  });

  test("a hidden character's opening names the lifespan", async () => {
    const game = await startCampaign();
    await game.run('/character add name:Spy race:Doppelganger livesas:human age:30 hidden:true');
    await game.run('/character edit character:Spy race:human hidden:false');
    expect((await game.result('/fate reveal character:Spy confirm:true')).opening).toContain('/race=Human/');
  });
});

test("a roster's preview gives no result of any die", async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  await game.run('/character add name:Ann race:human age:60 con:3');
  await game.run('/party add name:Red date:1 March 1720');
  const csv = 'Name,Race,Age,Born,Party\nAnn,,,,Red\nBo,Human,40s,,\nCy,Human,,1630,\nDi,Human,25,,';
  const preview = await game.refusal(`/roster import file:${game.file(csv)}`);
  expect(preview.split('\n').slice(2, -1)).toEqual([
    'The bot will roll the dice of fate checks for Ann.',
    'Ann moves to Red.',
    'New: Bo, Human, age to be rolled',
    'New: Cy, Human, age to be rolled',
    'New: Di, Human, 25',
  ]);
});

test("nor does a roster's refusal of a rolled age", async () => {
  const game = await startCampaign('rules:tao date:1 March 1650');
  const file = game.file('Name,Race,Age\nAnn,Human,150-4000');
  expect(await game.refusal(`/roster import file:${file}`)).toContain('4,000 is too great');
});

describe('a hidden parent or member', () => {
  const CAST = [
    '/party add name:Far date:1 March 1660',
    '/character add name:Ann race:human age:30',
    '/character add name:Spy race:Doppelganger livesas:elf age:300 hidden:true party:Far',
  ];

  test.each([
    ['Ann, Spy', 'Human'],
    ['Spy', 'High Elf'],
  ])('is asked about first, and a child of %s is a %s on the main clock', async (parents, race) => {
    const scene = await campaignOnDiscord('myworld', CAST);
    const question = await scene.type(`/family birth name:Kid parents:${parents}`);
    expect(wordsOf(question)).toContain('Announce the birth of Kid?');
    expect(scene.takeQueued().table).toBe('');
    await scene.press(question, 'Announce it');
    expect(scene.state().characters.find(({ name }) => name === 'Kid')).toMatchObject({
      race,
      party: 'main',
      birthYear: 1650,
    });
    expect(scene.takeQueued().table).not.toMatch(/Spy|Doppel|Far|1660/);
  });

  test("is asked about first, and does not set a party's date", async () => {
    const scene = await campaignOnDiscord('myworld', CAST);
    expect(await scene.say('/party add name:Red characters:Ann, Spy')).toContain('date: is needed');
    const question = await scene.type('/party add name:Red characters:Ann, Spy date:1 March 1660');
    expect(wordsOf(question)).toContain('Announce Red?');
    expect(wordsOf(await scene.press(question, 'Announce it'))).toContain('Red sets out');
  });
});

test("a GM's filter is private unless a visible character has what it names", async () => {
  const scene = await campaignOnDiscord('myworld', [
    `${SPY} tags:cultists player:${BOB}`,
    `/character add name:Ann race:human age:30 tags:guild player:${ALICE}`,
  ]);
  const isPrivate = async (line: string, user = GM) => (await scene.run(line, { user })).secretOptions;
  for (const filter of ['tag:Guild', `player:${ALICE}`])
    expect(await isPrivate(`/character list ${filter}`), filter).toBe(false);
  for (const filter of ['tag:cultists', 'tag:cultist', 'tag:guild, cultists', `player:${BOB}`]) {
    expect(await isPrivate(`/character list ${filter}`), filter).toBe(true);
  }
  expect(await isPrivate('/time history tag:cultist')).toBe(true);
  expect(await isPrivate('/character list tag:cultists', ALICE)).toBe(false);
});

test('a secret reminder on the last day of an advance leaves the post as it would have been', async () => {
  async function postAfter(lines: string[]) {
    const { messages, secretOptions } = await (await campaignOnDiscord('myworld', lines)).run('/time advance by:10d');
    return { secretOptions, posts: messages.filter(({ to }) => to === 'table') };
  }
  expect(await postAfter(['/remind add text:Ambush in:10d secret:true stop:true'])).toEqual(await postAfter([]));
});

test('noncharacters are dropped from names, new and stored, so that a picture can be drawn', async () => {
  const game = openTerminal();
  fixturesOf(2).writeDatabase(game.path);
  await game.run('/campaign use name:Tao');
  await game.run('/character add name:Ev\uffffe\u{1fffe} race:human age:20 con:9');
  expect((await game.run('/time chart')).text).toMatch(/Oddone.*Eve|Eve.*Oddone/s);
});

test('the table hears of an export, and a changed key has another fingerprint', async () => {
  const scene = await campaignOnDiscord('myworld');
  const fingerprintIn = (text: string) => /fingerprint.*: ([0-9a-f]{12})\b/.exec(text)[1];
  const original = fingerprintIn(await scene.say('/campaign show', ALICE));
  const { bytes } = (await scene.run('/campaign export')).messages[0].reply.file;
  expect(fingerprintIn(scene.takeQueued().table)).toBe(original);
  expect(fingerprintIn(await scene.say('/campaign import confirm:true', GM, { file: bytes }))).toBe(original);
  const edited = Buffer.from(String(bytes).replace('"key":"0', '"key":"1'));
  expect(fingerprintIn(await scene.say('/campaign import confirm:true', GM, { file: edited }))).not.toBe(original);
});

test('one who leaves is erased from everything, with their roster name, their reminders and each mention of them', async () => {
  const scene = await campaignOnDiscord('myworld');
  await scene.run(
    '/roster import confirm:true',
    {},
    { file: Buffer.from('Name,Race,Age,Player\nAnn,Human,30,Alicia') },
  );
  await scene.run(`/roster link name:Alicia user:${ALICE}`);
  await scene.run('/remind add text:Feed my wolfhound in:1y', { user: ALICE });
  scene.takeQueued();
  await scene.run(`/remind add text:Pay <@${ALICE}> back in:1y`);
  await scene.run(`/character edit character:Ann note:Ask <@!${ALICE}> first`);
  await scene.type(`/campaign delete`);
  await scene.run('/campaign leave confirm:true', { user: ALICE });

  const onDisk = [scene.path, `${scene.path}-wal`].map((file) => readFileSync(file, 'latin1')).join();
  for (const trace of [ALICE, 'Alicia', 'wolfhound']) expect(onDisk.includes(trace), trace).toBe(false);
  expect(scene.state().reminders.map(({ text }) => text)).toEqual(['Pay someone back']);
  expect(scene.takeQueued().table).toContain('Their 1 reminder was erased.');
  const undone = [];
  for (let step = 0; step < 4; step++) undone.push(/took back (.*)\./.exec(await scene.say('/campaign undo'))[1]);
  expect(undone).toEqual([
    'an edit of Ann',
    'setting the reminder: Pay someone back',
    'linking characters to a player',
    'the import of a roster',
  ]);
});

test('the table gets the same tree from a GM, whether or not it has hidden relatives', async () => {
  const scene = await campaignOnDiscord('myworld', ['/character add name:Ann race:human age:30']);
  const { messages: plain } = await scene.run('/family tree character:Ann');
  await scene.run('/family birth name:Heir parents:Ann hidden:true');
  const [forTable, forGm] = (await scene.run('/family tree character:Ann')).messages;
  expect([forTable]).toEqual(plain);
  expect(forGm).toMatchObject({ to: 'caller', reply: { tone: 'secret' } });
  expect(plainText(forGm.reply)).toContain('Heir (hidden)');
});
