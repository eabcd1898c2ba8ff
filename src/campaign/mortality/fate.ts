import { hash } from 'node:crypto';
import { firstOccurrence } from '../../calendar/arithmetic.js';
import { type Calendar, type Day, type DayOfYear, isSameDayOfYear, monthAt } from '../../calendar/calendar.js';
import { formatNumber, refuse } from '../../common/index.js';
import { diceInSteps } from '../../rules/roll-steps.js';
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
export function newsRevealingFates(before: Campaign, news: readonly News[]): News[] {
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

export function sealOf(opening: string): string {
  return hash('sha256', opening);
}

/** How many hex digits of a seal an ordinary post shows. They fit on one line of a phone, and are too many to forge. */
export const SHORT_SEAL_LENGTH = 32;

/** Percent-encodes text, so that an opening can be pasted into a shell or Discord without being changed. */
export function encodeForOpening(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*~_]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Writes a day for an opening. Openings are hashed, so this must not follow the display format or a renamed month. */
function dayInOpening(calendar: Calendar, { month, day }: DayOfYear): string {
  const { sealedAs, festival, firstDay, lastDay } = monthAt(calendar, month);
  return festival && firstDay === lastDay ? sealedAs : `${day} ${sealedAs}`;
}

/** The dice, the age and the day, as an opening states them. A die's result ends in "e" if a GM typed it in. */
export function rollTextForOpening(calendar: Calendar, { age, day, working }: DeathDate): string {
  const dice = diceInSteps(working).flatMap(({ sides, faces, entered = 0 }) =>
    faces.map((face, index) => `d${sides}-${face}${index < entered ? 'e' : ''}`),
  );
  return `dice=${dice.join(',') || 'entered'}/age=${age}/day=${encodeForOpening(dayInOpening(calendar, day))}`;
}

/** Drops any spaces and quotes that were added by copying. Seals and openings never contain them. */
function withoutSpacesOrQuotes(pasted: string): string {
  return pasted.replace(/[\s`"'“”‘’]/g, '');
}

export function deathStatedIn(pastedOpening: string): string | undefined {
  const [, age, day] = /\/age=(\d{1,5})\/day=([^/]+)\/salt=\w+$/.exec(withoutSpacesOrQuotes(pastedOpening)) ?? [];
  return day && `at ${formatNumber(Number(age))}, on ${new URLSearchParams(`day=${day}`).get('day')}`;
}

export function openingMatchesSeal(pastedSeal: string, pastedOpening: string): boolean {
  const seal = withoutSpacesOrQuotes(pastedSeal).toLowerCase();
  if (!/^[0-9a-f]+$/.test(seal) || ![SHORT_SEAL_LENGTH, 64].includes(seal.length))
    refuse('A seal is 32 or 64 characters, each 0-9 or a-f. Copy it from the post that sealed the fate.');
  return [pastedOpening, withoutSpacesOrQuotes(pastedOpening)].some((opening) => sealOf(opening).startsWith(seal));
}
