import { type Calendar, type Day, hasDay } from '../calendar/calendar.js';
import type { Unplaced } from '../campaign/campaign.js';
import { ageOn, birthdayAt, type Character } from '../campaign/character.js';
import { sealOf } from '../campaign/seal.js';
import { keyOf } from '../input/normalise.js';
import { refuseAt } from '../input/schema.js';
import { LIMITS } from '../limits.js';

const FURTHEST_YEAR = 250_000;

/** Wider than any date that play can reach, and within what the calendars can count. */
export function isCountable(calendar: Calendar, day: Day): boolean {
  return day >= calendar.year(-FURTHEST_YEAR).start && day < calendar.year(FURTHEST_YEAR).end;
}

function faultOf({ calendar, ruleset, today }: Unplaced, character: Character): string | undefined {
  const { fate, revealed, checks, death } = character;
  const dooms = [fate, revealed].flatMap((each) => [each?.rolled, each?.set]);
  const days = [character.birthday, ...dooms.flatMap((doom) => doom?.day ?? [])];
  if (!days.every((day) => hasDay(calendar, day))) return 'has a day that the calendar lacks';
  if (!ruleset.raceNames.find(character.race)) return 'has a race that the rules lack';
  const dates = [death?.day ?? today, checks?.due ?? today, birthdayAt(calendar, character, 0)];
  if (!dates.every((day) => isCountable(calendar, day))) return 'has a date that is out of range';
  if (ageOn(calendar, character, today).age < 0) return 'is not born yet';
  if (Boolean(fate) !== Boolean(ruleset.deathAge) || Boolean(checks) !== Boolean(ruleset.fateChecks)) {
    return 'has a fate of a kind that the rules do not use';
  }
  if (checks && character.scores.con === undefined) return 'has no Constitution for fate checks';
  if (!death && (checks?.due ?? today) < today) return 'has a check pending in the past';
  if ((fate && sealOf(fate.opening)) !== character.seal) return 'has a fate that does not match its seal';
  if (fate && !fate.opening.includes(`/age=${fate.rolled.age}/`)) return 'has a death age that does not match its seal';
  return undefined;
}

/** What a schema cannot see: that the parts of an export agree with each other. */
export function checkWhole(campaign: Unplaced): void {
  const { calendar, today, struck, characters } = campaign;
  if (!isCountable(calendar, today) || Math.abs(calendar.yearOn(today).year) > LIMITS.year)
    refuseAt(['today'], 'is out of range.');
  if (!struck.every((day) => hasDay(calendar, day))) refuseAt(['struck'], 'has a day that the calendar lacks.');
  const seen = new Set<string>();
  characters.forEach((character, index) => {
    const marks = [character.id, `${character.hidden}/${keyOf(character.name)}`];
    const fault = marks.some((mark) => seen.has(mark)) ? 'is listed twice' : faultOf(campaign, character);
    if (fault) refuseAt(['characters', index], `${fault}.`);
    for (const mark of marks) seen.add(mark);
  });
  const hidden = characters.filter((character) => character.hidden).length;
  if (Math.max(hidden, characters.length - hidden) > LIMITS.characters) {
    refuseAt(['characters'], `has more than ${LIMITS.characters} visible or hidden characters.`);
  }
}
