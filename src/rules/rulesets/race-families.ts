import { lookupKey } from '../../input/normalise.js';

/** Lists the races that use each of the twelve 1st-edition lifespans. Ruling: a plain Elf is a High Elf. */
export const RACES_BY_LIFESPAN = {
  Dwarf: ['Hill Dwarf', 'Krynn Hill Dwarf', 'Aghar', 'Gully Dwarf'],
  'Mountain Dwarf': ['Krynn Mountain Dwarf', 'Duergar', 'Gray Dwarf'],
  'Aquatic Elf': ['Dimernesti', 'Dagonesti', 'Dargonesti', 'Sea Elf'],
  'Drow Elf': ['Drow', 'Dark Elf'],
  'Gray Elf': ['Valley Elf', 'Irda'],
  'High Elf': ['Elf', 'Qualinesti', 'Silvanesti'],
  'Wood Elf': ['Wild Elf', 'Grugach', 'Kagonesti', 'Sylvan Elf'],
  Gnome: ['Deep Gnome', 'Svirfneblin', 'Tinker Gnome', 'Rock Gnome', 'Forest Gnome'],
  'Half-elf': [],
  Halfling: ['Kender', 'Hobbit', 'Stout', 'Tallfellow', 'Hairfoot'],
  'Half-orc': [],
  Human: ['Hengeyokai', 'Korobokuru', 'Spirit Folk', 'Minotaur', 'Trollborn'],
} as const;

export type FirstEditionRace = keyof typeof RACES_BY_LIFESPAN;

const FAMILIES = {
  Dwarf: ['Dwarf', 'Mountain Dwarf'],
  Elf: ['Aquatic Elf', 'Drow Elf', 'Gray Elf', 'High Elf', 'Wood Elf'],
  Gnome: ['Gnome'],
  'Half-elf': ['Half-elf'],
  Halfling: ['Halfling'],
  'Half-orc': ['Half-orc'],
  Human: ['Human'],
} as const satisfies Record<string, readonly FirstEditionRace[]>;

export type Family = keyof typeof FAMILIES;

/** Subraces that `FAMILIES` does not lead to, because they use an unrelated lifespan or are not in the 1st edition. */
const SUBRACES_WITHOUT_FAMILY_AGES: Readonly<Partial<Record<Family, readonly string[]>>> = {
  Dwarf: ['Korobokuru'],
  Elf: ['Eladrin'],
};

/** Checks whether a race belongs to a family, as Duergar does to Dwarf, whatever lifespan a ruleset gives it. */
export function isSubraceOf(race: string, family: string): boolean {
  if (!Object.hasOwn(FAMILIES, family)) return false;
  const kinds = [
    ...familyAsOneRace(family as Family).aliases,
    ...(SUBRACES_WITHOUT_FAMILY_AGES[family as Family] ?? []),
  ];
  return kinds.map(lookupKey).includes(lookupKey(race));
}

/** Returns a family's name with all its members as aliases, for rulesets that have one row for each family. */
export function familyAsOneRace(name: Family): { name: string; aliases: string[] } {
  const members = FAMILIES[name].flatMap((lifespan: FirstEditionRace) => [lifespan, ...RACES_BY_LIFESPAN[lifespan]]);
  return { name, aliases: members.filter((member) => member !== name) };
}

/** Lists the classes that the built-in rulesets share, using one edition's names for the mage and the thief. */
export function standardClasses(mage: string, thief: string): { name: string; aliases?: string[] }[] {
  const others = 'Assassin Barbarian Bard Cleric Druid Fighter Illusionist Monk Paladin Ranger Sorcerer'.split(' ');
  return [
    ...others.map((name) => ({ name })),
    { name: mage, aliases: ['Mage', 'Magic-user', 'MU', 'Wizard'].filter((alias) => alias !== mage) },
    { name: thief, aliases: ['Thief', 'Rogue'].filter((alias) => alias !== thief) },
  ];
}
