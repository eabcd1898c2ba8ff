import { expect, test } from 'vitest';
import { querySql } from '../support/sql.js';
import { times } from '../support/times.js';
import { eventually, openCampaign, openDiscord, textOf } from './harness.js';
import { ALICE, CHANNEL, GM, inChannel, inDm } from './payloads.js';

const start = (rules: string) => `/campaign start name:A rules:${rules} date:1 March 1650`;
const [gm, alice] = [inChannel(GM), inChannel(ALICE)];
const labelsOf = (message) =>
  message.components.flatMap((row) => row.components).map(({ label, disabled }) => (disabled ? `(${label})` : label));

function settled(discord) {
  return eventually(() => {
    expect(querySql(discord.databasePath, 'SELECT count(*) FROM panels WHERE stale_since IS NOT NULL')).toEqual([0]);
  });
}

async function withPanel(...lines: string[]) {
  const discord = await openCampaign(...lines);
  await discord.type(gm, '/campaign panel');
  await settled(discord);
  return Object.assign(discord, { panel: discord.table().at(-1) });
}

test('from an empty channel to a rolled fate check, the GM types only /help, and the player nothing', async () => {
  const discord = await openDiscord();
  await discord.type(gm, '/help');
  await discord.tap(gm, 'Start a campaign');
  await discord.submit(gm, { name: 'Saltmarsh', rules: 'tao', date: '1 March 1650' });
  await discord.tap(gm, 'Post the panel');
  const panel = discord.table().at(-1);
  await discord.tap(alice, 'Add my character');
  await discord.submit(alice, {
    name: 'Ann',
    race: 'human',
    class: 'ftr',
    age: 'late 50s',
    scores: '18/76 12 30 9 9 9',
  });
  expect(textOf(...(await discord.tap(alice, 'Advance')))).toMatch(/Only a GM/);
  await discord.tap(gm, 'Advance');
  await discord.tap(gm, 'Other');
  const [notice] = await discord.submit(gm, { by: '20 years' });
  await eventually(() => expect(textOf(panel)).toMatch(/Fate check due\nAnn/));

  expect(await discord.tap(alice, 'My characters')).toMatchObject([{ onlyFor: ALICE }]);
  const [rolled] = await discord.click(alice, notice, 'Roll for Ann');
  expect([rolled.onlyFor, textOf(rolled), labelsOf(rolled)]).toEqual([
    null,
    expect.stringContaining('d100'),
    ['Continue (GM)'],
  ]);
  expect([panel.pinned, labelsOf(notice)]).toEqual([
    true,
    ['(Roll for Ann)', '(Always auto-roll for Ann)', 'Continue (GM)'],
  ]);
});

test('a mistake in a form comes back with the form as it was filled in, even after a restart', async () => {
  const discord = await withPanel(start('myworld'));
  await discord.tap(alice, 'Add my character');
  const [refusal] = await discord.submit(alice, {
    name: '*Ann* @everyone',
    race: 'hooman',
    age: 'born 1620',
    scores: 'con 14, S 9',
  });
  expect([refusal.onlyFor, textOf(refusal)]).toEqual([ALICE, expect.stringContaining('Nearest: Human')]);
  await discord.restart();
  await discord.tap(alice, 'Try again');
  expect(textOf(...(await discord.submit(alice, { race: 'human' })))).toMatch(
    /\*Ann\* @.everyone joins at age (29|30).*Str 9, Con 14/s,
  );
});

test('the panel takes a burst as one edit, ignores a secret, survives a restart, and retires or is forgotten', async () => {
  const discord = await withPanel(start('myworld'), '/character add name:Ann race:human age:20');
  const { panel } = discord;
  await discord.arrange([
    '/fate set character:Ann age:21',
    '/character add name:Spy race:elf age:9 hidden:true',
    '/remind add text:Plot in:1d secret:true',
  ]);
  await settled(discord);
  expect(panel.edits).toBe(0);
  await discord.restart();
  await discord.arrange(times(5, () => '/time advance by:1d confirm:true'));
  await settled(discord);
  expect([panel.edits, textOf(panel)]).toEqual([1, expect.stringContaining('6 March 1650')]);

  await discord.type(gm, '/campaign panel');
  await settled(discord);
  expect([panel.pinned, panel.components, textOf(panel)]).toEqual([false, [], expect.stringContaining('replaced')]);
  discord.table().at(-1).deleted = true;
  for (let change = 0; change < 2; change++) {
    await discord.arrange(['/time advance by:1d confirm:true']);
    await settled(discord);
  }
  expect(
    discord.requests.filter(
      (request) => request === `PATCH /api/v10/channels/${CHANNEL}/messages/${discord.table().at(-1).id}`,
    ),
  ).toHaveLength(1);
});

test('a player reaches magic, scores, odds and a correction by taps, and a GM advances a chosen party', async () => {
  const mine = ['Ann', 'Bo, the Bold'].map(
    (name) => `/character add name:${name} race:human age:20 con:9 player:${ALICE}`,
  );
  const discord = await withPanel(start('myworld'), ...mine, '/party add name:Red');
  const said = async (answer) => textOf(...(await answer));
  await discord.tap(alice, 'My characters');
  expect(await said(discord.tap(alice, 'Haste them all'))).toContain('Haste 2 characters?');
  expect(await said(discord.tap(alice, 'Haste them'))).toMatch(/Ann ages 1 year.*Bo, the Bold ages 1 year/s);
  expect(await said(discord.tap(alice, 'Haste them all'))).toMatch(/out of date/);
  await discord.tap(alice, 'Ann');
  await discord.tap(alice, 'Magic');
  expect(await said(discord.submit(alice, { cause: 'touch of a ghost' }))).toContain('× 10 years');
  await discord.tap(alice, 'Scores');
  expect(await said(discord.submit(alice, { scores: 'Dex 17' }))).toContain('Dex 17');
  expect(await discord.tap(alice, 'Odds')).toMatchObject([{ onlyFor: ALICE, files: { length: 1 } }]);

  await discord.type(alice, '/character edit character:Ann race:half-elf');
  expect((await discord.tap(alice, 'Ask the GM')).at(-1).pings).toEqual([GM]);
  expect(await said(discord.tap(alice, 'Approve'))).toMatch(/Only a GM/);
  await discord.tap(gm, 'Approve');
  expect(await said(discord.tap(gm, 'Replace it'))).toContain('Human → Half-elf');

  expect(await said(discord.tap(gm, 'Approve'))).toMatch(/out of date: Ann is now Half-elf/);

  await discord.click(gm, discord.panel, 'Advance');
  await discord.tap(gm, 'Red');
  expect(await said(discord.tap(gm, 'A week'))).toMatch(/Red: it is now .*8 March 1650/);
});

test('an untracked check says that it was not the one that is due, and commands in replies can be tapped', async () => {
  const discord = await openCampaign(
    start('tao'),
    `/character add name:Ann race:human age:60 con:12 player:${ALICE}`,
    '/time advance by:20y',
  );
  const [roll] = await discord.type(alice, '/fatecheck con:14 line:2');
  expect([textOf(roll), labelsOf(roll)[0]]).toEqual([
    expect.stringContaining('does not count for Ann'),
    'Roll for Ann',
  ]);
  expect(textOf(...(await discord.type(gm, '/fatecheck')))).toContain('does not count for Ann');
  expect((await discord.type(gm, '/time advance by:1d'))[0].embeds[0].description).toMatch(
    /type <\/fatecheck:\d+>\. Or add/,
  );
  expect(
    (await discord.type(alice, '/deathage race:elf', { label: 'see /campaign delete' }))[0].embeds[0].description,
  ).not.toContain('</');
});

test('with 120 characters, today and a quiet year are each at most 25 lines', async () => {
  const cast = times(
    120,
    (n) => `/character add name:Hero ${n} race:human age:${[20, 40, 60, 30][n % 4]} con:12 deathage:99`,
  );
  const discord = await openCampaign(start('myworld'), ...cast);
  for (const line of ['/time show', '/time advance by:1y']) {
    const [reply] = await discord.type(gm, line);
    expect([textOf(reply).split('\n').length <= 25, reply.files]).toEqual([true, []]);
  }
});

test('a player joins from /help, with an age and a birthday, and is asked whether 1625 is a year', async () => {
  const discord = await openCampaign(start('myworld'));
  const [help] = await discord.type(alice, '/help');
  expect(labelsOf(help)).not.toContain('Start a campaign');
  await discord.tap(alice, 'Add my character');
  const join = async (name: string, age: string) =>
    textOf(...(await discord.submit(alice, { name, race: 'human', age })));
  expect(await join('Ann', '1625')).toMatch(/could be a year or an age/);
  expect(await join('Ann', '')).toMatch(/Give an age, or a class/);
  expect(await join('Ann', 'tall')).toMatch(/not an age/);
  expect(await join('Ann', 'born 3 March 1625')).toMatch(/joins at age 24/);
  expect(await join('Bo', '25, born 3 March')).toMatch(/joins at age 25.*3 March/);
});

test('a GM advances to a typed date and rolls a due check from the panel, which closes with its campaign', async () => {
  const discord = await withPanel(start('tao'), `/character add name:Ann race:human age:60 con:30 player:${ALICE}`);
  await discord.tap(gm, 'Advance');
  await discord.tap(gm, 'Other');
  expect(textOf(...(await discord.submit(gm, { by: '25 July 1690' })))).toContain('on the way to 25 July 1690');
  const [screen] = await discord.click(gm, discord.panel, 'Advance');
  expect(textOf(...(await discord.click(gm, screen, 'Roll for Ann')))).toContain('d100');

  await discord.type(gm, '/campaign delete');
  await discord.tap(gm, 'Delete it');
  await settled(discord);
  expect([discord.panel.pinned, discord.panel.components, textOf(discord.panel)]).toEqual([
    false,
    [],
    expect.stringContaining('deleted'),
  ]);
});

test('a player can take a character off auto, and the death of theirs comes before those of NPCs', async () => {
  const dying = (name: string, more: string) => `/character add name:${name} race:human age:70 deathage:71 ${more}`;
  const discord = await withPanel(
    start('myworld'),
    ...times(6, (n) => dying(`Npc ${n}`, 'kind:npc')),
    dying('Zed', `player:${ALICE}`),
    '/character edit character:Zed auto:true',
  );
  await discord.tap(alice, 'My characters');
  expect(textOf(...(await discord.tap(alice, 'Stop auto-rolling')))).toContain('Zed is no longer on auto');
  await discord.type(gm, '/time advance by:3y nonstop:true');
  await discord.tap(gm, 'Advance');
  const news = discord.table().at(-1);
  expect([
    textOf(news)
      .split('\n')
      .find((line) => line.startsWith('†')),
    labelsOf(news)[0],
    news.pings,
  ]).toEqual([expect.stringContaining('Zed'), 'Verify', [ALICE]]);
});

test("a change made by DM keeps the GM's nickname", async () => {
  const discord = await openCampaign(start('myworld'));
  await discord.type(inChannel(GM, { nick: 'Gail' }), '/time advance by:1d');
  await discord.type(inDm(GM), '/campaign undo');
  expect(textOf(discord.table().at(-1))).toContain('@Gail took back');
});

test('the join form offers a menu for an unknown race, and choosing from it adds the character as they were typed', async () => {
  const discord = await withPanel(start('5e'));
  await discord.tap(alice, 'Add my character');
  const [refusal] = await discord.submit(alice, { name: '*Pip*', race: 'Harengon', age: '22', scores: 'Dex 17' });
  expect(textOf(refusal)).toContain('choose below');
  const added = await discord.tap(alice, 'Halfling');
  expect(textOf(...added)).toMatch(/Pip.*Harengon \(lives as Halfling\).*joins at age 22.*Dex 17/s);
});

test.each([
  ['1e', true, ['haste', 'potion of speed']],
  ['3.5', false, []],
  ['pathfinder', false, []],
  ['5e', false, ['horrifying visage', 'potion of longevity']],
])('under %s, a table is offered only its own causes and buttons', async (rules, hasHaste, firstCauses) => {
  const own = ['Ann', 'Bo'].map((name) => `/character add name:${name} race:human age:30 player:${ALICE}`);
  const discord = await withPanel(start(rules), ...own);
  const [mine] = await discord.tap(alice, 'My characters');
  expect(labelsOf(mine).includes('Haste them all')).toBe(hasHaste);
  expect((await discord.suggestions(alice, '/character magic character:Ann', 'cause')).slice(0, 2)).toEqual(
    firstCauses,
  );
  await discord.tap(alice, 'Ann');
  await discord.tap(alice, 'Magic');
  const menu = discord.forms.at(-1).components.find(({ component }) => component.options)?.component.options ?? [];
  expect(menu.slice(0, 2).map(({ value }) => value)).toEqual(firstCauses);
});
