import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { sampleSize } from '../support/samples.js';
import { date, openTerminal, startCampaign } from '../support/terminal.js';

const none = { str: 0, dex: 0, con: 0, int: 0, wis: 0, cha: 0 };

test.each([
  ['/deathage race:human dice:11 3', { age: 87 }],
  ['/deathage race:human dice:61 10', { age: 120 }, /counts as 0/],
  ['/deathage race:dwarf dice:1 8', { age: 259 }, /uses a ruling/],
  ['/deathage race:duergar dice:10 1 9', { age: 277 }],
  [
    '/deathage race:kagonesti dice:72 2 3 73',
    { age: 1327, day: { month: 'March', day: 14 } },
    /Kagonesti \(lives as Wood Elf\)/,
  ],
  ['/deathage race:irda dice:00 19 20', { age: 2380 }],
  ['/deathage race:half-elf dice:5 3 4', { age: 202 }, /uses a ruling/],
  ['/deathage race:drow dice:20 4 19', { age: 701 }, /uses a ruling/],
  ['/deathage race:dwarf rules:1e dice:1 8 9', { age: 340 }, /1st edition/],
  ['/deathage race:dwarf rules:1e dice:11 4 9', { age: 301 }],
  ['/deathage race:half-orc rules:1e dice:91 19', { age: 99 }],
  ['/deathage race:human calendar:harptos dice:11, 3, 31', { day: { month: 'Midwinter', day: 1 } }],
  [
    '/startingage race:human class:fighter/cleric dice:2 3 4',
    { age: 29, category: 'Mature', adjustments: { ...none, str: 1, con: 1 } },
  ],
  [
    '/startingage race:half-elf class:fighter/mage dice:4 6 6 6',
    { age: 45, category: 'Middle aged', adjustments: { ...none, int: 1, wis: 1 } },
  ],
  ['/startingage race:dwarf class:cleric dice:2 2', { age: 61, category: 'Old' }],
  ['/startingage race:elf class:fighter/mage rules:1e', { age: 180 }, /take the highest/],
  ['/nextcheck from:March 11th, 1651 dice:6 6 6 5 5 14', { line: 1, date: date(25, 'July', 1653) }],
  ['/nextcheck from:1 March 1651 line:4', { line: 4 }, /uses a ruling/],
  ['/nextcheck from:1 March 1651 line:40', { line: 25 }, /until the next check/],
  [
    '/fatecheck con:14 date:25 July 1653 dice:94 1 2 3 4 5 10',
    { survived: true, chance: 94, next: { line: 2, date: date(4, 'November', 1654) } },
  ],
  ['/fatecheck con:14 dice:94 1 2 3 4 5 10', { next: { line: 2, date: null } }, /in 15 months and 10 days/],
  ['/fatecheck con:14 dice:95', { survived: false }, /raised.*line:3/],
  ['/fatecheck con:20 dice:00', { survived: false, chance: 99 }],
  ['/fatecheck dice:94', { leastConstitution: 14 }, /Constitution is 14 or more/],
  ['/fatecheck dice:00', { leastConstitution: null }, /nobody survives/],
])('%s', async (line, result, text = /./) => {
  expect(await openTerminal().run(line)).toMatchObject({ result, text: expect.stringMatching(text) });
});

test('a roll lists every die in order, marks those entered, and creates no database', async () => {
  const game = openTerminal();
  const { dice, text } = await game.run('/deathage race:kagonesti dice:72 2');
  expect(dice).toMatchObject([{ sides: 100, face: 72 }, { sides: 10, face: 2 }, { sides: 10 }, { sides: 365 }]);
  expect(text.match(/\(entered\)/g)).toHaveLength(2);
  expect(existsSync(game.path)).toBe(false);
});

test('a seed replays its roll, plainly marked, however it was copied', async () => {
  const game = openTerminal();
  const fresh = await game.run('/deathage race:gray elf');
  const replay = await game.run(`/deathage race:gray elf seed:Seed ${fresh.result.seed.toUpperCase()}`);
  expect([replay.dice, replay.result]).toEqual([fresh.dice, fresh.result]);
  expect(fresh.text).toContain(`seed ${fresh.result.seed}`);
  expect([/replay/i.test(fresh.text), /^Replay/.test(replay.text)]).toEqual([false, true]);
});

test("a roll takes its rules option, else the campaign's rule, else MyWorld or Tao of D&D, and says that it does not affect the campaign", async () => {
  const game = await startCampaign('rules:2e calendar:greyhawk date:1 Needfest 576');
  const rulesOf = async (line: string) => (await game.result(line)).rules;
  expect(await rulesOf('/deathage race:elf')).toBe('2e');
  expect(await rulesOf('/deathage race:elf rules:1e')).toBe('1e');
  expect(await rulesOf('/startingage race:elf')).toBe('2e');
  const next = await game.run('/nextcheck from:3 Needfest 576 dice:6 6 6 5 5 14');
  expect(next).toMatchObject({
    result: { rules: 'tao', date: date(14, 'Flocktime', 578) },
    text: expect.stringContaining('does not affect the campaign'),
  });
});

describe('bad input', () => {
  test.each([
    ['/deathage race:hooman', /no race called “hooman”. Nearest: Human/],
    ['/deathage race:human dice:11 5', /Die 2 is a d4/],
    ['/deathage race:human dice:11 3 9 9', /Too many dice/],
    ['/deathage race:human dice:eleven', /not a number on a die/],
    ['/deathage race:human rules:tao', /Choose myworld, 1e, 2e, 3.5, 5e or pathfinder/],
    ['/deathage race:half-orc rules:2e', /no race called/],
    ['/deathage', /race: is missing/],
    [`/deathage race:${'x'.repeat(6000)}`, /too long.*6,000/],
    ['/nextcheck from:30 February 1651', /no 30 February/],
    ['/fatecheck con:0', /Constitution.*1 to 30/],
    ['/startingage race:human', /needs a class/],
    ['/odds', /Whose odds/],
    ['/odds race:human rules:tao', /Add con:/],
    ['/odds con:14 rules:2e', /Leave out con:/],
    ['/verify seal:abc opening:x', /64 characters/],
    ['/help topic:dethage', /Nearest: deathage/],
  ])('%.50s names its cause', async (line, cause) => {
    expect(await openTerminal().refusal(line)).toMatch(cause);
  });

  test.each(['myworld', 'tao'])(
    'under %s, any option text gives a result or a refusal, never a crash',
    async (rules) => {
      const game = await startCampaign(`rules:${rules} date:1 March 1650`);
      await game.run('/character add name:Ann race:human age:70 con:12');
      const plausible = [
        'Ann',
        'human',
        'fighter',
        'true',
        '1',
        '14',
        '-3',
        '2d6',
        '3 May',
        '3 May 1660',
        '9y',
        'tao',
        'haste',
        'age',
        '18/00',
      ];
      const value = fc.oneof(
        { weight: 6, arbitrary: fc.constantFrom(...plausible) },
        fc.constantFrom('__proto__', 'constructor', '1e999', '999999999 years', '999999999d', ',', '/', '\u0301', '😀'),
        fc.string({ unit: 'binary' }),
      );
      const lines = commands
        .filter(({ name }) => !['campaign start', 'campaign export', 'odds'].includes(name))
        .map(({ name, options }) => {
          const given = Object.entries(options).filter(([, { kind }]) => kind !== 'file');
          const parts = given.map(([option, { required }]) => {
            const text = (option === 'character' ? fc.oneof(fc.constant('Ann'), value) : value).map(
              (each) => `${option}:${each}`,
            );
            return required
              ? text
              : fc.oneof({ weight: given.length, arbitrary: fc.constant('') }, { weight: 2, arbitrary: text });
          });
          return fc.tuple(...parts).map((all) => `/${name} ${all.join(' ')}`);
        });
      await fc.assert(
        fc.asyncProperty(fc.oneof(...lines), async (line) => {
          const answer = await game.answer(line);
          expect(game.reported).toEqual([]);
          expect(answer.ok ? answer.text : answer.error).not.toMatch(/undefined|NaN|\[object/);
        }),
        { numRuns: sampleSize(600, 2500) },
      );
    },
  );
});

test('/help has a page for every command, and for each topic that its first page names', async () => {
  const game = openTerminal();
  const start = (await game.run('/help')).text;
  const named = /The topics are (.*)\./.exec(start)[1].split(/, | and /);
  expect(named).toEqual(expect.arrayContaining(['rulings', 'calendars', 'seals', 'house rules', 'mistakes']));
  for (const topic of [...named, ...commands.map(({ name }) => name)]) {
    expect((await game.run(`/help topic:${topic}`)).text.split('\n').length, topic).toBeGreaterThan(2);
  }
});

test('/odds answers in plain words, with a text chart and a PNG', async () => {
  const { result, text } = await openTerminal().run('/odds race:human age:100');
  expect(result).toMatchObject({ median: 117, distribution: { 0: { age: 111 } } });
  expect(text).toMatch(
    /even odds of reaching 117\nThe average age at death is 119\. Nine lives in ten end between 111 and 135/,
  );
  expect(text).toMatch(/100 █+ +100% {2}Venerable, now/);
  expect(existsSync(result.file)).toBe(true);
});

test("a house rule's category name is only text in the chart", async () => {
  const game = await startCampaign();
  const named = async (name: string) => {
    await game.run(
      `/campaign rules file:${game.file({ version: 1, extends: 'myworld', categories: { venerable: { name } } })}`,
    );
    return readFileSync((await game.result('/odds race:human')).file);
  };
  const charts = [await named('</text><g>&amp'), await named('<b>A</b>'), await named('A')];
  expect(new Set(charts.map((chart) => chart.toString('base64'))).size).toBe(3);
});
