import type { Calendar, DayOfYear } from '../../calendar/calendar.js';
import { formatCalendarDate, formatDate, formatDayOfYear } from '../../calendar/format.js';
import type { EventDetails, LifeEvent } from '../../campaign/events.js';
import type { DeathDate } from '../../campaign/mortality/state.js';
import { formatList, formatNumber, pluralise } from '../../format.js';
import { quoted } from '../../input/normalise.js';
import { compact } from '../../records.js';
import { ageChangesScores } from '../../rules/categories.js';
import type { Ruleset } from '../../rules/ruleset.js';
import { describeScoreDifferences, formatScoreChanges, formatScores } from '../../rules/scores.js';
import { describeAction } from '../log/actions.js';
import type { CalendarAndRules } from '../roll-steps.js';

type EventOfType<Type extends EventDetails['type']> = Extract<EventDetails, { type: Type }>;

const SCHEDULE_REMARKS = { passed: ', which counts as passed', fromRaising: ', counted from the raising' } as const;

const PENDING_PHRASES = { match: 'may find a match', child: 'may have a child', peril: 'is to die by peril' } as const;
const MISSED_REASONS = {
  age: 'they are not of an age to',
  hearth: 'another couple holds the hearth',
  limit: 'the campaign has no room for another character',
} as const;

export function describeDeath(calendar: Calendar, age?: number, on?: DayOfYear): string {
  return compact([age !== undefined && `at ${formatNumber(age)}`, on && `on ${formatDayOfYear(calendar, on)}`]).join(
    ', ',
  );
}

function describeScoresSet(ruleset: Ruleset, { given, after, byTheBook }: EventOfType<'scored'>): string {
  if (Object.keys(given).length === 0)
    return `has no scores on record${formatScoreChanges(byTheBook) && `. By the book, this age brings ${formatScoreChanges(byTheBook)}`}`;
  const changes = after && describeScoreDifferences(given, after).join(', ');
  if (!changes && !ageChangesScores(ruleset)) return `has ${formatScores(given)}`;
  if (!after) return `has ${formatScores(given)}, with age already counted in`;

  return changes
    ? `has ${formatScores(given)}, which age changes: ${changes}`
    : `has ${formatScores(given)}, which age has not changed`;
}

function describeNewAgeCategory(
  { categories }: Ruleset,
  { to, age, lived, before, after }: EventOfType<'aged'>,
): string {
  const state = to
    ? `is now ${categories[to].name}, at ${formatNumber(age)}`
    : `has lived ${formatNumber(lived)} years`;
  const changes = describeScoreDifferences(before, after).join(', ');
  return changes ? `${state}: ${changes}` : state;
}

function describeAgeChange(count: number, unit: string): string {
  return count < 0 ? `grows ${pluralise(-count, unit)} younger` : `ages ${pluralise(count, unit)}`;
}

function describeSurvival({ roll, survived }: EventOfType<'survival'>): string {
  const what = roll === 'shock' ? 'system shock' : 'raising';
  if (survived === undefined) return `has no Constitution on record, so nothing is rolled for the ${what}`;
  return survived ? `survives the ${what}` : `does not survive the ${what}`;
}

function describeLink({ relation, name, linked }: EventOfType<'linked'>): string {
  return `is ${linked ? '' : 'no longer '}${relation === 'parents' ? 'a child of' : 'married to'} ${name}`;
}

function describeMagic({ cause, from, to, days, years = to - from, backfired }: EventOfType<'magic'>): string {
  const byYears = years !== 0 || !days ? describeAgeChange(years, 'year') : undefined;
  const byDays = days ? describeAgeChange(days, 'day') : undefined;
  const moves = formatList(compact([byYears, byDays]));
  return `${moves} (${cause}${backfired ? ', which backfires' : ''}): ${formatNumber(from)} → ${formatNumber(to)}`;
}

function describeDeathOfAge({ age, overcome, lineIfRaised }: EventOfType<'diedOfAge'>): string {
  const how = overcome ? ', aged too far for the body to bear' : '';
  return `dies of old age at ${formatNumber(age)}${how}${lineIfRaised ? `. If they are raised, the checks go on from line ${lineIfRaised}` : ''}`;
}

function describeOverdue(calendar: Calendar, { years, until }: EventOfType<'overdue'>): string {
  const state = years === 0 ? 'has reached the death age' : `is ${pluralise(years, 'year')} past the death age`;
  return `${state}, and lives ${until === undefined ? 'for as long as the fated day is struck, or they are paused' : `until ${formatDate(calendar, until)}`}`;
}

function describeSkippedDays({ passedOver }: Pick<DeathDate, 'passedOver'>): string {
  return passedOver
    ? `. The dice passed over ${pluralise(passedOver, 'earlier roll')} that they had already outlived`
    : '';
}

function formatEditedValue(value: string | number): string {
  return typeof value === 'number' ? formatNumber(value) : value || 'none';
}

/** Describes an event in words that follow the character's name, such as "is raised, aged 62". */
export function sentenceOf({ calendar, ruleset }: CalendarAndRules, event: LifeEvent): string {
  switch (event.type) {
    case 'joined':
      return `joins at ${formatNumber(event.age)}, ${event.category ? ruleset.categories[event.category].name : 'a child'}, with a birthday on ${formatDayOfYear(calendar, event.birthday)}`;
    case 'scored':
      return describeScoresSet(ruleset, event);
    case 'aged':
      return describeNewAgeCategory(ruleset, event);
    case 'magic':
      return describeMagic(event);
    case 'died':
      return `${event.on === undefined ? 'dies' : `died on ${formatDate(calendar, event.on)},`} at ${formatNumber(event.age)}${event.cause && ` (${event.cause})`}`;
    case 'survival':
      return describeSurvival(event);
    case 'linked':
      return describeLink(event);
    case 'housed':
      return event.peril ? `is of House ${event.name}` : `is no longer of House ${event.name}`;
    case 'married':
      return `marries ${event.name}`;
    case 'born':
      return `is born to ${formatList(event.parents)}`;
    case 'foreseen':
      return event.on === undefined
        ? 'is spared by peril'
        : `${PENDING_PHRASES[event.of]} on ${formatDate(calendar, event.on)}`;
    case 'drawn':
      return "is brought in by the house's dice";
    case 'forgone':
      return `${event.of === 'child' ? 'has no child' : 'does not wed'}, since ${MISSED_REASONS[event.why]}`;
    case 'reincarnated':
      return `has a new body: ${event.race}, aged ${formatNumber(event.age)}`;
    case 'paused':
      return `stops ageing at ${formatNumber(event.age)}${event.reason && ` (${event.reason})`}`;
    case 'resumed':
      return `ages again, and is ${formatNumber(event.age)} until ${formatDate(calendar, event.next)}`;
    case 'diedOfAge':
      return describeDeathOfAge(event);
    case 'raised':
      return `is raised, aged ${formatNumber(event.age)}`;
    case 'edited':
      return `changes ${event.field === 'potions' ? 'longevity potions drunk' : event.field}: ${formatEditedValue(event.from)} → ${formatEditedValue(event.to)}`;
    case 'redated':
      return `changes birthday: ${formatCalendarDate(calendar, event.from)} → ${formatCalendarDate(calendar, event.to)}, and is ${formatNumber(event.age)}`;
    case 'rescored':
      return `changes scores: ${describeScoreDifferences(event.before, event.after).join(', ')}`;
    case 'auto':
      return event.on ? 'is on auto: the bot rolls their checks, and the clock does not stop for them' : 'is off auto';
    case 'moved':
      return `moves to ${event.party}${event.age === undefined ? '' : `, aged ${formatNumber(event.age)}`}`;
    case 'noted':
      return event.note ? `has a note for GMs: ${quoted(event.note)}` : 'has no note now';
    case 'newPlayer':
      return 'has a new player';
    case 'imported':
      return 'is imported from a file. The file alone vouches for what came before';
    case 'summed':
      return `has ${pluralise(event.count, 'routine event')} up to this day, no longer listed`;
    case 'left':
      return 'leaves the table';
    case 'shown':
      return 'joins the table';
    case 'undone':
      return `undo of ${describeAction(calendar, event.action)}`;
    case 'legacy':
    case 'legacySecret':
      return event.text;
    case 'sealed':
      return event.replaces ? 'has a new sealed fate' : 'has a sealed fate';
    case 'opened':
      return `${event.altered ? 'had first been' : 'was'} sealed to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'altered':
      return `had a fate set by the GM, to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'foretold':
      return `is fated to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'fated':
      return `is fated to die ${describeDeath(calendar, event.age, event.on)}${describeSkippedDays(event)}`;
    case 'refated':
      return `is now fated to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'overdue':
      return describeOverdue(calendar, event);
    case 'scheduled':
      return `has a fate check on ${formatDate(calendar, event.due)} (line ${event.line})${event.remark ? SCHEDULE_REMARKS[event.remark] : ''}`;
    case 'checked':
      return `${event.survived ? 'survives' : 'fails'} the fate check${event.label ? ` (for: ${event.label})` : ''}`;
    case 'checkDropped':
      return `is too young for checks now, and rolls line ${event.line} anew at ${event.firstAge}`;
    case 'checkDue':
      return `has a fate check due today, ${formatDate(calendar, event.day)}`;
    case 'checkSet':
      return `is put on line ${event.line} by the GM${event.due === null ? '' : `, with its check on ${formatDate(calendar, event.due)}`}`;
    case 'survivedMore':
      return `also survived ${pluralise(event.count, 'check')}, too many to list`;
  }
}
