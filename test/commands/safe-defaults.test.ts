import { describe, expect, test } from 'vitest';
import { runDueClocks } from '../../src/runtime/running-clocks.js';
import { ALICE, BOB, GM, OTHER_CHANNEL } from '../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../support/on-discord.js';
import { queuedReplies } from '../support/outbox.js';
import { startCampaign } from '../support/terminal.js';

const ANN = `/character add name:Ann race:human age:30 con:12 player:${ALICE}`;
const MAYOR = '/character add name:Mayor race:human age:50 con:12 kind:npc hidden:true';
const inDm = (user: string) => ({ user, server: null, channel: `7${user.slice(1)}` });
const asked = (words: string | RegExp) => ['question', expect.stringMatching(words)];
const resultOf = (outcome) => [outcome.type, wordsOf(outcome)];

describe('showing a hidden character', () => {
  const SHOW = '/character edit character:Mayor hidden:false';

  test.each([
    ['/character edit character:Mayor tags:cultist', 'Tags: cultist'],
    ['/character magic character:Mayor years:-9', 'Magical years: −9'],
    ['/family link character:Ann parents:Mayor', 'Children: Ann'],
    ['/family link character:Mayor spouse:Ann', 'Married to: Ann'],
    ['/family house character:Mayor name:Vane', 'House: Vane'],
    ['/character pause character:Mayor', 'they are paused'],
    ['/character died character:Mayor', 'died on 1 March 1650'],
  ])('asks after %s, and tells the table nothing yet', async (line, fact) => {
    const game = await campaignOnDiscord('myworld', [ANN, MAYOR, line]);
    const question = await game.type(SHOW);
    expect([...resultOf(question), game.takeQueued().table]).toEqual([...asked(fact), '']);
    await game.press(question, 'Show them');
    expect(game.takeQueued().table).toContain('Mayor joins the campaign');
  });

  test('asks nothing if there is no more to see than who they are', async () => {
    const game = await campaignOnDiscord('myworld', [MAYOR, '/character edit character:Mayor tags:cultist']);
    expect((await game.type(`${SHOW} tags:-`)).type).toBe('done');
  });

  test('by a roster says the same in its preview', async () => {
    const game = await campaignOnDiscord('myworld', [`${MAYOR} tags:cultist`]);
    expect(await game.say('/roster import', GM, { file: Buffer.from('Name,Hidden\nMayor (hidden),no') })).toContain(
      'Tags: cultist',
    );
  });
});

describe('a reminder', () => {
  const PLOT = '/remind add text:The duke is poisoned in:1 week';

  test('that a GM sets in a DM is secret, unless they say otherwise', async () => {
    const game = await campaignOnDiscord('myworld');
    await game.run(PLOT, inDm(GM));
    expect([game.takeQueued().table, await game.say('/remind list', ALICE)].join()).not.toContain('duke');
    await game.run(`${PLOT} secret:false`, inDm(GM));
    expect(game.takeQueued().table).toContain('duke');
  });

  test.each([
    ['a player in a DM', inDm(ALICE)],
    ["a player in a party's private thread", { user: ALICE, channel: '55', isInPrivateThread: true }],
    ['a GM there', { channel: '55', isInPrivateThread: true }],
    ["a GM in a channel that is not the campaign's", { channel: OTHER_CHANNEL }],
  ])('asks %s first', async (_who, place) => {
    const game = await campaignOnDiscord('myworld', [ANN, '/party add name:Red channel:55']);
    expect(resultOf(await game.type(PLOT, place))).toEqual(asked('The whole campaign will be able to read it'));
  });

  test('asks nothing where the table sees it typed, or if it is secret', async () => {
    const game = await campaignOnDiscord('myworld', [ANN, '/party add name:Red channel:55']);
    await game.run(PLOT, { user: ALICE, channel: '55' });
    await game.run(`${PLOT} secret:true`, { channel: '55', isInPrivateThread: true });
    expect(game.state().reminders).toHaveLength(2);
  });
});

test.each(['/character show character:Ann', '/remind list', '/campaign use name:Saltmarsh', '/roster export'])(
  "someone who does not play can use %s only in one of the campaign's channels",
  async (line) => {
    const game = await campaignOnDiscord('myworld', [ANN, `${MAYOR} player:${BOB}`, '/party add name:Red channel:55']);
    const typeOf = async (place) => (await game.type(line, { user: BOB, managesServer: true, ...place })).type;
    const places = [
      { channel: OTHER_CHANNEL },
      {},
      { channel: '56', parent: '55' },
      inDm(BOB),
      { user: ALICE, channel: OTHER_CHANNEL },
    ];
    const types = [];
    for (const place of places) types.push(await typeOf(place));
    expect(types).toEqual(['refusal', 'done', 'done', 'refusal', 'done']);
  },
);

describe('a second GM who plays a character', () => {
  const FATE = /\b31\b|9 March/;
  const withAlice = () =>
    campaignOnDiscord('myworld', [`/campaign gm user:${ALICE}`, '/character add name:Cy race:elf age:200']);
  const JOIN = `${ANN} birthday:2 March deathage:31 deathday:9 March`;
  const dmsTo = (game, user: string) =>
    JSON.stringify(
      queuedReplies(game.app.db)
        .filter(({ destination }) => destination === `user:${user}`)
        .map(({ reply }) => reply.body),
    );

  test('is sent neither its fate nor a warning, which go to the other GM', async () => {
    const game = await withAlice();
    await game.run(JOIN);
    await game.run('/time auto');
    game.app.now = () => Date.now() + 3 * 86_400_000;
    await runDueClocks(game.app, () => undefined);
    await game.run('/fate strike day:9 March');
    await game.run('/character magic character:Ann years:5');
    expect(dmsTo(game, GM)).toMatch(/fated to die at 31.*at 31.*past their fated age/);
    expect(dmsTo(game, ALICE)).not.toMatch(/Ann/);
  });

  test('is the player of a character whom they add from the panel', async () => {
    const game = await withAlice();
    const values = { name: 'Pan', race: 'human', age: '20' };
    const added = await game.send({ type: 'button', id: 'join:1', values }, { user: ALICE });
    expect([added.type, /fated/.test(wordsOf(added) + dmsTo(game, ALICE)), dmsTo(game, GM)]).toEqual([
      'done',
      false,
      expect.stringMatching(/Pan.*fated/),
    ]);
  });

  test('is not warned of it by the question before an advance', async () => {
    const game = await withAlice();
    await game.run(JOIN);
    expect(resultOf(await game.type('/time advance by:1m'))).toEqual(asked('Ann will die'));
    expect((await game.type('/time advance by:1m', { user: ALICE })).type).toBe('done');
  });

  test('sees it only by naming the character in /fate', async () => {
    const game = await withAlice();
    await game.run(JOIN);
    const { file } = (await game.run('/roster export fates:true', { user: ALICE })).messages[0].reply;
    const seen = [Buffer.from(file.bytes).toString().match(/Ann.*/)[0]];
    for (const line of ['/fate show', '/time chart fates:true', '/character history character:Ann']) {
      seen.push(
        (await game.say(line, ALICE))
          .split('\n')
          .filter((each) => /Ann|fated/.test(each))
          .join(),
      );
    }
    expect(seen.join('\n')).not.toMatch(FATE);
    expect(await game.say('/fate show character:Ann', ALICE)).toMatch(FATE);
    expect(await game.say('/fate set character:Ann age:40', ALICE)).toContain('at 40');
  });

  test('is sent it if there is no other GM', async () => {
    const game = await campaignOnDiscord('myworld');
    expect(await game.say(JOIN.replace(ALICE, GM))).toMatch(/fated to die at 31/);
  });
});

describe('making a campaign', () => {
  test('from an export with parties asks, saying where their news will go', async () => {
    const game = await campaignOnDiscord('myworld', [ANN, '/party add name:Red characters:Ann channel:55']);
    const { bytes } = (await game.run('/campaign export')).messages[0].reply.file;
    const elsewhere = { channel: OTHER_CHANNEL };
    const question = await game.type('/campaign import', elsewhere, { file: bytes });
    expect(resultOf(question)).toEqual(asked(/news of Red will be posted in this channel.*\/party edit channel:/));
    expect(wordsOf(await game.send({ type: 'button', id: question.buttons[0].id }, elsewhere))).toContain(
      'is imported',
    );
    expect(resultOf(await game.type('/campaign import', {}, { file: bytes }))).toEqual(
      asked(/Saltmarsh is played.*\n.*news of Red/),
    );
  });

  test.each([
    ['/campaign start name:B rules:1e date:576', OTHER_CHANNEL],
    [`/campaign edit channel:${OTHER_CHANNEL}`, undefined],
    [`/party add name:Red channel:${OTHER_CHANNEL}`, undefined],
  ])("asks before %s takes another campaign's channel", async (line, channel) => {
    const game = await campaignOnDiscord('myworld');
    await game.run('/campaign start name:Keep rules:1e date:576', { channel: OTHER_CHANNEL });
    expect(resultOf(await game.type(line, channel && { channel }))).toEqual(asked('Take the channel from Keep'));
  });
});

test.each([
  ['/character edit character:Ann race:elf', 'Replace the fate'],
  ['/character magic character:Ann years:200', 'will die of it'],
  ['/fate reveal character:Ann part:day', 'The whole table will see the day'],
  ['/party add name:Red characters:Ann, Mayor', 'It has hidden members'],
  ['/family birth name:Kid parents:Mayor', 'The table will not hear of Mayor'],
  ['/family birth name:Kid parents:Ann date:1625', 'Ann is only'],
  ['/family birth name:Kid parents:Ann, Mayor date:1625', /The table will not hear of Mayor.*Ann is only/s],
  ['/time advance to:20 February', '/time back'],
])('the terminal asks before %s', async (line, words) => {
  const game = await startCampaign();
  await game.run(
    `/campaign rules file:${game.file({ version: 2, extends: 'myworld', deathAge: { mostYearsOver: 5 } })}`,
  );
  for (const each of [ANN, MAYOR]) await game.run(each);
  const before = game.state();
  expect([await game.refusal(line), game.state()]).toEqual([expect.stringMatching(words), before]);
  await game.run(`${line} confirm:true`);
});

test('leaving asks if there are characters or reminders to lose, and never hints at a hidden one', async () => {
  const game = await campaignOnDiscord('myworld', [ANN, `${MAYOR} player:${BOB}`]);
  await game.run('/remind add text:Rent in:1 week', { user: ALICE });
  expect(resultOf(await game.type('/campaign leave', { user: ALICE }))).toEqual(
    asked('The GM will run Ann. Your 1 reminder'),
  );
  expect((await game.type('/campaign leave', { user: BOB })).type).toBe('done');
});

describe('a rules file', () => {
  const load = (game, rules: object) =>
    `/campaign rules file:${game.file({ version: 2, extends: 'myworld', ...rules })}`;

  test('asks, listing every house rule that would go', async () => {
    const game = await startCampaign();
    await game.run(
      load(game, { causes: { curse: '2d10', haste: null }, races: [{ name: 'Dwarf', aliases: ['Delver'] }] }),
    );
    await game.run('/campaign rules shock:true race:Mousefolk lifespan:40');
    expect(await game.refusal(load(game, { raising: true }))).toContain(
      'the system shock roll, your rule for the race Dwarf, the race Mousefolk, the cause curse and your rule for the cause haste.',
    );
  });

  test('asks nothing if it keeps them, or if they changed nothing', async () => {
    const game = await startCampaign();
    await game.run(`/campaign rules file:${(await game.result('/campaign rules')).file}`);
    await game.run(load(game, { shock: true }));
    await game.run(load(game, { shock: true, raising: true }));
    expect(game.state().rules[1]).toMatchObject({ raising: true });
  });
});

describe('a player cannot dodge a fate check', () => {
  const DODGES = [
    '/character edit character:Ann con:30',
    '/character magic character:Ann years:-1',
    '/character magic character:Ann years:1d6-2',
    '/character magic character:Ann days:-1',
    '/character magic character:Ann cause:potion of longevity',
  ];
  const at = (age: number, rules = 'tao') => campaignOnDiscord(rules, [ANN.replace('age:30', `age:${age}`)]);

  test.each([60, 61, 75])('at %i', async (age) => {
    const game = await at(age);
    const before = game.state();
    for (const line of DODGES) expect(await game.say(line, ALICE)).toMatch(/only a GM can/);
    expect(game.state()).toEqual(before);
    for (const line of ['/character edit character:Ann con:11 str:18', '/character magic character:Ann cause:haste'])
      await game.run(line, { user: ALICE });
    for (const line of DODGES) await game.run(line);
  });

  test.each([
    [59, 'tao'],
    [75, 'myworld'],
  ])('and is left alone at %i under %s', async (age, rules) => {
    const game = await at(age, rules);
    for (const line of DODGES.slice(0, 2)) expect((await game.type(line, { user: ALICE })).type).toBe('done');
  });
});
