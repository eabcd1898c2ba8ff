import { dateJson, dayOfYearJson, formatDate, formatDayOfYear } from '../calendar/format.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Character, Fate } from '../campaign/character.js';
import { deathDay, describeDoom, doomOf, fateOf, isStruck } from '../campaign/fate.js';
import { labelOf } from '../campaign/roster.js';
import { secretReply } from './entries.js';
import { type Block, notes, type SecretReply } from './reply.js';

export function fateJson(campaign: Campaign, character: Character): object {
  const { age, day } = doomOf(fateOf(character));
  const date = deathDay(campaign, character, campaign.today);
  const { calendar } = campaign;
  return {
    name: character.name,
    age,
    day: dayOfYearJson(calendar, day),
    date: date === undefined ? null : dateJson(calendar, date),
  };
}

function pointsTo(campaign: Campaign, character: Character, fate: Fate): string {
  if (character.death) return 'Dead; the fate holds if they are raised.';
  if (isStruck(campaign, doomOf(fate).day)) return 'That day is struck, so they live for good.';
  const day = deathDay(campaign, character, campaign.today);
  return day === undefined
    ? 'That day does not come.'
    : `That is ${formatDate(campaign.calendar, day)}, as things stand.`;
}

export function fateBlocks(campaign: Campaign, character: Character): Block[] {
  const { calendar } = campaign;
  const fate = fateOf(character);
  const sealed: Block[] = [{ working: fate.rolled.working }];
  const set: Block[] = fate.set?.working.length ? [{ working: fate.set.working }] : [];
  return [
    { heading: `${labelOf(character)} dies ${describeDoom(calendar, doomOf(fate))}` },
    pointsTo(campaign, character, fate),
    ...(fate.set
      ? [...set, `Set by a GM. The sealed fate is to die ${describeDoom(calendar, fate.rolled)}:`, ...sealed]
      : sealed),
  ];
}

export function fatesReply(campaign: Campaign, fated: readonly Character[]): SecretReply {
  const struck = campaign.struck.map((day) => formatDayOfYear(campaign.calendar, day)).join(', ');
  const none = campaign.ruleset.deathAge
    ? 'No fate is sealed yet.'
    : 'Fate checks keep no secret. /time show lists the pending ones.';
  return secretReply(campaign, 'Fates, for GMs only', [
    ...notes(struck && `Struck from the calendar: ${struck}.`),
    ...(fated.length > 0 ? fated.flatMap((character) => fateBlocks(campaign, character)) : [none]),
  ]);
}
