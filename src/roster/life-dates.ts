import type { Day, DayRange } from '../calendar/calendar.js';
import { parseDayRange } from '../calendar/partial-dates.js';
import { type Campaign, raceOf } from '../campaign/campaign.js';
import { splitHiddenMark } from '../campaign/cast.js';
import type { Character } from '../campaign/character.js';
import { birthDayOf } from '../campaign/lifetime.js';
import { latestDay } from '../campaign/time/clocks.js';
import { LIMITS, unlessRefused } from '../common/index.js';
import { parseAge } from '../rules/age-range.js';
import { deathAgeRange } from '../rules/death-age.js';
import { inferSubrace } from '../rules/race-names.js';
import type { NamedRace, Race } from '../rules/ruleset.js';
import { diesOfAge, hasFateChecks } from '../rules/way-of-dying.js';
import type { Cells } from './columns.js';
import { parseRange } from './date-cells.js';
import { birthRangeForAge, daysUntil, singleDayRange, yearsAfter } from './day-ranges.js';
import { type RowDefaults, readCells } from './row.js';
import { saysAlive, saysDeadWithNoDate } from './status.js';

// These functions read a row before it is applied, to tell namesakes apart and to estimate relatives' dates. They
// ignore invalid cells, which are reported later when the row is applied.

export interface BirthAndDeathRanges {
  readonly race?: Race;
  readonly born: DayRange;
  readonly died?: DayRange;
}

function tryRead<Value>(cell: string | undefined, read: (cell: string) => Value): Value | undefined {
  return cell === undefined ? undefined : unlessRefused(() => read(cell));
}

export function findRace({ ruleset: { raceNames } }: Campaign, name: string | undefined): NamedRace | undefined {
  return tryRead(name, (typed) => raceNames.find(typed) ?? inferSubrace(raceNames, typed));
}

export function readHiddenCell(cells: Cells): boolean | undefined {
  return splitHiddenMark(cells.name ?? '').marked || tryRead(cells.hidden, (hidden) => readCells({ hidden }).hidden);
}

export function lifeDatesInRow(campaign: Campaign, cells: Cells, defaults: RowDefaults): BirthAndDeathRanges {
  const { calendar, ruleset, today } = campaign;
  const race = [cells.livesas, cells.race ?? defaults.race, defaults.livesas]
    .map((name) => findRace(campaign, name)?.livesAs)
    .find(Boolean);
  const rangeOf = (cell: string): DayRange => parseRange(campaign, cell) ?? parseDayRange(calendar, cell, today);
  const dateOfDeath = saysAlive(cells.died) ? undefined : cells.died;
  const died = saysDeadWithNoDate(cells.died) ? singleDayRange(today) : tryRead(dateOfDeath, rangeOf);
  const age = race && tryRead(cells.age, (cell) => parseAge(ruleset, race, cell));
  const byAge =
    age && age.max <= LIMITS.age ? birthRangeForAge(calendar, age, died ?? singleDayRange(today)) : undefined;
  return { race, died, born: tryRead(cells.born, rangeOf) ?? byAge ?? daysUntil(died?.last ?? latestDay(campaign)) };
}

export function lifeDatesOf(campaign: Campaign, character: Character): BirthAndDeathRanges {
  const { death } = character;
  return {
    race: raceOf(campaign, character),
    born: singleDayRange(birthDayOf(campaign.calendar, character)),
    died: death ? singleDayRange(death.day) : undefined,
  };
}

/** Checks whether someone born within `born` must be older on `day` than their race can live. */
export function exceedsMaxAge({ calendar, ruleset }: Campaign, race: Race, born: DayRange, day: Day): boolean {
  if (!diesOfAge(ruleset, race)) return false;
  const maxAge = hasFateChecks(ruleset) ? LIMITS.ageUnderFateChecks : deathAgeRange(ruleset, race).max;
  return yearsAfter(calendar, born.last, maxAge + 1) <= day;
}
