import type { DayOfYear } from '../calendar/calendar.js';
import { parseBirthday, parseDayOfYear } from '../calendar/parse-date.js';
import type { World } from '../campaign/campaign.js';
import type { Edits } from '../campaign/edit.js';
import { readField } from '../refusal.js';
import { parseClasses } from '../rules/starting-age.js';
import { type SCORE_OPTIONS, scoresFrom } from './game-options.js';
import type { Arguments } from './options.js';

/** The fields of a character that only a campaign's own rules and calendar can read. */
interface Typed extends Arguments<typeof SCORE_OPTIONS> {
  readonly race?: string;
  readonly class?: string;
  readonly birthday?: string;
}

export function readCharacterFields(
  { calendar, ruleset }: World,
  typed: Typed,
): Pick<Edits, 'race' | 'classes' | 'birthday' | 'scores'> {
  return {
    race: readField('race', typed.race, ruleset.raceNames.get),
    classes: readField('class', typed.class, (classes) => parseClasses(ruleset, classes)),
    birthday: readField('birthday', typed.birthday, (date) => parseBirthday(calendar, date)),
    scores: scoresFrom(typed),
  };
}

export function readDayOfYear({ calendar }: World, field: string, typed: string | undefined): DayOfYear | undefined {
  return readField(field, typed, (day) => parseDayOfYear(calendar, day));
}
