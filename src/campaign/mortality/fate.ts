import { firstOccurrence } from '../../calendar/arithmetic.js';
import { type Day, type DayOfYear, isSameDay } from '../../calendar/calendar.js';
import { refuse } from '../../refusal.js';
import { describeWay } from '../../rules/way-of-dying.js';
import type { Step } from '../../rules/working.js';
import type { Campaign } from '../campaign.js';
import { characterById } from '../cast.js';
import type { Change } from '../change.js';
import { type Character, isAgeing } from '../character.js';
import type { News } from '../events.js';
import { birthdayAt, todayOf } from '../lifetime.js';

/** A death is stored as an age and a day of the year, and not as a date, so that magic can move it. */
export interface DeathDate {
  readonly age: number;
  readonly day: DayOfYear;
  readonly working: readonly Step[];
  /** How many earlier rolls gave a death that the character had already outlived. */
  readonly passedOver?: number;
}

export interface Fate {
  readonly opening: string;
  readonly rolled: DeathDate;
  /** The death that a GM set afterwards. It replaces the rolled one, and the seal does not cover it. */
  readonly set: DeathDate | null;
}

export interface KeptFate {
  readonly fate: Fate;
  /** The fate as it stood when the table was last shown it. */
  readonly revealed: Fate | null;
  /** The character's age or lifespan has been corrected since this was rolled, so it must be rolled again. */
  readonly isOutdated?: boolean;
}

export interface SealedFate extends KeptFate {
  readonly kind: 'deathAge';
  /** The fates for the character's earlier lifespans, kept so that changing race and changing back is not a reroll. */
  readonly shelved: readonly (KeptFate & { readonly lifespan: string })[];
}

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

export function isFateUnrevealed({ mortality }: Character): boolean {
  return mortality.kind === 'deathAge' && JSON.stringify(mortality.fate) !== JSON.stringify(mortality.revealed);
}

export function isStruck({ struck }: Campaign, day: DayOfYear): boolean {
  return struck.some((other) => isSameDay(other, day));
}

/**
 * The date of a character's fated death: the first time after `after` that the day comes, once they have reached the
 * age.
 */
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

/**
 * Picks out the news that would show the players a fate for the first time. NPCs are left out, since nobody is asked
 * about them.
 */
export function newsOpeningSeals(before: Campaign, news: readonly News[]): News[] {
  const opened = news.filter(({ event }) => event.type === 'opened' && !event.hidden);
  return opened.filter(({ id }) => {
    const character = characterById(before, id);
    return character && character.kind !== 'npc' && isFateUnrevealed(character);
  });
}

/** The characters whose seal a change replaces. */
export function charactersResealed(before: Campaign, { news }: Change): Character[] {
  return news.flatMap(
    ({ id, event }) => (event.type === 'sealed' && event.replaces && characterById(before, id)) || [],
  );
}
