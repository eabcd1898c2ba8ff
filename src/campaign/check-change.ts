import { compact } from '../records.js';
import type { Campaign } from './campaign.js';
import { characterById } from './cast.js';
import type { Character } from './character.js';
import { clocksOf } from './clocks.js';
import { type Contradiction, contradictionsOf } from './timeline.js';

const DATED_FIELDS = [
  'birthYear',
  'birthday',
  'death',
  'interludes',
  'pausedOn',
  'parents',
  'spouses',
  'weddings',
  'race',
  'livesAs',
  'party',
] as const;

function contradictionsIn(campaign: Campaign, ids: Iterable<string>): Map<string, Contradiction> {
  const find = (id: string): Character | undefined => characterById(campaign, id);
  const all = compact([...ids].map(find)).flatMap((character) => contradictionsOf(campaign, character, find));
  return new Map(all.map((each) => [[each.kind, ...each.facts].join(), each]));
}

/**
 * Finds the contradictions that a change introduces. Any that an old campaign already had are ignored, so it stays
 * usable.
 */
export function newContradictions(before: Campaign, after: Campaign, isAdvance: boolean): Contradiction[] {
  const dates = new Map(clocksOf(before).map(({ id, today }) => [id, today]));
  const setBack = clocksOf(after).filter(({ id, today }) => today < (dates.get(id) ?? today));
  const changed = after.characters.filter((character, at) => {
    if (setBack.some(({ id }) => id === character.party)) return true;
    const old = before.characters[at] === character ? character : characterById(before, character.id);
    // Anyone who is new after an advance came from a house's dice, which only give dates that fit.
    if (!old) return !isAdvance;
    return old !== character && DATED_FIELDS.some((field) => old[field] !== character[field]);
  });
  if (changed.length === 0) return [];
  const ids = new Set(changed.map(({ id }) => id));
  for (const { id } of after.characters.filter((each) => each.parents.some((parent) => ids.has(parent)))) ids.add(id);
  const found = contradictionsIn(after, ids);
  const old = found.size > 0 ? contradictionsIn(before, ids) : found;
  return [...found].flatMap(([key, each]) => (old.has(key) ? [] : each));
}

/** Takes the dates off the weddings that have become impossible. */
export function withoutWeddingDates(campaign: Campaign, contradictions: readonly Contradiction[]): Campaign {
  const couples = contradictions.filter(({ kind }) => kind === 'wedding').map(({ facts }) => facts);
  if (couples.length === 0) return campaign;
  const characters = campaign.characters.map((character) => {
    const weddings = character.weddings.filter(
      ({ spouse }) => !couples.some((ids) => ids.includes(character.id) && ids.includes(spouse)),
    );
    return weddings.length < character.weddings.length ? { ...character, weddings } : character;
  });
  return { ...campaign, characters };
}

/** The contradictions to ask a GM about: the unlikely ones, and weddings that would lose their date. */
export function warningsAmong(before: Campaign, contradictions: readonly Contradiction[]): string[] {
  const hadDate = ([one, other]: Contradiction['facts']): boolean =>
    characterById(before, String(one))?.weddings.some(({ spouse }) => spouse === other) ?? false;
  return contradictions
    .filter(({ kind, facts }) => kind === 'unlikely' || (kind === 'wedding' && hadDate(facts)))
    .map(({ text }) => text);
}
