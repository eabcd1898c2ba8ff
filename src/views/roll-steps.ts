import { formatDate, formatDayOfYear } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { type DiceRoll, sumOfFaces } from '../dice/roller.js';
import { formatNumber, formatSigned, pluralise } from '../format.js';
import type { Block, RollLine } from '../reply.js';
import { formatAgeRange } from '../rules/age-range.js';
import type { RollStep } from '../rules/roll-steps.js';

export type CalendarAndRules = Pick<World, 'calendar' | 'ruleset'>;

function describeYearsFromDie(years: number, yearsPerPip: number): string {
  const count = Math.abs(years) / yearsPerPip;
  const unit = yearsPerPip === 10 ? 'decade' : 'year';
  const length = yearsPerPip === 20 ? `${count} × 20 years` : pluralise(count, unit);
  return `${years < 0 ? 'back' : 'add'} ${length}`;
}

/** Adds a roll's multiplier to its meaning, such as the × 10 of a ghost's touch. */
function withMultiplier(meaning: string, years: number, dice: DiceRoll | undefined): string {
  const times = dice ? Math.abs(years) / sumOfFaces(dice) : 1;
  return times > 1 ? `× ${formatNumber(times)} ${meaning}` : meaning;
}

function describeStep(
  { calendar, ruleset }: CalendarAndRules,
  step: RollStep,
): readonly [meaning: string, value?: string] {
  switch (step.type) {
    case 'deathRow':
      return [`${ruleset.categories[step.category].name}, ${step.end} age`, formatNumber(step.age)];
    case 'mainDie':
      return [
        step.years === 0 ? 'read as 0' : describeYearsFromDie(step.years, step.yearsPerPip),
        formatSigned(step.years),
      ];
    case 'fineDie':
      return [step.years === 0 ? 'odd years, read as 0' : 'odd years', formatSigned(step.years)];
    case 'baseAge':
      return [step.of ? `${step.of}, base age` : 'base age', formatNumber(step.age)];
    case 'years':
      return [
        withMultiplier(step.of ?? (step.dice ? 'years' : 'fixed years'), step.years, step.dice),
        formatSigned(step.years),
      ];
    case 'multiClassYears':
      return ['several classes', formatSigned(step.years)];
    case 'sum': {
      const terms = step.terms.map((term) => ` ${term < 0 ? '−' : '+'} ${formatNumber(Math.abs(term))}`);
      return [
        formatNumber(step.start) + terms.join(''),
        formatNumber(step.terms.reduce((sum, term) => sum + term, step.start)),
      ];
    }
    case 'classMaximum':
      return [`${step.of}, the most of ${step.formula}`, formatNumber(step.age)];
    case 'greatestAge':
      return ['several classes: the greatest, with no dice', formatNumber(step.age)];
    case 'enteredAge':
      return ['age, as entered', formatNumber(step.age)];
    case 'ageWithin':
      return [`an age from ${formatAgeRange({ min: step.least, max: step.most })}`, formatNumber(step.age)];
    case 'dayWithin':
      return [
        `a day of ${step.of} from ${formatDate(calendar, step.first)} to ${formatDate(calendar, step.last)}`,
        formatDate(calendar, step.on),
      ];
    case 'constitution':
      return ['Constitution', formatNumber(step.con)];
    case 'deathDay':
      return ['day', formatDayOfYear(calendar, step.day)];
    case 'enteredDay':
      return ['day, as entered', formatDayOfYear(calendar, step.day)];
    case 'birthday':
      return ['birthday', formatDayOfYear(calendar, step.day)];
    case 'check':
      return [`Con ${step.con} needs ${step.chance} or less`, step.survived ? 'survives' : 'dies'];
    case 'months':
      return [`the wait on line ${step.line}${step.dice ? '' : ', fixed'}`, pluralise(step.months, 'month')];
    case 'days':
      return ['extra days', pluralise(step.days, 'day')];
    case 'backfire':
      return [`backfires on ${step.risk} or less`, step.backfired ? 'backfires' : 'works'];
    case 'beats':
      return ['the wait', pluralise(step.beats, 'beat')];
    case 'dayOfBeat':
      return ['the day of that beat', formatNumber(step.day)];
    case 'beatsYounger':
      return [`${pluralise(step.beats, 'beat')} younger, but of age`, formatNumber(step.age)];
    case 'peril':
      return [`peril strikes on ${step.risk} or less`, step.strikes ? 'strikes' : 'passes'];
    case 'naming':
      return ["a forebear's name on 2 or less", step.isForebears ? "a forebear's" : 'from the list'];
    case 'firstName':
      return ['first name', step.name];
    case 'legacy':
      return [step.meaning, step.value];
  }
}

export function rollLines(setting: CalendarAndRules, steps: readonly RollStep[]): RollLine[] {
  return steps.map((step) => {
    const [meaning, value] = describeStep(setting, step);
    return { dice: step.dice, meaning, value };
  });
}

export function rollBlocks(setting: CalendarAndRules, steps: readonly RollStep[]): Block[] {
  return steps.length > 0 ? [{ working: rollLines(setting, steps) }] : [];
}
