import type { Day } from '../calendar/calendar.js';
import { nextOccurrence, type Recurrence } from '../calendar/repeats.js';
import { memoizeByObject, pick } from '../common/index.js';
import { byWayOfDying } from '../rules/way-of-dying.js';
import { type Campaign, type Clock, isGm, type Reminder, type World } from './campaign.js';
import type { Character, UserId } from './character.js';
import { PUBLIC_FIELDS, type Sheet, type VisibleSheet } from './character-fields.js';
import { fingerprintOf } from './keyed-dice.js';
import { wayOfDying } from './mortality/index.js';
import { clockOf, MAIN_CLOCK } from './time/clocks.js';
import { clockIdOf, remindersVisibleTo } from './time/reminders.js';

export interface PublicReminder extends Recurrence, Pick<Reminder, 'text'> {
  readonly clock: string;
  readonly day: Day;
}

/** Everything that the players may know of a campaign. `key?: never` stops a `Campaign` from being passed as one. */
export interface TableView
  extends World,
    Pick<Campaign, 'channel' | 'gms' | 'locked' | 'together' | 'running' | 'unreachedTargets'> {
  /** The clock whose date a reply gives, and in whose channel it is posted. */
  readonly clock: Clock;
  readonly reminders: readonly PublicReminder[];
  readonly sheets: readonly VisibleSheet[];
  readonly fingerprint: string;
  readonly key?: never;
}

/** A character's sheet as GMs see it, including the deaths, pauses and weddings from while the character was hidden. */
export const gmSheetOf: (character: Character) => Sheet = memoizeByObject((character) => {
  return { ...pick(character, PUBLIC_FIELDS), mortality: wayOfDying(character).publicPart(character) };
});

function hasHiddenPast({ death, pauseHidden, interludes, weddings }: Character): boolean {
  return death?.hidden === true || pauseHidden || [...interludes, ...weddings].some(({ hidden }) => hidden);
}

/** A character's sheet as the players see it. It leaves out what happened while the character was hidden. */
export const sheetOf: (character: Character) => Sheet = memoizeByObject((character) => {
  const sheet = gmSheetOf(character);
  if (character.hidden || !hasHiddenPast(character)) return sheet;
  const { death, pauseReason, pauseHidden, interludes, weddings } = sheet;
  return {
    ...sheet,
    death: death?.hidden ? { ...death, cause: '' } : death,
    pauseReason: pauseHidden ? '' : pauseReason,
    interludes: interludes.filter(({ hidden }) => !hidden),
    weddings: weddings.filter(({ hidden }) => !hidden),
  };
});

export function isVisible(sheet: Sheet): sheet is VisibleSheet {
  return !sheet.hidden;
}

const visibleSheets = memoizeByObject((characters: readonly Character[]) => characters.map(sheetOf).filter(isVisible));

export function tableView(campaign: Campaign, clock: string = MAIN_CLOCK): TableView {
  return {
    ...pick(campaign, ['id', 'name', 'today', 'parties', 'calendar', 'ruleset']),
    ...pick(campaign, ['channel', 'gms', 'locked', 'together', 'running', 'unreachedTargets']),
    clock: clockOf(campaign, clock),
    get fingerprint() {
      return fingerprintOf(campaign);
    },
    get reminders() {
      return remindersVisibleTo(campaign, null).map((each) => ({
        ...pick(each, ['text', 'first', 'every', 'fired']),
        clock: clockIdOf(campaign, each),
        day: nextOccurrence(campaign.calendar, each),
      }));
    },
    get sheets() {
      return visibleSheets(campaign.characters);
    },
  };
}

export function viewFromClock(table: TableView, clock: string): TableView {
  return { ...table, clock: clockOf(table, clock) };
}

export function sealOfSheet(sheet: Sheet): string | undefined {
  return byWayOfDying(sheet, { deathAge: ({ seal }) => seal, fateChecks: () => undefined, never: () => undefined });
}

/** The full sheets of the characters who are hidden or have a hidden past. It is empty unless the user is a GM. */
export function secretSheets(campaign: Campaign, user: UserId): Sheet[] {
  if (!isGm(campaign, user)) return [];
  return campaign.characters.filter((each) => each.hidden || hasHiddenPast(each)).map(gmSheetOf);
}

export function remindersOnClock({ reminders, clock }: TableView): PublicReminder[] {
  return reminders.filter((each) => each.clock === clock.id);
}
