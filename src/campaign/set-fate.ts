import { type DayOfYear, isSameDay } from '../calendar/calendar.js';
import { formatDayOfYear } from '../calendar/format.js';
import { formatNumber } from '../format.js';
import { refuse } from '../refusal.js';
import { deathAgeRules } from '../rules/death-age.js';
import { type Campaign, type Change, settingsChange } from './campaign.js';
import type { Character } from './character.js';
import { describeDoom, doomOf, fateOf, type GivenDoom, isStruck, openSeal, rollDoom, warnIfOverAge } from './fate.js';
import { beginScene, draftOf, endScene, nextRoller, record } from './scene.js';

/** Sets the age or the day for the plot, or rolls the fate again on the GM's own dice. The seal stays as it is. */
export function setFate(campaign: Campaign, character: Character, given: GivenDoom, dice?: string): Change {
  const fate = fateOf(character);
  if (dice !== undefined && given.age !== undefined) refuse('Give age: or dice:, not both: the dice decide the age.');
  const scene = beginScene(campaign, dice);
  const draft = draftOf(scene, character);
  const { age, day } = doomOf(fate);
  const set =
    dice === undefined
      ? { age: given.age ?? age, day: given.day ?? day, working: [] }
      : rollDoom(scene, draft, nextRoller(scene, draft, 'set'), given);
  draft.fate = { ...fate, set };
  record(scene, draft, {
    kind: 'fate',
    text: `is now fated to die ${describeDoom(campaign.calendar, set)}`,
    working: set.working,
  });
  warnIfOverAge(scene, draft);
  return endScene(scene, `setting the fate of ${draft.name}`, true);
}

export function revealFate(campaign: Campaign, character: Character): Change {
  const scene = beginScene(campaign);
  openSeal(scene, draftOf(scene, character));
  return endScene(scene, `revealing the fate of ${character.name}`, character.hidden);
}

/** A fate, or one part of it, in words that read on from the character's name. */
export function foretell({ calendar }: Campaign, character: Character, part?: 'age' | 'day'): string {
  const doom = doomOf(fateOf(character));
  if (part === 'age') return `is fated to die at ${formatNumber(doom.age)}`;
  return `is fated to die ${part === 'day' ? `on ${formatDayOfYear(calendar, doom.day)}` : describeDoom(calendar, doom)}`;
}

/** Tells the table the age or the day. The seal stays shut. */
export function revealPart(campaign: Campaign, character: Character, part: 'age' | 'day'): Change {
  const scene = beginScene(campaign);
  record(scene, character, { kind: 'revealed', text: foretell(campaign, character, part) });
  return endScene(scene, `telling the fated ${part} of ${character.name}`, character.hidden);
}

export function strikeDay(campaign: Campaign, day: DayOfYear, restore: boolean): Change {
  deathAgeRules(campaign.ruleset);
  const name = formatDayOfYear(campaign.calendar, day);
  if (isStruck(campaign, day) !== restore) {
    refuse(restore ? `${name} is not struck.` : `${name} is already struck. Add restore:true to bring it back.`);
  }
  const struck = restore ? campaign.struck.filter((other) => !isSameDay(other, day)) : [...campaign.struck, day];
  return settingsChange({ ...campaign, struck }, `${restore ? 'restoring' : 'striking'} ${name}`, true);
}
