import { formatDate } from '../../calendar/format.js';
import type { Campaign } from '../../campaign/campaign.js';
import { charactersIn, visibleCharacters } from '../../campaign/cast.js';
import type { Change } from '../../campaign/change.js';
import type { Character } from '../../campaign/character.js';
import { childrenOf, relativesOf } from '../../campaign/family/links.js';
import { birthDayOf } from '../../campaign/lifetime.js';
import { compact, formatSigned, shortNameList } from '../../common/index.js';

/** Lists what the players would learn when a hidden character is shown, if it is more than their name, race and age. */
export function describeWhatUnhidingReveals(campaign: Campaign, character: Character): string | undefined {
  const { calendar } = campaign;
  const { name, tags, magicYears, potions, house, pausedOn, ageing, death } = character;
  const visible = visibleCharacters(campaign.characters);
  const kin = (label: string, relatives: readonly Character[]): string | false =>
    relatives.length > 0 && `${label}: ${shortNameList(relatives)}`;
  const facts = compact([
    tags.length > 0 && `Tags: ${tags.join(', ')}`,
    magicYears !== 0 && `Magical years: ${formatSigned(magicYears)}`,
    potions.drunk > 0 && `Longevity potions drunk: ${potions.drunk}`,
    kin('Parents', relativesOf(visible, character, 'parents')),
    kin('Married to', relativesOf(visible, character, 'spouses')),
    kin('Children', childrenOf(visible, character)),
    house !== null && `House: ${house.name}`,
    pausedOn !== null && 'That they are paused',
    ageing !== null &&
      `That their age does not follow from their birth, on ${formatDate(calendar, birthDayOf(calendar, character))}`,
    death !== null && `That they died on ${formatDate(calendar, death.day)}`,
  ]);
  return facts.length > 0
    ? [`The table will see this of ${name}:`, ...facts.map((fact) => `• ${fact}`)].join('\n')
    : undefined;
}

export function warningsForUnhiding({ campaign, news }: Change): string[] {
  const shown = news.filter(({ event }) => event.type === 'shown');
  return charactersIn(campaign, shown).flatMap((character) => describeWhatUnhidingReveals(campaign, character) ?? []);
}
