import { firstOccurrence } from '../calendar/arithmetic.js';
import { type Calendar, type Day, type DayOfYear, isSameDay } from '../calendar/calendar.js';
import { formatDate, formatDayOfYear } from '../calendar/format.js';
import type { Roller, Step } from '../dice/roller.js';
import { counted, formatNumber } from '../format.js';
import { refuse } from '../refusal.js';
import { rollDayOfYear, rollDeathAge } from '../rules/death-age.js';
import type { Campaign } from './campaign.js';
import { birthdayAt, type Character, type Doom, type Fate } from './character.js';
import { ageNow, type Draft, keyedHex, keyedRoller, raceOf, record, type Scene } from './scene.js';
import { sealOf, statementOf } from './seal.js';

/** The parts of a fate that the GM gave, rather than rolled. */
export interface GivenDoom {
  readonly age?: number;
  readonly day?: DayOfYear;
}

export function fateOf(character: Character): Fate {
  return character.fate ?? refuse(`${character.name} has no sealed fate: this campaign uses fate checks.`);
}

export function doomOf({ rolled, set }: Fate): Doom {
  return set ?? rolled;
}

export function describeDoom(calendar: Calendar, { age, day }: Doom): string {
  return `at ${formatNumber(age)}, on ${formatDayOfYear(calendar, day)}`;
}

export function isStruck({ struck }: Campaign, day: DayOfYear): boolean {
  return struck.some((other) => isSameDay(other, day));
}

/** The first time after `after` that the fated day comes with the fated age reached, if it ever does. */
export function deathDay(campaign: Campaign, character: Character, after: Day): Day | undefined {
  if (!character.fate || character.death) return undefined;
  const { calendar } = campaign;
  const { age, day } = doomOf(character.fate);
  if (isStruck(campaign, day)) return undefined;
  const from = Math.max(after + 1, birthdayAt(calendar, character, age));
  return firstOccurrence(calendar, day, from);
}

/** Whether the table has yet to see the fate as it now stands. */
export function isSecret({ fate, revealed }: Character): boolean {
  return fate !== null && JSON.stringify(fate) !== JSON.stringify(revealed);
}

export function rollDoom(scene: Scene, character: Character, roller: Roller, given: GivenDoom): Doom {
  const { calendar, ruleset } = scene.campaign;
  const entered = (meaning: string, value: string): Step => ({ meaning: `${meaning}, as entered`, value });
  const { age, working } =
    given.age === undefined
      ? rollDeathAge(roller, ruleset, raceOf(scene.campaign, character))
      : { age: given.age, working: [entered('age', formatNumber(given.age))] };
  const { day, step } = given.day
    ? { day: given.day, step: entered('day', formatDayOfYear(calendar, given.day)) }
    : rollDayOfYear(roller, calendar);
  return { age, day, working: [...working, step] };
}

export function sealFate(scene: Scene, draft: Draft, given: GivenDoom = {}): void {
  const { campaign } = scene;
  // One roll for each lifespan: changing the race and changing it back is no reroll.
  const rolled = rollDoom(scene, draft, keyedRoller(scene, draft, `fate/${raceOf(campaign, draft).name}`), given);
  const rules = campaign.ruleset.id + (campaign.ruleset.houseRules ? '+house' : '');
  const statement = statementOf(campaign.calendar, rules, draft.race, rolled);
  const opening = `${statement}/salt=${keyedHex(campaign, `${draft.id}/salt/${statement}`)}`;
  draft.fate = { opening, rolled, set: null };
  draft.seal = sealOf(opening);
  draft.revealed = null;
  record(scene, draft, { kind: 'sealed', text: 'has a sealed fate', seal: draft.seal });
  record(scene, draft, {
    kind: 'fate',
    text: `is fated to die ${describeDoom(campaign.calendar, rolled)}`,
    working: rolled.working,
  });
}

export function yearsOver(scene: Scene, character: Character): number | undefined {
  return character.fate ? ageNow(scene, character).age - doomOf(character.fate).age : undefined;
}

/** Tells the GMs of one who has reached the death age, and now lives only until the day. */
export function warnIfOverAge(scene: Scene, character: Character): void {
  const over = yearsOver(scene, character);
  if (over === undefined || over < 0 || character.death) return;
  const day = deathDay(scene.campaign, character, scene.today);
  const state = over === 0 ? 'has reached the death age' : `is ${counted(over, 'year')} past the death age`;
  const until =
    day === undefined ? 'while the fated day is struck' : `until ${formatDate(scene.campaign.calendar, day)}`;
  record(scene, character, { kind: 'fate', text: `${state}, and lives ${until}` });
}

export function openSeal(scene: Scene, draft: Draft): void {
  const { calendar } = scene.campaign;
  const fate = fateOf(draft);
  // The table sees nothing of a hidden character, so its fate is still secret should it join them later.
  if (!draft.hidden) draft.revealed = fate;
  record(scene, draft, {
    kind: 'revealed',
    text: `was sealed to die ${describeDoom(calendar, fate.rolled)}`,
    working: fate.rolled.working,
    seal: sealOf(fate.opening),
    opening: fate.opening,
  });
  if (fate.set) {
    const text = `had that fate changed by the GM, to die ${describeDoom(calendar, fate.set)}`;
    record(scene, draft, { kind: 'revealed', text, working: fate.set.working });
  }
}

export function dieOfAge(scene: Scene, draft: Draft, aftermath: string = ''): void {
  const { age } = ageNow(scene, draft);
  draft.death = { day: scene.today, age, cause: 'old age', ofAge: true };
  record(scene, draft, { kind: 'died', text: `dies of old age at ${formatNumber(age)}${aftermath}` });
  if (draft.fate) openSeal(scene, draft);
}
