import { expect, test } from 'vitest';
import { times } from '../support/times.js';
import { workbook } from '../support/workbook.js';
import { openCampaign, textOf } from './harness.js';
import { ALICE, BOB, GM, inChannel, inDm } from './payloads.js';

const START = '/campaign start name:A rules:myworld date:1 March 1650';
const rows = [
  ['Character', 'Species', 'Age', 'Player', 'Death age'],
  ...times(95, (n) => [`Hero ${n}`, 'human', 20 + (n % 30), n < 3 ? 'Sam' : '', n === 77 ? 38 : 90]),
];

test('a GM by DM mends a workbook of 95 from its preview, imports it after a restart, and finds who dies next', async () => {
  const discord = await openCampaign(START, `/campaign gm user:${BOB}`);
  const send = (sheet) => discord.type(inDm(GM), '/roster import', discord.upload(workbook(sheet)));
  const bad = rows.with(9, ['Hero 8', 'hooman', 28]).with(40, ['Hero 39', 'human', 'ancient']);
  expect(textOf(...(await send(bad)))).toMatch(
    /2 need fixing.*Row 10 \(Hero 8\), Species: .*Human.*Row 41 \(Hero 39\), Age/s,
  );

  const [preview] = await send(rows);
  expect(discord.table()).toEqual([]);
  await discord.restart();
  await discord.click(inDm(GM), preview, 'Import');
  const [post, ...others] = discord.table();
  expect([others, String(post.files[0].bytes).match(/^Seal: /gm).length]).toEqual([[], 95]);
  for (const gm of [GM, BOB])
    expect(discord.seenBy(gm).filter((message) => /is fated/.test(textOf(message)))).toHaveLength(1);

  expect(await discord.say(inDm(GM), '/fate show')).toMatch(/^Fates, for GMs only\n.*Hero 77, at 38\n.*Page 1 of 7/s);
  expect(await discord.say(inDm(GM), `/roster link name:sam user:${ALICE}`)).toMatch(
    /now plays Hero 0, Hero 1 and Hero 2/,
  );
  expect(await discord.say(inChannel(ALICE), '/roster export')).toMatch(/95 characters/);
  expect((await discord.say(inChannel(ALICE), '/time show')).split('\n').length).toBeLessThan(20);
});

test('a preview says so when the campaign has changed beneath it', async () => {
  const discord = await openCampaign(START);
  const [preview] = await discord.type(inChannel(GM), '/roster import', discord.upload(workbook(rows)));
  await discord.arrange(['/time advance by:1d']);
  expect(textOf(...(await discord.click(inChannel(GM), preview, 'Import')))).toMatch(/campaign has changed/);
});

test('a page turns in place for its owner, in private for anyone else, and counts nobody hidden', async () => {
  const discord = await openCampaign(
    START,
    ...times(40, (n) => `/character add name:C${n + 10} race:elf age:9 hidden:${n >= 20}`),
  );
  const [list] = await discord.type(inChannel(ALICE), '/character list');
  expect(await discord.click(inChannel(BOB), list, 'Next')).toMatchObject([{ onlyFor: BOB }]);
  expect(textOf(list)).toContain('Page 1 of 2');
  expect(await discord.click(inChannel(ALICE), list, 'Next')).toEqual([]);
  expect(textOf(list)).toMatch(/C25.*Page 2 of 2/s);
});

test('a messy sheet of 120 goes in from one upload and a few presses, and its bad rows come back to be mended', async () => {
  const discord = await openCampaign('/campaign start name:A rules:1e date:1 March 1650');
  const races = ['Human', 'Men', 'Ogre', '', 'Elf (Grey)'];
  const messy = times(120, (n) => [
    n === 7 ? 'Hero 6' : `Hero ${n}`,
    races[n % 5],
    n % 3 ? 20 + (n % 30) : '',
    n % 10 === 9 ? 'RIP' : '',
    n % 2 ? 'north' : 'south',
    n % 40 === 4 ? 'very' : '12',
  ]);
  const sheet = workbook([['Our cast'], ['NPC', 'Race', 'Age', 'Status', 'Haunt', 'Str'], ...messy]);
  const [question] = await discord.type(inDm(GM), '/roster import', discord.upload(sheet));
  expect(textOf(question)).toMatch(/24 rows have the same problem.*“Haunt” \(such as “south”\)/s);

  const choose = (placeholder: string, label: string) => {
    const row = question.components.find(({ components }) => components[0].placeholder?.includes(placeholder));
    return discord.click(inDm(GM), { ...question, components: [row] }, label);
  };
  expect(await choose('The race of those', 'Dwarf')).toEqual([]);
  await choose('Races that the rules lack', 'Half-orc');
  await choose('The age of those', 'Mature');
  await choose('Haunt', 'Tags');
  await discord.restart();
  await discord.tap(inDm(GM), 'Go on with 117 good rows');
  expect(textOf(discord.seenBy(GM).at(-1))).toMatch(/Add 117 characters.*Given the race Dwarf.*Hero 6 II/s);
  expect(discord.table()).toEqual([]);

  await discord.tap(inDm(GM), 'Import');
  const files = (messages) => messages.flatMap((message) => message.files).filter(({ name }) => name === 'skipped.csv');
  expect(files(discord.table())).toEqual([]);
  const mended = Buffer.from(String(files(discord.seenBy(GM))[0].bytes).replaceAll(',very,', ',17,'));
  await discord.type(inDm(GM), '/roster import age:Mature', discord.upload(mended));
  await discord.tap(inDm(GM), 'Import');
  expect(await discord.say(inDm(GM), '/roster export')).toContain('120 characters');
  expect(await discord.say(inDm(GM), '/character show character:Hero 2')).toMatch(/Ogre.*south/s);
});

test('a sheet with no column of names asks which it is', async () => {
  const discord = await openCampaign(START);
  await discord.type(inDm(GM), '/roster import', discord.upload(Buffer.from('Who,Race,Age\nAnn,Human,30')));
  await discord.tap(inDm(GM), 'Who');
  await discord.tap(inDm(GM), 'Import');
  expect(textOf(...discord.table())).toContain('1 added: Ann');
});
