import type { DayOfYear } from '../calendar/calendar.js';
import { parseDayOfYear } from '../calendar/parse-date.js';
import { parsePartialDate } from '../calendar/partial-dates.js';
import type { World } from '../campaign/campaign.js';
import { charactersVisibleTo } from '../campaign/cast.js';
import type { Character, Kind } from '../campaign/character.js';
import type { Edits } from '../campaign/characters/edit.js';
import { catchRefusal, LIMITS, readField, refuse, refuseField } from '../common/index.js';
import { suggestLastItem, withTypedFirst } from '../input/name-lookup.js';
import { lookupKey, sanitiseText, validateName } from '../input/normalise.js';
import { parseClasses } from '../rules/class-names.js';
import { inferSubrace, namedRace } from '../rules/race-names.js';
import type { NamedRace } from '../rules/ruleset.js';
import { parseStrength, type Scores } from '../rules/scores.js';
import {
  type ArgumentsOf,
  choice,
  flag,
  forGm,
  freeText,
  integer,
  type Option,
  secret,
  text,
  user,
} from '../toolkit/options.js';
import { dateOption } from './dates.js';
import { classOption, raceOption } from './rules.js';

export function scoreOption(ability: string, description: string = ability): Option<number> {
  return integer(description, 1, LIMITS.score, `the ${ability} score, a whole number`);
}

export const SCORE_OPTIONS = {
  str: text('Strength, such as 16 or 18/76'),
  dex: scoreOption('Dexterity'),
  con: scoreOption('Constitution'),
  int: scoreOption('Intelligence'),
  wis: scoreOption('Wisdom'),
  cha: scoreOption('Charisma'),
} as const;

export function scoresFrom({ str, dex, con, int, wis, cha }: Partial<ArgumentsOf<typeof SCORE_OPTIONS>>): Scores {
  const given = Object.entries({ dex, con, int, wis, cha }).filter(([, score]) => score !== undefined);
  const strength = str === undefined ? {} : parseStrength(str);
  return { ...strength, ...Object.fromEntries(given) };
}

const KIND_LABELS = [
  ['pc', 'Player character'],
  ['henchman', 'Henchman'],
  ['npc', 'NPC'],
] as const;
const CLEAR_VALUE_PATTERN = /^(-|none)$/i;

export function kindOption(description: string): Option<Kind> {
  const option = choice(description, KIND_LABELS);
  return {
    ...option,
    read: (raw, name) =>
      /^(hench|hireling|follower|retainer)s?$/i.test(String(raw).trim()) ? 'henchman' : option.read(raw, name),
  };
}

export function tagOption(description: string): Option<string> {
  return freeText(description, {
    maxLength: 800,
    suggest: async (typed, context) => {
      const known = charactersVisibleTo(await context.campaign(), context.caller.user);
      return withTypedFirst(typed, suggestLastItem(typed, [...new Set(known.flatMap(({ tags }) => tags))].sort(), /,/));
    },
  });
}

/** The options for each fact about a character. Commands, a roster's cells and a form's boxes all use these. */
export const CHARACTER_OPTIONS = {
  name: freeText("The character's name"),
  race: raceOption('The race, such as human, gray elf or kender'),
  livesas: raceOption('For a race that the rules lack: the race whose ages it has, or ageless'),
  class: classOption('The class, or several such as fighter/mage', true),
  age: integer('The present age (default: rolled)', 0, LIMITS.age),
  birthday: dateOption('Such as 11 March; or 11 March 1590, or 1590, in place of the age (default: rolled)'),
  kind: kindOption('A player character, a henchman or an NPC (default: pc)'),
  tags: tagOption('Words to find them by, with commas, such as guild, north'),
  note: secret(forGm(freeText('A note that only GMs see; - clears it', { maxLength: LIMITS.noteLength }))),
  player: forGm(user('Who plays the character')),
  hidden: secret(forGm(flag('The character exists only for GMs'))),
  potions: forGm(integer('The potions of longevity drunk so far', 0, 1000)),
  deathage: secret(forGm(integer('A death age rolled long ago, to be sealed as entered', 1, LIMITS.age))),
  deathday: secret(forGm(dateOption('A day of death rolled long ago, such as 14 March'))),
} as const;

/** The fields as the user typed them. They can be parsed only with the campaign's rules and calendar. */
interface UnparsedCharacterFields
  extends Partial<ArgumentsOf<typeof SCORE_OPTIONS>>,
    Partial<Record<'race' | 'livesas' | 'class' | 'birthday' | 'tags' | 'note', string>> {}

function parseTags(typed: string): string[] {
  if (CLEAR_VALUE_PATTERN.test(typed)) return [];
  const all = typed
    .split(/[,;]/)
    .map((tag) => sanitiseText(tag.replace(/^\s*#/, '')))
    .filter(Boolean)
    .map(validateName);
  const tags = all.filter((tag, index) => all.findIndex((other) => lookupKey(other) === lookupKey(tag)) === index);
  return tags.length <= LIMITS.tags ? tags : refuse(`A character has at most ${LIMITS.tags} tags.`);
}

/** Reads the race and what it lives as. An edited character, `old`, keeps whichever of the two is not given. */
function readRace(
  { ruleset }: World,
  { race, livesas }: UnparsedCharacterFields,
  old?: Character,
): NamedRace | undefined {
  const { raceNames } = ruleset;
  const name = race ?? old?.race;
  if (name === undefined || (race ?? livesas) === undefined) return undefined;
  const raceInRules = raceNames.find(name);
  // A race that the rules lack goes on living as whatever it did before.
  const oldLivesAs = raceInRules || (name !== old?.race && inferSubrace(raceNames, name)) ? undefined : old?.livesAs;
  const livesAsRace = readField('livesas', livesas ?? oldLivesAs ?? undefined, raceNames.get);
  if (raceInRules && raceInRules.livesAs === (livesAsRace ?? raceInRules).livesAs) return raceInRules;
  if (livesAsRace)
    return namedRace(ruleset, raceInRules?.name ?? readField('race', name, validateName) ?? name, livesAsRace.name);
  const advice =
    'To keep it as typed, fill in livesas with the race whose ages it has, or ageless. Or a GM can add it with /campaign rules.';
  return catchRefusal(
    () => raceNames.get(name),
    ({ message }) => refuseField('race', `${message} ${advice}`),
  );
}

export function readCharacterFields(
  world: World,
  typed: UnparsedCharacterFields,
  old?: Character,
): Pick<Edits, 'race' | 'classes' | 'birthday' | 'tags' | 'note'> & Pick<Character, 'scores'> {
  return {
    race: readRace(world, typed, old),
    classes: readField('class', typed.class, (classes) => parseClasses(world.ruleset, classes)),
    birthday: readField('birthday', typed.birthday, (date) => parsePartialDate(world.calendar, date, world.today)),
    tags: readField('tags', typed.tags, parseTags),
    note: typed.note?.replace(CLEAR_VALUE_PATTERN, ''),
    scores: scoresFrom(typed),
  };
}

export function readDayOfYear({ calendar }: World, field: string, typed: string | undefined): DayOfYear | undefined {
  return readField(field, typed, (day) => parseDayOfYear(calendar, day));
}
