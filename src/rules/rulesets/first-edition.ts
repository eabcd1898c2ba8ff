import type { LayerInput, RaceInput } from '../layer-schema.js';
import { type Family, type FirstEditionRace, RACES_BY_LIFESPAN, standardClasses } from './race-families.js';

type StartingAges = Record<string, string>;

export const FIRST_EDITION_CATEGORIES: NonNullable<LayerInput['categories']> = {
  youngAdult: { scores: { con: 1, wis: -1 } },
  mature: { scores: { str: 1, wis: 1 } },
  middleAged: { scores: { str: -1, con: -1, int: 1, wis: 1 } },
  old: { scores: { str: -2, dex: -2, con: -1, wis: 1 } },
  venerable: { scores: { str: -1, dex: -1, con: -1, int: 1, wis: 1 } },
};

/** The years that each spell, potion or monster adds or takes away. */
export const FIRST_EDITION_CAUSES: Readonly<Record<string, { years: string; aliases?: string[]; risk?: number }>> = {
  haste: { years: '1' },
  'potion of speed': { years: '1', aliases: ['speed potion'] },
  'limited wish': { years: '1' },
  restoration: { years: '2' },
  wish: { years: '3' },
  'alter reality': { years: '3' },
  'casting resurrection': { years: '3', aliases: ['resurrection'] },
  gate: { years: '5' },
  'sight of a ghost': { years: '10' },
  'staff of withering': { years: '10' },
  'touch of a ghost': { years: '1d4x10' },
  'potion of longevity': { years: '-1d12', risk: 1, aliases: ['longevity', 'longevity potion'] },
  'elixir of youth': { years: '-1d4-1', aliases: ['youth elixir'] },
};

/** Gives each class the starting-age dice of its parent class, as the book lists only four. Bards count as fighters. */
function startingAgesByColumn(
  cleric: string | null,
  fighter: string,
  magicUser: string | null,
  thief: string,
): StartingAges {
  const columns: [dice: string | null, classes: string[]][] = [
    [cleric, ['Cleric', 'Druid']],
    [fighter, ['Fighter', 'Paladin', 'Ranger', 'Bard']],
    [magicUser, ['Magic-user', 'Illusionist']],
    [thief, ['Thief', 'Assassin']],
  ];
  return Object.fromEntries(columns.flatMap(([dice, classes]) => (dice ? classes.map((name) => [name, dice]) : [])));
}

const STARTING_AGES: Readonly<Record<Family, StartingAges>> = {
  Dwarf: startingAgesByColumn('250+2d20', '40+5d4', null, '75+3d6'),
  Elf: startingAgesByColumn('500+10d10', '130+5d6', '150+5d6', '100+5d6'),
  Gnome: startingAgesByColumn('300+3d12', '60+5d4', '100+2d12', '80+5d4'),
  'Half-elf': startingAgesByColumn('40+2d4', '22+3d4', '30+2d8', '22+3d8'),
  Halfling: startingAgesByColumn(null, '20+3d4', null, '40+2d4'),
  'Half-orc': startingAgesByColumn('20+1d4', '13+1d4', null, '20+2d4'),
  Human: {
    ...startingAgesByColumn('18+1d4', '15+1d4', '24+2d8', '18+1d4'),
    Paladin: '17+1d4',
    Ranger: '20+1d4',
    Illusionist: '30+1d6',
    Assassin: '20+1d4',
    Monk: '21+1d4',
  },
};

/** The first age of each of the five categories, and then the last age of Venerable. */
type CategoryAges = readonly [number, number, number, number, number, number];

function race(name: FirstEditionRace, family: Family, ages: CategoryAges): RaceInput {
  const [youngAdult, mature, middleAged, old, venerable, last] = ages;
  return {
    name,
    aliases: RACES_BY_LIFESPAN[name],
    youngAdult: { from: youngAdult },
    mature: { from: mature },
    middleAged: { from: middleAged },
    old: { from: old, to: venerable - 1 },
    venerable: { from: venerable, to: last },
    startingAges: STARTING_AGES[family],
  };
}

/** These are the 1st edition's tables. `step` is omitted so that each category's length decides it, as in the book. */
export const FIRST_EDITION: LayerInput = {
  name: 'AD&D 1st edition',
  categories: FIRST_EDITION_CATEGORIES,
  scores: { floor: 3, ceiling: 18, uncapped: ['wis'] },
  classes: standardClasses('Magic-user', 'Thief'),
  multiClass: { rule: 'greatest' },
  causes: FIRST_EDITION_CAUSES,
  deathAge: { fineDie: 'follow' },
  races: [
    race('Human', 'Human', [14, 21, 41, 61, 91, 120]),
    race('Dwarf', 'Dwarf', [35, 51, 151, 251, 351, 450]),
    race('Mountain Dwarf', 'Dwarf', [40, 61, 176, 276, 401, 525]),
    race('Aquatic Elf', 'Elf', [75, 151, 451, 701, 1001, 1200]),
    race('Drow Elf', 'Elf', [50, 101, 401, 601, 801, 1000]),
    race('Gray Elf', 'Elf', [150, 251, 651, 1001, 1501, 2000]),
    race('High Elf', 'Elf', [100, 176, 551, 876, 1201, 1600]),
    race('Wood Elf', 'Elf', [75, 151, 501, 801, 1101, 1350]),
    race('Gnome', 'Gnome', [50, 91, 301, 451, 601, 750]),
    race('Half-elf', 'Half-elf', [24, 41, 101, 176, 251, 325]),
    race('Halfling', 'Halfling', [22, 34, 69, 102, 145, 199]),
    race('Half-orc', 'Half-orc', [12, 16, 31, 46, 61, 80]),
  ],
};
