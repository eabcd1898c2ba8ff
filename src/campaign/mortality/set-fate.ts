import { type DayOfYear, isSameDayOfYear } from '../../calendar/calendar.js';
import { formatDayOfYear } from '../../calendar/format.js';
import { refuseField } from '../../refusal.js';
import { deathAgeRules } from '../../rules/death-age.js';
import type { Campaign } from '../campaign.js';
import { type Change, changeCharacters, type Draft, settingsChange } from '../change.js';
import type { Character } from '../character.js';
import type { EventDetails } from '../events.js';
import { deathInEvent, openSeal, warnIfOverdue } from './death-age.js';
import { deathDateOf, isDayBarredFromDeaths, sealedFateOf } from './fate.js';
import { rollDeathDate } from './roll-fate.js';
import type { EnteredFate } from './way.js';

export type FatePart = 'age' | 'day';

export function overrideFate(draft: Draft, given: EnteredFate, rolled: boolean): void {
  const { campaign, character } = draft;
  const sealed = sealedFateOf(character);
  const { age, day } = deathDateOf(character);
  const set = !rolled
    ? { age: given.age ?? age, day: given.day ?? day, working: [] }
    : rollDeathDate(campaign, draft.race, draft.nextRoller('set'), given);
  draft.update({ mortality: { ...sealed, fate: { ...sealed.fate, set } } });
  draft.record({ type: 'refated', ...deathInEvent(set) });
  warnIfOverdue(draft);
}

export function revealedFateEvent(character: Character, part?: FatePart): Extract<EventDetails, { type: 'foretold' }> {
  const { age, day } = deathDateOf(character);
  return { type: 'foretold', age: part === 'day' ? undefined : age, on: part === 'age' ? undefined : day };
}

export function revealFate(campaign: Campaign, character: Character, part?: FatePart): Change {
  if (!part) return changeCharacters(campaign, [character], 'reveal', openSeal);
  const action = part === 'age' ? 'tellAge' : 'tellDay';
  return changeCharacters(campaign, [character], action, (draft) => draft.record(revealedFateEvent(character, part)));
}

export function barDayFromDeaths(campaign: Campaign, day: DayOfYear, restore: boolean): Change {
  deathAgeRules(campaign.ruleset);
  if (isDayBarredFromDeaths(campaign, day) !== restore) {
    refuseField('day', `${formatDayOfYear(campaign.calendar, day)} is ${restore ? 'not' : 'already'} struck.`);
  }
  const struck = restore ? campaign.struck.filter((other) => !isSameDayOfYear(other, day)) : [...campaign.struck, day];
  return settingsChange({ ...campaign, struck }, { type: restore ? 'restore' : 'strike', day }, true);
}
