import { RULING_NOTE } from '../../reply.js';
import type { LayerInput } from '../layer-schema.js';

// Nine races are from SRD 5.1, which docs/rules.md credits. The rest are from public transcriptions.

/** The most common species come first, because a menu can show only some of them. */
const SPECIES: readonly (readonly [adult: number, lifespan: number, names: string])[] = [
  [18, 80, 'Human'],
  [50, 350, 'Dwarf'],
  [100, 750, 'Elf'],
  [20, 150, 'Halfling'],
  [40, 425, 'Gnome'],
  [20, 180, 'Half-elf'],
  [14, 65, 'Half-orc'],
  [15, 80, 'Dragonborn'],
  [18, 85, 'Tiefling'],
  [18, 140, 'Aasimar'],
  [18, 80, 'Goliath, Orc, Changeling, Githyanki, Githzerai, Hobgoblin, Satyr, Tabaxi, Yuan-ti'],
  [50, 350, 'Duergar'],
  [40, 425, 'Deep Gnome'],
  [100, 750, 'Drow, Eladrin'],
  [3, 30, 'Aarakocra'],
  [16, 80, 'Bugbear'],
  [30, 500, 'Firbolg'],
  [18, 120, 'Genasi'],
  [8, 60, 'Goblin'],
  [12, 60, 'Kenku'],
  [6, 60, 'Kobold'],
  [14, 60, 'Lizardfolk'],
  [10, 70, 'Shifter'],
  [15, 50, 'Tortle'],
  [15, 200, 'Triton'],
];

const RACE_ALIASES: Readonly<Record<string, string[]>> = {
  'Deep Gnome': ['Svirfneblin'],
  Drow: ['Dark Elf'],
  'Yuan-ti': ['Yuan-ti Pureblood'],
};

const CLASS_NAMES = 'Artificer Barbarian Bard Cleric Druid Fighter Monk Paladin Ranger Rogue Sorcerer Warlock Wizard';

const mortalRaces = SPECIES.flatMap(([adult, lifespan, names]) =>
  names.split(', ').map((name) => ({ name, aliases: RACE_ALIASES[name], adult, lifespan })),
);

/** Age changes no score in this edition. */
export const FIFTH_EDITION: LayerInput = {
  name: 'D&D 5e',
  categories: { mature: { name: 'Adult' } },
  classes: CLASS_NAMES.split(' ').map((name) => ({ name })),
  races: [...mortalRaces, { name: 'Warforged', lifespan: 'ageless' }],
  causes: {
    'horrifying visage': {
      years: '1d4x10',
      aliases: ['ghost', "ghost's visage", 'visage', 'sight of a ghost'],
      note: RULING_NOTE,
    },
    'potion of longevity': {
      years: '-1d6-6',
      youngest: 13,
      risk: 10,
      backfire: '1d6+6',
      aliases: ['longevity', 'longevity potion'],
    },
    'wild magic': { years: '1d10', youngerIfOdd: true, youngest: 1, aliases: ['wild magic surge'], note: RULING_NOTE },
    haste: '0',
    wish: '0',
  },
};
