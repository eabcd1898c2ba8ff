import { hash } from 'node:crypto';
import type { Day } from '../calendar/calendar.js';
import { type EnteredDice, enteredDice } from '../dice/entered.js';
import { type Roller, seededRoller } from '../dice/roller.js';
import type { Age } from '../rules/ageing.js';
import type { Race } from '../rules/ruleset.js';
import type { Campaign, Change, Entry, Happening, World } from './campaign.js';
import { ageOn, type Character, type Sheet } from './character.js';
import { inNameOrder } from './roster.js';

/** A working copy of a character. Its fields are replaced, never changed in place. */
export type Draft = { -readonly [Key in keyof Character]: Character[Key] };

/** One change in the making: the campaign as it was, the characters touched, and what has happened to them. */
export interface Scene {
  readonly campaign: Campaign;
  today: Day;
  readonly drafts: Map<string, Draft>;
  readonly happenings: Happening[];
  readonly entered: EnteredDice;
}

export function beginScene(campaign: Campaign, dice?: string): Scene {
  return { campaign, today: campaign.today, drafts: new Map(), happenings: [], entered: enteredDice(dice) };
}

export function draftOf(scene: Scene, character: Character): Draft {
  const draft = scene.drafts.get(character.id) ?? { ...character };
  scene.drafts.set(character.id, draft);
  return draft;
}

export function record(scene: Scene, { id, name, hidden }: Sheet, told: Omit<Entry, 'day' | 'hidden'>): void {
  const entry: Entry = hidden ? { day: scene.today, ...told, hidden } : { day: scene.today, ...told };
  scene.happenings.push({ id, name, entry });
}

export function endScene(scene: Scene, summary: string, secret: boolean): Change {
  scene.entered.finish();
  const untouched = scene.campaign.characters.filter(({ id }) => !scene.drafts.has(id));
  const characters = inNameOrder([...untouched, ...scene.drafts.values()]);
  return {
    campaign: { ...scene.campaign, today: scene.today, characters },
    happenings: scene.happenings,
    summary,
    secret,
  };
}

/**
 * 128 bits that only the campaign's key can give for a purpose. The key has a fixed length and the hash is cut to half,
 * so it cannot be extended, and it is much cheaper than an HMAC. Stored campaigns depend on this never changing.
 */
export function keyedHex({ key }: Campaign, purpose: string): string {
  return hash('sha256', key + purpose).slice(0, 32);
}

/** The same purpose always gets the same dice, so an undo or another stride is no reroll. */
export function keyedRoller(scene: Scene, character: Sheet, purpose: string): Roller {
  return seededRoller(keyedHex(scene.campaign, `${character.id}/${purpose}`));
}

/** The dice for a character's next roll of some kind, after any faces that the GM entered. */
export function nextRoller(scene: Scene, draft: Draft, kind: string): Roller {
  const made = draft.rolls[kind] ?? 0;
  draft.rolls = { ...draft.rolls, [kind]: made + 1 };
  return scene.entered.before(keyedRoller(scene, draft, `${kind}/${made}`));
}

export function raceOf({ ruleset }: World, character: Sheet): Race {
  return ruleset.raceNames.get(character.race).livesAs;
}

export function ageNow(scene: Scene, character: Sheet): Age {
  return ageOn(scene.campaign.calendar, character, scene.today);
}
