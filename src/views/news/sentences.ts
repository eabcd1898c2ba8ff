import type { Calendar, DayOfYear } from '../../calendar/calendar.js';
import { formatCalendarDate, formatDate, formatDayOfYear } from '../../calendar/format.js';
import type { EventOf, LifeEvent } from '../../campaign/events.js';
import { compact, formatList, formatNumber, pluralise } from '../../common/index.js';
import { quoted } from '../../input/normalise.js';
import { ageChangesScores } from '../../rules/categories.js';
import type { Ruleset } from '../../rules/ruleset.js';
import { describeScoreDifferences, formatScores } from '../../rules/scores.js';
import { describeAction } from '../log/actions.js';
import type { CalendarAndRules } from '../roll-steps.js';

const SCHEDULE_REMARKS = {
  passed: ', which counts as passed',
  fromRaising: ', counted from the day they were raised',
} as const;

const PENDING_PHRASES = { match: 'may marry', child: 'may have a child', peril: 'will die young' } as const;
const MISSED_REASONS = {
  age: 'they are too young or too old',
  hearth: 'another couple is carrying on the house',
  limit: 'the campaign has no room for another character',
} as const;

export function describeDeath(calendar: Calendar, age?: number, on?: DayOfYear): string {
  const parts = [age !== undefined && `at ${formatNumber(age)}`, on && `on ${formatDayOfYear(calendar, on)}`];
  return compact(parts).join(', ');
}

function describeScoresSet(ruleset: Ruleset, { given, after }: EventOf<'scored'>): string {
  const scores = formatScores(after ?? given) || 'no scores';
  const changes = after && describeScoreDifferences(given, after).join(', ');
  if (changes) return `has ${scores} (adjusted for age: ${changes})`;
  return after || !ageChangesScores(ruleset) ? `has ${scores}` : `has ${scores} (already adjusted for age)`;
}

function describeNewAgeCategory(
  { categories }: Ruleset,
  { to, isChild, age, lived, before, after }: EventOf<'aged'>,
): string {
  const state = to
    ? `is now ${isChild ? 'a child' : categories[to].name}, at ${formatNumber(age)}`
    : `has lived ${formatNumber(lived)} years`;
  const changes = describeScoreDifferences(before, after).join(', ');
  return changes ? `${state}: ${changes}` : state;
}

function describeAgeChange(count: number, unit: string): string {
  return count < 0 ? `grows ${pluralise(-count, unit)} younger` : `ages ${pluralise(count, unit)}`;
}

function describeSurvival({ roll, survived }: EventOf<'survival'>): string {
  const what = roll === 'shock' ? 'system shock' : 'raising';
  if (survived === undefined) return `has no Constitution score, so there is no roll for the ${what}`;
  return survived ? `survives the ${what}` : `does not survive the ${what}`;
}

function describeLink({ relation, name, linked }: EventOf<'linked'>): string {
  return `is ${linked ? '' : 'no longer '}${relation === 'parents' ? 'a child of' : 'married to'} ${name}`;
}

function describeMagic({ cause, from, to, days, years = to - from, backfired }: EventOf<'magic'>): string {
  const byYears = years !== 0 || !days ? describeAgeChange(years, 'year') : undefined;
  const byDays = days ? describeAgeChange(days, 'day') : undefined;
  const moves = formatList(compact([byYears, byDays]));
  return `${moves} (${cause}${backfired ? ', which backfires' : ''}): ${formatNumber(from)} → ${formatNumber(to)}`;
}

function describeDeathOfAge({ age, overcome }: EventOf<'diedOfAge'>): string {
  const how = overcome ? ', because magic aged them too far' : '';
  return `dies of old age at ${formatNumber(age)}${how}`;
}

function describeOverdue(calendar: Calendar, { years, until }: EventOf<'overdue'>): string {
  const state = years === 0 ? 'has reached their fated age' : `is ${pluralise(years, 'year')} past their fated age`;
  return `${state}, and will live ${until === undefined ? 'as long as they are paused or their fated day is struck out' : `until ${formatDate(calendar, until)}`}`;
}

function describeOutlivedRolls({ passedOver }: EventOf<'fated'>): string {
  return passedOver
    ? `. They had already outlived ${pluralise(passedOver, 'earlier roll')}, so the bot rolled again`
    : '';
}

function formatEditedValue(value: string | number): string {
  return typeof value === 'number' ? formatNumber(value) : value || 'none';
}

/** Describes an event in words that follow the character's name, such as "is raised, aged 62". */
export function sentenceOf({ calendar, ruleset }: CalendarAndRules, event: LifeEvent): string {
  switch (event.type) {
    case 'joined':
      return `joins ${event.age === 0 ? 'as a baby' : `at age ${formatNumber(event.age)} (${event.category ? ruleset.categories[event.category].name : 'a child'})`}, with a birthday on ${formatDayOfYear(calendar, event.birthday)}`;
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
      return event.peril ? `belongs to House ${event.name}` : `no longer belongs to House ${event.name}`;
    case 'married':
      return `marries ${event.name}`;
    case 'born':
      return `is born to ${formatList(event.parents)}`;
    case 'foreseen':
      return event.on === undefined
        ? 'is not going to die young'
        : `${PENDING_PHRASES[event.of]} on ${formatDate(calendar, event.on)}`;
    case 'drawn':
      return 'was rolled up as a new member of the house';
    case 'forgone':
      return `${event.of === 'child' ? 'has no child' : 'does not marry'}, because ${MISSED_REASONS[event.why]}`;
    case 'reincarnated':
      return `has a new body: ${event.race}, aged ${formatNumber(event.age)}`;
    case 'paused':
      return `stops ageing at ${formatNumber(event.age)}${event.reason && ` (${event.reason})`}`;
    case 'resumed':
      return `starts ageing again, and is ${formatNumber(event.age)} until ${formatDate(calendar, event.next)}`;
    case 'diedOfAge':
      return describeDeathOfAge(event);
    case 'raised':
      return `is raised from the dead, aged ${formatNumber(event.age)}`;
    case 'edited':
      return `changes ${event.field === 'potions' ? 'longevity potions drunk' : event.field}: ${formatEditedValue(event.from)} → ${formatEditedValue(event.to)}`;
    case 'redated':
      return `changes birthday: ${formatCalendarDate(calendar, event.from)} → ${formatCalendarDate(calendar, event.to)}, and is ${formatNumber(event.age)}`;
    case 'rescored':
      return `changes scores: ${describeScoreDifferences(event.before, event.after).join(', ')}`;
    case 'auto':
      return event.on
        ? 'is now on auto, so the bot rolls their checks and time does not stop for them'
        : 'is no longer on auto';
    case 'moved':
      return `moves to ${event.party}${event.age === undefined ? '' : `, aged ${formatNumber(event.age)}`}`;
    case 'noted':
      return event.note ? `has a note for GMs: ${quoted(event.note)}` : 'has no note now';
    case 'newPlayer':
      return 'has a new player';
    case 'imported':
      return 'was imported from a file, so the bot cannot vouch for the earlier history';
    case 'summed':
      return `had ${pluralise(event.count, 'routine event')} up to this day, which the bot no longer lists`;
    case 'left':
      return 'leaves the campaign';
    case 'shown':
      return 'joins the campaign';
    case 'undone':
      return `a GM took back ${describeAction(calendar, event.action)}`;
    case 'legacy':
    case 'legacySecret':
      return event.text;
    case 'sealed':
      return event.replaces ? 'has a new sealed fate' : 'has a sealed fate';
    case 'opened':
      return `${event.altered ? 'first had' : 'had'} a sealed fate, to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'altered':
      return `had a fate set by the GM, to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'foretold':
      return `is fated to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'fated':
      return `is fated to die ${describeDeath(calendar, event.age, event.on)}${describeOutlivedRolls(event)}`;
    case 'refated':
      return `is now fated to die ${describeDeath(calendar, event.age, event.on)}`;
    case 'overdue':
      return describeOverdue(calendar, event);
    case 'scheduled':
      return `rolls the date of their next fate check: ${formatDate(calendar, event.due)}${event.remark ? SCHEDULE_REMARKS[event.remark] : ''}`;
    case 'checked':
      return `${event.survived ? 'survives' : 'fails'} the fate check${event.label ? ` (for: ${event.label})` : ''}`;
    case 'checkDropped':
      return `is now too young for fate checks. They start again at ${event.firstAge}`;
    case 'checkDue':
      return `has a fate check due today, ${formatDate(calendar, event.day)}`;
    case 'checkSet':
      return `is moved by the GM to fate check number ${event.line}${event.due === null ? '' : `, on ${formatDate(calendar, event.due)}`}`;
    case 'survivedMore':
      return `also survived ${pluralise(event.count, 'check')}, too many to list`;
  }
}
