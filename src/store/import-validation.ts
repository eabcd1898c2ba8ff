import { type Calendar, type Day, hasDay } from '../calendar/calendar.js';
import { ageOn, birthdayAt } from '../campaign/age.js';
import type { NewCampaign } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import type { Fate } from '../campaign/mortality/fate.js';
import { pendingCheck } from '../campaign/mortality/fate-checks.js';
import { rollStatement } from '../campaign/mortality/seal.js';
import { refuseAt } from '../input/schema.js';
import { LIMITS } from '../limits.js';

const FURTHEST_YEAR = 250_000;

/** Wider than any date that play can reach, and within what the calendars can count. */
export function isCountable(calendar: Calendar, day: Day): boolean {
  return day >= calendar.year(-FURTHEST_YEAR).start && day < calendar.year(FURTHEST_YEAR).end;
}

function faultOfFate(calendar: Calendar, { opening, rolled, set }: Fate): string | undefined {
  if (![rolled, set ?? rolled].every(({ day }) => hasDay(calendar, day))) return 'has a day that the calendar lacks';
  return opening.includes(`/${rollStatement(calendar, rolled)}/salt=`)
    ? undefined
    : 'has a fate that does not match its seal';
}

function faultOf({ calendar, ruleset, today }: NewCampaign, character: Character): string | undefined {
  const { mortality, death } = character;
  if (!hasDay(calendar, character.birthday)) return 'has a day that the calendar lacks';
  if (!ruleset.raceNames.find(character.livesAs ?? character.race)) return 'has a race that the rules lack';
  const dates = [
    death?.day ?? today,
    ('due' in mortality && mortality.due) || today,
    birthdayAt(calendar, character, 0),
  ];
  if (!dates.every((day) => isCountable(calendar, day))) return 'has a date that is out of range';
  if (ageOn(calendar, character, today).age < 0) return 'is not born yet';
  if (mortality.kind !== ruleset.mortality.kind) return 'has a fate of a kind that the rules do not use';
  if (mortality.kind === 'deathAge') {
    const fates = [mortality, ...mortality.shelved].flatMap(({ fate, revealed }) =>
      revealed ? [fate, revealed] : [fate],
    );
    return fates.map((fate) => faultOfFate(calendar, fate)).find(Boolean);
  }
  if (character.scores.con === undefined) return 'has no Constitution for fate checks';
  if ((pendingCheck(character)?.due ?? today) < today) return 'has a check pending in the past';
  return undefined;
}

/** What a schema cannot see: that the parts of an export agree with each other. */
export function validateWhole(campaign: NewCampaign): void {
  const { calendar, today, struck, characters } = campaign;
  if (!isCountable(calendar, today) || Math.abs(calendar.yearOn(today).year) > LIMITS.year)
    refuseAt(['today'], 'is out of range.');
  if (!struck.every((day) => hasDay(calendar, day))) refuseAt(['struck'], 'has a day that the calendar lacks.');
  const seen = new Set<string>();
  characters.forEach((character, index) => {
    const fault = seen.has(character.id) ? 'is listed twice' : faultOf(campaign, character);
    if (fault) refuseAt(['characters', index], `${fault}.`);
    seen.add(character.id);
  });
  const hidden = characters.filter((character) => character.hidden).length;
  if (Math.max(hidden, characters.length - hidden) > LIMITS.characters) {
    refuseAt(['characters'], `has more than ${LIMITS.characters} visible or hidden characters.`);
  }
}
