import { refuse } from '../common/index.js';
import { lookupKey, quoted, sanitiseText, validateName } from '../input/normalise.js';
import type { NamedRace, Ruleset } from './ruleset.js';

export const CLASS_SEPARATORS = /[/,\\+&;]|\band\b/i;
const MAX_CLASSES_PER_CHARACTER = 13;

/** Character sheets use these abbreviations. A ruleset's own names are looked up first, and so override them. */
const ABBREVIATIONS: Readonly<Record<string, string>> = {
  Assassin: 'a as asn ass',
  Barbarian: 'bar barb bbn',
  Bard: 'brd',
  Cleric: 'c cl clr cle priest',
  Druid: 'd dr dru drd',
  Fighter: 'f ftr fgt',
  Illusionist: 'i il ill',
  Mage: 'm mag wiz',
  Monk: 'mk mnk',
  Paladin: 'p pal',
  Ranger: 'r rgr rng ran',
  Sorcerer: 'sor',
  Thief: 't th thf rog',
};

const LEVEL = /\b(?:(?:level|lvl|lv|l)\.? ?\d+|\d+(?:st|nd|rd|th)?(?:[- ]?(?:level|lvl))?)\b|(?<=[a-z])\d+\b/gi;
const MAX_WORDS_IN_CLASS = 6;

function findClass({ classNames }: Ruleset, typed: string): string | undefined {
  const key = lookupKey(typed);
  const [name] = Object.entries(ABBREVIATIONS).find(([, forms]) => forms.split(' ').includes(key)) ?? [];
  return classNames.find(typed) ?? (name && classNames.find(name));
}

/** Splits words such as "Fighter-Magic-user" into known classes. Returns undefined if any word is left over. */
function splitRunTogetherClasses(ruleset: Ruleset, words: readonly string[]): string[] | undefined {
  if (words.length === 0) return [];
  for (let length = Math.min(words.length, MAX_WORDS_IN_CLASS); length > 0; length--) {
    const first = findClass(ruleset, words.slice(0, length).join(' '));
    if (!first) continue;
    const rest = splitRunTogetherClasses(ruleset, words.slice(length));
    return rest && [first, ...rest];
  }
  return undefined;
}

function parseClassPart(ruleset: Ruleset, part: string): string[] {
  const known = ruleset.classNames.find(part);
  if (known) return [known];
  const name = sanitiseText(part.replace(LEVEL, ' ').replace(/\(\s*\)/g, ''));
  return splitRunTogetherClasses(ruleset, name.split(/[\s\p{Pd}]+/u).filter(Boolean)) ?? [validateName(name)];
}

/** Parses a list of classes. Levels are dropped, and a class that the ruleset lacks is kept as typed. */
export function parseClasses(ruleset: Ruleset, typed: string | undefined): string[] {
  if (typed === undefined) return [];
  const whole = ruleset.classNames.find(typed);
  if (!whole && /^((0|zero)(th)?(level|lvl)|(level|lvl)0)$/.test(lookupKey(typed))) return [];
  const names = whole ? [whole] : typed.split(CLASS_SEPARATORS).flatMap((part) => parseClassPart(ruleset, part));
  if (names.length === 0) refuse(`${quoted(typed)} names no class.`);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) refuse(`${repeated} is named twice. Name each class once.`);
  if (names.length > MAX_CLASSES_PER_CHARACTER) refuse(`Name at most ${MAX_CLASSES_PER_CHARACTER} classes.`);
  return names;
}

/** Lists a ruleset's classes. With a race, it lists only those for which that race has a starting age. */
export function availableClasses({ classes }: Ruleset, race?: NamedRace): string[] {
  const { startingAge, startingAges } = race?.startsAs ?? {};
  return classes
    .filter(
      ({ name, secondClassFor }) =>
        !race || startingAge || startingAges?.has(name) || secondClassFor === race.startsAs.name,
    )
    .map(({ name }) => name)
    .sort();
}
