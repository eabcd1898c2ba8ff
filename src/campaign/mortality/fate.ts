import { firstOccurrence } from '../../calendar/arithmetic.js';
import { type Day, type DayOfYear, isSameDayOfYear } from '../../calendar/calendar.js';
import { refuse } from '../../refusal.js';
import { describeMortality } from '../../rules/way-of-dying.js';
import type { Campaign } from '../campaign.js';
import { characterById } from '../cast.js';
import type { Change } from '../change.js';
import { type Character, isAgeing } from '../character.js';
import type { News } from '../events.js';
import { birthdayAt, todayOf } from '../lifetime.js';
import type { DeathDate, SealedFate } from './state.js';

export function sealedFateOf(character: Character): SealedFate {
  const { name, mortality } = character;
  if (mortality.kind === 'deathAge') return mortality;
  return refuse(`${name} has no sealed fate, because ${describeMortality(character)}.`);
}

/** The death that a character is fated to: the one that a GM set, or else the one that was rolled. */
export function deathDateOf(character: Character): DeathDate {
  const { rolled, set } = sealedFateOf(character).fate;
  return set ?? rolled;
}

export function isFateUnrevealed({ mortality }: Character): boolean {
  return mortality.kind === 'deathAge' && JSON.stringify(mortality.fate) !== JSON.stringify(mortality.revealed);
}

export function isDayBarredFromDeaths({ struck }: Campaign, day: DayOfYear): boolean {
  return struck.some((other) => isSameDayOfYear(other, day));
}

/** The date of a fated death: the first time that the day comes once the character has reached the age. */
export function fatedDay(
  campaign: Campaign,
  character: Character,
  after: Day = todayOf(campaign, character),
): Day | undefined {
  const { calendar } = campaign;
  const { age, day } = deathDateOf(character);
  if (!isAgeing(character) || isDayBarredFromDeaths(campaign, day)) return undefined;
  return firstOccurrence(calendar, day, Math.max(after + 1, birthdayAt(calendar, character, age)));
}

/** Picks out the news that would show the players a fate for the first time, except for NPCs' fates. */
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
