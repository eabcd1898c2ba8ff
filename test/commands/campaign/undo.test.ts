import { describe, expect, test } from 'vitest';
import { startCampaign } from '../../support/terminal.js';

async function withAnn(more = 'age:30', rules = 'myworld') {
  const game = await startCampaign(`rules:${rules} date:1 March 1650`);
  await game.run(`/character add name:Ann race:human con:12 ${more}`);
  return game;
}

test.each([
  ['René', 'Ren'],
  ['Zoë', 'Zo'],
  ['李明', '李'],
  ['Ωμέγα', 'Ω'],
  ['★★', '★'],
])('"%s (hidden)" is that character, and not %s', async (name, shorter) => {
  const game = await startCampaign();
  for (const each of [name, shorter]) await game.run(`/character add name:${each} race:human age:30 hidden:true`);
  expect(await game.result(`/character died character:${name} (hidden)`)).toMatchObject({ name, alive: false });
  expect(await game.result(`/character show character:${shorter} hidden`)).toMatchObject({
    name: shorter,
    alive: true,
  });
});

describe('a range is not a subtraction', () => {
  test.each([
    ['10-40', '1d4x10'],
    ['10 – 40 years', '1d4x10'],
    ['10 to 40', '1d4x10'],
    ['2-12', '2d6'],
    ['2-5', '1+1d4'],
  ])('years:%s offers %s', async (typed, dice) => {
    const game = await withAnn();
    expect(await game.refusal(`/character magic character:Ann years:${typed}`)).toContain(`give dice: ${dice}.`);
  });

  test('in typed lines too, while a file of version 1 means what it did', async () => {
    const game = await withAnn('age:30', 'tao');
    expect(await game.refusal('/campaign rules lines:5d12 12-1')).toContain('give dice: 1d12.');
    const file = game.file({ version: 1, extends: 'tao', fateChecks: { lines: ['12-1'] } });
    expect((await game.run(`/campaign rules file:${file} confirm:true`)).text).toContain('Months between checks: 11');
    expect(await game.result('/character magic character:Ann years:1d4-1 dice:3')).toMatchObject({ age: 32 });
  });
});

test.each([
  '/time advance to:1 March 1650²',
  '/time advance by:1½ years',
  '/character edit character:Ann age:4²',
  '/character edit character:Ann birthday:161₂',
  '/character magic character:Ann years:4²',
  '/deathage race:human dice:1²',
  '/remind add text:Rent every:2² days',
  '/time auto at:1²:00',
])('%s is refused', async (line) => {
  expect(await (await withAnn()).refusal(line)).toContain('Write it in plain digits');
});

test.each([
  ['a note that ends in a time', '/character edit character:Ann note:Due on day 5 00:00'],
  ['a character called N/A', '/character edit character:Ann name:N/A'],
  ['a character called -', '/character edit character:Ann name:-'],
  ['a name with its accent apart', '/character edit character:Ann name:Zoe\u0308'],
  ['a cause that ends in a time', '/character died character:Ann cause:the bell at 1 00:00'],
])('an untouched roster with %s changes nothing', async (_case, line) => {
  const game = await withAnn();
  await game.run(line);
  const { file } = await game.result('/roster export');
  expect(await game.result(`/roster import file:${file}`)).toEqual({ added: 0, changed: 0, skipped: 0 });
});

describe('magic by days', () => {
  test('calls for a shock roll whenever it raises the age', async () => {
    const game = await withAnn('birthday:1 June 1620');
    await game.run('/campaign rules shock:true');
    expect((await game.run('/character magic character:Ann days:1')).text).not.toContain('shock');
    expect((await game.run('/character magic character:Ann cause:haste years:0 days:365')).text).toContain(
      'system shock',
    );
  });

  test('of a cause that has years of its own needs those to be given too', async () => {
    const game = await withAnn('birthday:1 June 1620');
    const ageAfter = async (options: string) => (await game.result(`/character magic character:Ann ${options}`)).age;
    expect(await game.refusal('/character magic character:Ann cause:wish days:1')).toMatch(
      /^years: .*\(\+3\).*years:0/,
    );
    expect(await ageAfter('cause:wish days:1 years:0')).toBe(29);
    expect(await ageAfter('cause:a curse days:1')).toBe(29);
    expect(await ageAfter('cause:wish days:1 years:3')).toBe(32);
  });
});

describe('correcting an age', () => {
  test('says when magical years make the year of birth move', async () => {
    const game = await withAnn('birthday:1 January 1624');
    expect((await game.run('/character edit character:Ann age:27')).text).not.toContain('magic');
    await game.run('/character magic character:Ann years:20');
    expect((await game.run('/character edit character:Ann age:27')).text).toMatch(
      /from 1 January 1623 to 1 January 1643.*years:-20/s,
    );
  });

  test('says when it cuts the magical years', async () => {
    const game = await withAnn('birthday:1 January 1620');
    await game.run('/character magic character:Ann years:10');
    expect((await game.run('/character edit character:Ann age:5')).text).toContain('so it is cut to +5');
  });

  test('never puts a birth after a death, by any route', async () => {
    const game = await withAnn('birthday:1 January 1600');
    await game.run('/character died character:Ann date:1 May 1630');
    expect(await game.refusal('/character edit character:Ann birthday:1640')).toContain('after dying on 1 May 1630');
    expect(await game.refusal(`/roster import file:${game.file('Name,Born\nAnn,1640')}`)).toContain('after dying');
    expect(await game.result('/character edit character:Ann age:20')).toMatchObject({ died: { age: 20 } });
    await game.run('/character raise character:Ann');
    expect(await game.refusal('/character edit character:Ann age:10')).toContain('after dying');
  });
});

test("an NPC who is given a player becomes a player's character, unless a kind is given", async () => {
  const game = await withAnn('age:30 kind:npc');
  const kindAfter = async (line: string) => {
    await game.run(line);
    const { kind } = await game.result('/character show character:Ann');
    await game.run('/campaign undo');
    return kind;
  };
  const roster = (csv: string) => `/roster import confirm:true file:${game.file(csv)}`;
  expect(await kindAfter('/character edit character:Ann player:alice')).toBe('pc');
  expect(await kindAfter('/character edit character:Ann player:alice kind:npc')).toBe('npc');
  expect(await kindAfter(roster('Name,Player\nAnn,alice'))).toBe('pc');
  expect(await kindAfter(roster('Name,Player,Kind\nAnn,alice,npc'))).toBe('npc');
});

test('house rules with empty scores are told that those changed nothing', async () => {
  const game = await startCampaign();
  const load = async (rules: object) =>
    (await game.run(`/campaign rules file:${game.file({ version: 1, extends: 'myworld', ...rules })} confirm:true`))
      .text;
  expect(await load({ categories: { old: { scores: { str: 0 } } } })).not.toContain('changed nothing');
  expect(await load({ categories: { old: { scores: {} } } })).toContain(
    'The empty categories.old.scores changed nothing',
  );
  expect(await load({ scores: {} })).toContain('The empty scores changed nothing');
});

test('a name with a separator in it does not swallow the symbol that follows it in a list', async () => {
  const game = await startCampaign();
  for (const name of ['Ivy, Jr', '★']) await game.run(`/character add name:${name} race:human age:30`);
  expect((await game.result('/family birth name:Kid parents:Ivy, Jr, ★')).parents).toEqual(['Ivy, Jr', '★']);
});
