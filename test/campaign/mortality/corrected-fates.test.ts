import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GM } from '../../e2e/payloads.js';
import { campaignOnDiscord, wordsOf } from '../../support/on-discord.js';
import { sampleSize } from '../../support/samples.js';
import { date, startCampaign } from '../../support/terminal.js';
import { times } from '../../support/times.js';

async function play(lines: string[], rules = 'myworld') {
  const game = await startCampaign(`rules:${rules} date:1 March 1650`);
  for (const line of lines) await game.run(`${line} confirm:true`);
  return {
    ...game,
    sheet: (name = 'Ann') => game.result(`/character show character:${name}`),
    fate: async (name = 'Ann') => (await game.result(`/fate show character:${name}`)).fates[0],
  };
}

const add = (options: string) => `/character add name:Ann race:human con:12 ${options}`;
const edit = (options: string) => `/character edit character:Ann ${options}`;

describe('someone who joins old', () => {
  test('dies at the sealed age, never a year after it', async () => {
    const game = await play(times(200, (n) => `/character add name:C${n} race:human age:95 kind:npc`));
    const sealed = (await game.result('/fate show')).fates.map(({ name, age }) => [name, age]).sort();
    await game.run('/time advance by:50y nonstop:true');
    expect(
      game
        .state()
        .characters.map(({ name, death }) => [name, death.age])
        .sort(),
    ).toEqual(sealed);
  });

  test.each([
    ['at the highest age of the dice', 'age:139', 139],
    ['with an entered death age', 'age:95 deathage:95', 95],
  ])('%s has a day that is still ahead', async (_how, options, age) => {
    const game = await play([add(`${options} birthday:5 March`)]);
    expect(await game.fate()).toMatchObject({ age, date: date(expect.toBeOneOf([2, 3, 4]), 'March', 1650) });
  });

  test('on the last day of the highest age keeps the first roll of it', async () => {
    expect((await (await play([add('age:139 birthday:2 March')])).fate()).age).toBe(139);
  });

  test('has the rolls that were passed over counted for the GMs alone', async () => {
    const game = await campaignOnDiscord('myworld');
    await game.run(add('age:135'));
    const { table, dms } = game.takeQueued();
    expect([dms, table]).toEqual([
      expect.stringMatching(/outlived \d+ earlier rolls/),
      expect.not.stringContaining('outlived'),
    ]);
  });
});

describe('someone who is aged far past their fate', () => {
  test('can be taken by old age today, by a button that asks and then opens the seal', async () => {
    const game = await campaignOnDiscord('myworld', [add('age:30')]);
    const notice = await game.run('/character magic character:Ann years:140');
    game.takeQueued();
    const question = await game.press(notice, 'Old age takes Ann today');
    expect([wordsOf(question), game.state().characters[0].death]).toEqual([
      expect.stringContaining('will see the sealed fate'),
      null,
    ]);
    await game.press(question, 'Let them die', GM);
    expect(game.takeQueued().table).toMatch(/Died of old age at 170.*had a sealed fate, to die at/s);
    expect(wordsOf(await game.press(notice, 'Old age takes Ann today'))).toBe('Ann is already dead.');
  });

  test('is the only one who can be', async () => {
    const game = await play([add('age:30')]);
    expect(await game.refusal('/character died character:Ann oldage:true confirm:true')).toContain('has not reached');
  });
});

describe('a corrected age', () => {
  const ages = fc.oneof(
    fc.integer({ min: 14, max: 145 }),
    fc.integer({ min: 58, max: 100 }),
    fc.integer({ min: 110, max: 130 }),
  );
  const property = (rules: string, read) =>
    fc.assert(
      fc.asyncProperty(
        fc.array(ages, { minLength: 2, maxLength: 4 }),
        fc.nat(999),
        fc.boolean(),
        async (all, n, byBirth) => {
          const name = `Ann${n}`;
          const joinAt = (age: number) => `/character add name:${name} race:human con:12 age:${age} birthday:9 January`;
          const [first, ...later] = all.filter((age, index) => age !== all[index - 1]);
          const corrections = later.map(
            (age) => `/character edit character:${name} ${byBirth ? `birthday:${1650 - age}` : `age:${age}`}`,
          );
          const corrected = await read(await play([joinAt(first), ...corrections], rules), name);
          expect(corrected).toEqual(await read(await play([joinAt(all.at(-1))], rules), name));
        },
      ),
      { numRuns: sampleSize(20, 200) },
    );

  test.each(['myworld', '2e', '5e'])('gives the fate of joining at that age, under %s', (rules) =>
    property(rules, (game, name) => game.fate(name)),
  );

  test('gives the line of joining at that age, under tao', () =>
    property('tao', async (game, name) => (await game.sheet(name)).nextCheck));

  test('asks, and posts a new seal, whether or not the fate comes out the same', async () => {
    const game = await play([add('age:20')]);
    const [fate, seals] = [await game.fate(), [(await game.sheet()).seal]];
    for (const age of [62, 20, 62]) {
      expect(await game.refusal(edit(`age:${age}`))).toContain('Replace the fate of Ann?');
      expect((await game.run(edit(`age:${age} confirm:true`))).text).toContain('Old seal: ');
      seals.push((await game.sheet()).seal);
    }
    await game.run(edit('age:20 confirm:true'));
    expect([new Set(seals).size, await game.fate()]).toEqual([4, fate]);
  });

  test.each([
    ['below the lowest death age', [add('age:20')], 'age:61'],
    ['that magic alone takes past it', [add('age:20'), '/character magic character:Ann years:60'], 'age:85'],
    ['that leaves the years lived as they were', [add('age:80 birthday:1 January')], 'birthday:2 January'],
    ['of the dead', [add('age:20'), '/character died character:Ann'], 'age:135'],
    ['of a revealed fate', [add('age:20'), '/fate reveal character:Ann'], 'age:135'],
  ])('%s keeps its seal, and asks nothing', async (_when, lines, correction) => {
    const game = await play(lines);
    const { seal } = await game.sheet();
    expect((await game.result(edit(correction))).seal).toBe(seal);
  });

  test.each([
    ['entered', [add('age:20 deathage:70 deathday:4 May')]],
    ['set', [add('age:20'), '/fate set character:Ann age:70 day:4 May']],
  ])('keeps a fate that the GM %s, under a new seal like any other', async (_how, lines) => {
    const game = await play(lines);
    const { seal } = await game.sheet();
    expect((await game.result(edit('age:100 confirm:true'))).seal).not.toBe(seal);
    expect(await game.fate()).toMatchObject({ age: 70, day: { month: 'May', day: 4 } });
  });

  test.each([
    ['shelved', edit('race:elf'), edit('race:human')],
    ['asleep', '/campaign rules oldage:false', '/campaign rules oldage:true'],
  ])('reaches a fate that is %s', async (_where, away, back) => {
    const game = await play([add('age:20'), away, edit('age:135'), back]);
    expect(await game.fate()).toEqual(await (await play([add('age:135')])).fate());
  });

  test.each([
    ['a check has been rolled in play', ['/time advance by:3y', '/fatecheck character:Ann dice:1']],
    ['a GM has set it', ['/fate set character:Ann line:9']],
  ])('leaves the line alone once %s', async (_when, lines) => {
    const game = await play([add('age:85').replace('con:12', 'con:25'), ...lines], 'tao');
    const { nextCheck } = await game.sheet();
    expect(nextCheck.line).toBeGreaterThan(5);
    expect((await game.result(edit('age:62'))).nextCheck).toEqual(nextCheck);
  });

  test('moves with the birth, for someone who was once paused', async () => {
    const pause = ['/character pause character:Ann', '/time advance by:10y', '/character resume character:Ann'];
    const ageing = (game) => game.state().characters.map(({ birthYear, ageing }) => ({ birthYear, ageing }));
    const game = await play([add('birthday:1 June 1620'), ...pause]);
    expect((await game.result(edit('birthday:1 June 1600'))).age).toBe(49);
    await game.run(edit('birthday:1 February 1610'));
    expect(ageing(game)).toEqual(ageing(await play([add('birthday:1 February 1610'), ...pause])));
    await game.run(edit('age:30'));
    expect(ageing(game)).toEqual(ageing(await play([add('birthday:1 February 1620'), ...pause])));
  });

  test('does not move with the birth, for someone in a new body', async () => {
    const reborn = ['/character died character:Ann', '/character reincarnate character:Ann race:human age:25'];
    expect((await (await play([add('birthday:1 June 1620'), ...reborn])).result(edit('birthday:1600'))).age).toBe(25);
  });

  test.each([
    ['myworld', 20, 135, (game) => game.fate()],
    ['tao', 85, 62, async (game) => (await game.sheet()).nextCheck],
  ])('of someone dead is followed once they are raised, under %s', async (rules, wrong, right, read) => {
    const [die, raise] = ['/character died character:Ann', '/character raise character:Ann'];
    const corrected = await play([add(`age:${wrong}`), die, edit(`age:${right}`), raise], rules);
    expect(await read(corrected)).toEqual(await read(await play([add(`age:${right}`), die, raise], rules)));
  });

  test('is the age at death, for the dead', async () => {
    const game = await play([add('age:30'), '/character died character:Ann', '/time advance by:20y']);
    expect((await game.result(edit('age:62'))).died).toMatchObject({ age: 62, date: date(1, 'March', 1650) });
  });
});

describe('a corrected lifespan', () => {
  const LONGER = '/campaign rules race:Human lifespan:500';
  const ELF = '/character add name:Eve race:elf age:200';

  test('asks, gives the living of that race the fates of its new dice, and can be undone', async () => {
    const game = await play(
      [add('age:30'), ELF, '/character add name:Old race:human age:50', '/character died character:Old'],
      '5e',
    );
    const before = game.state();
    expect(await game.refusal(LONGER)).toContain('a new fate and a new seal for Ann.');
    await game.run(`${LONGER} confirm:true`);
    expect(await game.fate()).toEqual(await (await play([LONGER, add('age:30')], '5e')).fate());
    const others = ({ characters }) => characters.slice(1).map(({ mortality }) => mortality.fate);
    expect(others(game.state())).toEqual(others(before));
    expect((await game.run('/campaign undo')).text).toContain('The earlier seal applies again for Ann.');
    expect(game.state()).toEqual(before);
  });

  test('asks nothing if the dice stay as they were', async () => {
    const game = await play([add('age:30'), '/character add name:Kit race:kender age:30']);
    const { characters } = game.state();
    await game.run('/campaign rules race:Kender lifespan:Halfling');
    expect(game.state().characters).toEqual(characters);
  });

  test('reaches someone who lived as another race until theirs was added', async () => {
    const RATKIN = '/campaign rules race:Ratkin lifespan:40';
    const game = await play(['/character add name:Ann race:ratkin livesas:halfling age:12']);
    expect(await game.refusal(RATKIN)).toMatch(/Ann will stop living as another race.*new seal for Ann/s);
    await game.run(`${RATKIN} confirm:true`);
    expect(game.state().characters[0]).toMatchObject({ race: 'Ratkin', livesAs: null });
    expect(await game.fate()).toEqual(
      await (await play([RATKIN, '/character add name:Ann race:ratkin age:12'])).fate(),
    );
  });

  test('goes by the years lived when it is a change of race', async () => {
    const aged = '/character magic character:Ann years:60';
    const game = await play(['/character add name:Ann race:elf age:20', aged, edit('race:half-orc')]);
    expect(await game.fate()).toEqual(
      await (await play(['/character add name:Ann race:half-orc age:20', aged])).fate(),
    );
  });
});
