import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/common/refusal.js';
import { formatFormula } from '../../src/dice/formula.js';
import { seededRoller } from '../../src/dice/roller.js';
import { categoryNameAt, scoreAdjustmentsAt } from '../../src/rules/categories.js';
import { rollDeathAge } from '../../src/rules/death-age.js';
import { withCheckLines } from '../../src/rules/edit-house-rules.js';
import { rollCheck } from '../../src/rules/fate-checks.js';
import { houseRulesFile, readHouseRules } from '../../src/rules/house-rules.js';
import { RULESET_IDS } from '../../src/rules/ruleset.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import { rollStartingAge } from '../../src/rules/starting-age.js';
import { faces } from '../support/dice.js';
import { mutationsOf } from '../support/mutate.js';
import { resultOrRefusal } from '../support/refusal.js';

const read = (id: string, differs: object) =>
  readHouseRules(id, Buffer.from(JSON.stringify({ version: 2, extends: id, ...differs }))).ruleset;
const rulesOnly = ({ name: _name, houseRules: _file, raceNames, classNames, causeNames, races, ...rules }) => [
  rules,
  races.map((race) => ({
    ...race,
    startingAges: new Map([...race.startingAges].map(([name, dice]) => [name, formatFormula(dice)])),
  })),
  raceNames.names,
  classNames.names,
  causeNames.names,
];

test.each(RULESET_IDS)('the file handed out for %s changes nothing, also with a byte-order mark and CRLF', (id) => {
  const saved = `\ufeff${houseRulesFile(builtInRuleset(id)).replaceAll('\n', '\r\n')}`;
  expect(rulesOnly(readHouseRules(id, Buffer.from(saved)).ruleset)).toEqual(rulesOnly(builtInRuleset(id)));
});

test('a race can be new, copied, changed, given aliases, or taken out', () => {
  const { raceNames, ...ruleset } = read('myworld', {
    races: [
      { name: 'Lizardfolk', like: 'half-orc', aliases: ['Lizard Man', 'Minotaur'], venerable: { to: 99 } },
      { name: 'kender', venerable: { to: 150 } },
      { name: 'Sprite', mature: { from: 2 }, old: { from: 9 }, deathAge: '9 + 2D4' },
      { name: 'Gnome', remove: true },
    ],
  });
  const dies = (race: string, ...dice: number[]) =>
    rollDeathAge(faces(...dice), ruleset, raceNames.get(race).livesAs).age;
  expect([dies('lizard men', 61, 10), dies('minotaur', 61, 10), dies('half-orc', 61, 10)]).toEqual([99, 99, 80]);
  expect([dies('kender', 61, 10), dies('hobbit', 61, 10), dies('sprites', 4, 4)]).toEqual([150, 199, 17]);
  expect([raceNames.find('gnome'), raceNames.find('deep gnome')]).toEqual([undefined, undefined]);
});

test('categories, score steps, classes, starting ages and the extra d6 can differ', () => {
  const ruleset = read('tao', {
    categories: { old: { name: 'Elder', scores: { cha: 2, dex: 0 } } },
    classes: [{ name: 'Cavalier', aliases: ['Knight'] }],
    multiClass: { extraDice: null },
    races: [{ name: 'Human', old: { from: 55 }, startingAges: { knight: '20+1d6', Monk: null } }],
  });
  const human = ruleset.raceNames.get('human');
  expect(categoryNameAt(ruleset, human.livesAs, 55)).toBe('Elder');
  expect(scoreAdjustmentsAt(ruleset, human.livesAs, 55)).toMatchObject({ str: -2, dex: 0, cha: 2 });
  expect(rollStartingAge(faces(6, 4), ruleset, human, ['Cavalier', 'Fighter']).age).toBe(30);
  expect(() => rollStartingAge(faces(), ruleset, human, ['Monk'])).toThrow(/no starting age/);
});

test('a number in quotes, or a word in another case, reads the same', () => {
  expect(
    read('3.5', { version: '1', extends: 3.5, categories: { old: { scores: { cha: '+2' } } } }).categories.old.scores
      .cha,
  ).toBe(2);
  expect(read('myworld', { extends: 'MyWorld', deathAge: { fineDie: 'Follow' } }).mortality.fineDie).toBe('follow');
});

test('no base chance lets 00 survive', () => {
  expect(rollCheck(faces(100), read('tao', { fateChecks: { baseChance: 99 } }).mortality, 30).survived).toBe(false);
});

test('lines typed any usual way replace the reconstruction, and keep the other house rules', () => {
  const { mortality: fateChecks } = withCheckLines(
    read('tao', { fateChecks: { firstAge: 70 } }),
    '5D12, 2d4 + 20 d10–1; d%',
  );
  expect(fateChecks.lines.map(formatFormula)).toEqual(['5d12', '20+2d4', '1d10-1', '1d100']);
  expect(fateChecks).toMatchObject({ firstAge: 70, reconstructed: undefined });
});

const race = (differs: object) => ({
  races: [{ name: 'Human' }, { name: 'Gnome' }, { name: 'Ogre', like: 'Human', ...differs }],
});

test.each([
  ['myworld', race({ old: { from: 80, to: 70 } }), 'races[2].old: "from" is after "to"'],
  ['myworld', race({ old: { from: 30 } }), 'races[2].old: "from" must be after 41'],
  ['myworld', race({ like: 'Humen ogre' }), 'races[2].like: there is no race'],
  ['myworld', race({ like: undefined }), 'races[2]: a new race needs a "lifespan"'],
  ['myworld', race({ like: undefined, old: { from: 9 } }), 'races[2].old: needs "from" and "to"'],
  ['myworld', race({ old: { step: 5 } }), 'races[2].old.step: must be 1, 10 or 20'],
  ['myworld', race({ venerable: { step: 20 } }), 'races[2]: the death age could fall outside'],
  ['myworld', race({ aliases: ['Dwarf'] }), 'races[2].aliases: “Dwarf” is already a race'],
  ['myworld', race({ name: 'gnome' }), 'races[2]: “gnome” is listed twice'],
  [
    'myworld',
    race({ startingAges: { Fihgter: '1d4' } }),
    'races[2].startingAges: there is no class called “Fihgter”. Nearest: Fighter',
  ],
  ['myworld', race({ startingAge: 'lots' }), 'races[2].startingAge: “lots” is not a whole number or dice'],
  ['myworld', race({ venrable: {} }), 'races[2]: “venrable” is not a key here; use'],
  ['myworld', { fateChecks: { firstAge: 50 } }, 'fateChecks: these rules use a death age'],
  ['myworld', { extends: 'tao' }, 'extends: this campaign plays "myworld"'],
  ['myworld', { version: 3 }, 'version: this file is for a newer Lifethread'],
  ['tao', { fateChecks: { lines: [] } }, 'fateChecks.lines: needs at least one line'],
  ['tao', { fateChecks: { lines: ['1d4', '1d4-9'] } }, 'fateChecks.lines[1]: “1d4-9” must always come to between 0'],
  ['tao', { fateChecks: { baseChance: 'high' } }, 'fateChecks.baseChance: must be a number'],
])('%s: %j is refused with its place', (id, differs, message) => {
  expect(() => read(id, differs)).toThrow(message);
});

test('a damaged file is refused, or gives rules under which every race can roll', () => {
  const file = JSON.parse(houseRulesFile(builtInRuleset('myworld')));
  fc.assert(
    fc.property(mutationsOf(file), (bytes) => {
      const ruleset = resultOrRefusal(() => readHouseRules('myworld', bytes).ruleset);
      if (ruleset instanceof Refusal) return;
      for (const each of ruleset.races) expect(rollDeathAge(seededRoller('x'), ruleset, each).age).toBeGreaterThan(0);
    }),
    { numRuns: 500 },
  );
});
