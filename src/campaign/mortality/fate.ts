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

/** An age and a day of the year, never a calendar date, so that magic can move it. */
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
  /** What the GM set afterwards. It stands in place of the roll, and the seal does not cover it. */
  readonly set: DeathDate | null;
}

export interface KeptFate {
  readonly fate: Fate;
  /** The fate as it stood when the table was last shown it. */
  readonly revealed: Fate | null;
  /** An age or a lifespan has been corrected since it was rolled, so it is rolled again when it next applies. */
  readonly isOutdated?: boolean;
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

/** The news that would show the table a fate that it has not seen. An NPC's is not worth asking about. */
export function newsOpeningSeals(before: Campaign, news: readonly News[]): News[] {
  const opened = news.filter(({ event }) => event.type === 'opened' && !event.hidden);
  return opened.filter(({ id }) => {
    const character = characterById(before, id);
    return character && character.kind !== 'npc' && isFateUnrevealed(character);
  });
}

/** Those who were in the campaign before a change, and get a new seal by it. */
export function charactersResealed(before: Campaign, { news }: Change): Character[] {
  return news.flatMap(
    ({ id, event }) => (event.type === 'sealed' && event.replaces && characterById(before, id)) || [],
  );
}
