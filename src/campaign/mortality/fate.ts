import { firstOccurrence } from '../../calendar/arithmetic.js';
import { type Day, type DayOfYear, isSameDay } from '../../calendar/calendar.js';
import type { Roller } from '../../dice/roller.js';
import { refuse } from '../../refusal.js';
import { type DeathAge, type RolledDay, rollDayOfYear, rollDeathAgeFrom } from '../../rules/death-age.js';
import type { Race } from '../../rules/ruleset.js';
import { describeWay } from '../../rules/way-of-dying.js';
import type { Step } from '../../rules/working.js';
import type { Campaign, World } from '../campaign.js';
import { characterById } from '../cast.js';
import { type Character, isAgeing } from '../character.js';
import type { News } from '../events.js';
import { birthdayAt, todayOf } from '../lifetime.js';
import type { EnteredFate } from './way.js';

/** An age and a day of the year, never a calendar date, so that magic can move it. */
export interface DeathDate {
  readonly age: number;
  readonly day: DayOfYear;
  readonly working: readonly Step[];
}

export interface Fate {
  readonly opening: string;
  readonly rolled: DeathDate;
  /** What the GM set afterwards. It stands in place of the roll, and the seal does not cover it. */
  readonly set: DeathDate | null;
}

interface KeptFate {
  readonly fate: Fate;
  /** The fate as it stood when the table was last shown it. */
  readonly revealed: Fate | null;
}

export interface SealedFate extends KeptFate {
  readonly kind: 'deathAge';
  /** The fates of the lifespans that the character had before, so that changing race and back is no reroll. */
  readonly shelved: readonly (KeptFate & { readonly lifespan: string })[];
}

/** What the table knows of a sealed fate. */
export interface Seal extends Pick<SealedFate, 'kind' | 'revealed'> {
  readonly seal: string;
}

export function sealedFateOf(character: Character): SealedFate {
  const { name, mortality } = character;
  if (mortality.kind === 'deathAge') return mortality;
  return refuse(`${name} has no sealed fate: ${describeWay(character)}.`);
}

/** The death that a character is fated to: the one that a GM set, or else the one that was rolled. */
export function deathDateOf(character: Character): DeathDate {
  const { rolled, set } = sealedFateOf(character).fate;
  return set ?? rolled;
}

/** Whether the table has yet to see the fate as it now stands. */
export function isFateUnrevealed({ mortality }: Character): boolean {
  return mortality.kind === 'deathAge' && JSON.stringify(mortality.fate) !== JSON.stringify(mortality.revealed);
}

export function isStruck({ struck }: Campaign, day: DayOfYear): boolean {
  return struck.some((other) => isSameDay(other, day));
}

/** The first time after a day that the fated day comes with the fated age reached, if it ever does. */
export function fatedDay(
  campaign: Campaign,
  character: Character,
  after: Day = todayOf(campaign, character),
): Day | undefined {
  const { calendar } = campaign;
  const { age, day } = deathDateOf(character);
  if (!isAgeing(character) || isStruck(campaign, day)) return undefined;
  return firstOccurrence(calendar, day, Math.max(after + 1, birthdayAt(calendar, character, age)));
}

/** Rolls the age and day of a character's death. `reached` is an age that they are known to have lived to. */
export function rollDeathDate(
  { calendar, ruleset }: World,
  race: Race,
  roller: Roller,
  given: EnteredFate,
  reached: number,
): DeathDate {
  const { age, working }: DeathAge =
    given.age === undefined
      ? rollDeathAgeFrom(roller, ruleset, race, reached)
      : { age: given.age, working: [{ type: 'enteredAge', age: given.age }] };
  const { day, step }: RolledDay = given.day
    ? { day: given.day, step: { type: 'enteredDay', day: given.day } }
    : rollDayOfYear(roller, calendar);
  return { age, day, working: [...working, step] };
}

/** The news that would show the table a fate that it has not seen. An NPC's is not worth asking about. */
export function newsOpeningSeals(before: Campaign, news: readonly News[]): News[] {
  const opened = news.filter(({ event }) => event.type === 'opened' && !event.hidden);
  return opened.filter(({ id }) => {
    const character = characterById(before, id);
    return character && character.kind !== 'npc' && isFateUnrevealed(character);
  });
}
