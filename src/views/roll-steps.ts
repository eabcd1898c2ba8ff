import { formatDate, formatDayOfYear } from '../calendar/format.js';
import type { World } from '../campaign/campaign.js';
import { formatNumber, formatSigned, pluralise } from '../common/index.js';
import { type DiceRoll, sumOfFaces } from '../dice/roller.js';
import type { Block, RollLine } from '../reply.js';
import { formatAgeRange } from '../rules/age-range.js';
import type { RollStep } from '../rules/roll-steps.js';
import type { Ruleset } from '../rules/ruleset.js';
import { findFateCheckRules } from '../rules/way-of-dying.js';

export type CalendarAndRules = Pick<World, 'calendar' | 'ruleset'>;

/** Says what a die does to an age, such as "take off 4 years" or "add 3 × 10 years". */
function describeYears(years: number, dice: DiceRoll | undefined): string {
  if (years === 0) return 'the top face counts as 0';
  const times = dice ? Math.abs(years) / sumOfFaces(dice) : 1;
  const amount =
    dice && times > 1 ? `${sumOfFaces(dice)} × ${formatNumber(times)} years` : pluralise(Math.abs(years), 'year');
  return `${years < 0 ? 'take off' : 'add'} ${amount}`;
}

/** Names a check by its line, as "the 3rd check". The last line serves all later checks, so it is "the next check". */
function nameOfCheck(ruleset: Ruleset, line: number): string {
  const suffix = ['th', 'st', 'nd', 'rd'][line % 100 >= 11 && line % 100 <= 13 ? 0 : line % 10] ?? 'th';
  return line === findFateCheckRules(ruleset)?.lines.length ? 'the next check' : `the ${line}${suffix} check`;
}

function describeStep({ calendar, ruleset }: CalendarAndRules, step: RollStep): [meaning: string, value?: string] {
  switch (step.type) {
    case 'deathRow': {
      const { name } = ruleset.categories[step.category];
      return [`start at the ${step.end} age that counts as ${name}`, formatNumber(step.age)];
    }
    case 'mainDie':
    case 'fineDie':
      return [describeYears(step.years, step.dice), formatSigned(step.years)];
    case 'baseAge':
      return [step.of ? `base age (${step.of})` : 'base age', formatNumber(step.age)];
    case 'years':
      return [describeYears(step.years, step.dice) + (step.of ? ` (${step.of})` : ''), formatSigned(step.years)];
    case 'multiClassYears':
      return ['extra years for several classes', formatSigned(step.years)];
    case 'sum': {
      const terms = step.terms.map((term) => ` ${term < 0 ? '−' : '+'} ${formatNumber(Math.abs(term))}`);
      const total = step.terms.reduce((sum, term) => sum + term, step.start);
      return [formatNumber(step.start) + terms.join(''), formatNumber(total)];
    }
    case 'classMaximum':
      return [`the highest roll of ${step.formula} (${step.of})`, formatNumber(step.age)];
    case 'greatestAge':
      return ['with several classes, take the highest', formatNumber(step.age)];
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
      return ['day of death', formatDayOfYear(calendar, step.day)];
    case 'enteredDay':
      return ['day of death, as entered', formatDayOfYear(calendar, step.day)];
    case 'birthday':
      return ['birthday', formatDayOfYear(calendar, step.day)];
    case 'check':
      return [`needs ${step.chance} or less with Con ${step.con}`, step.survived ? 'survives' : 'dies'];
    case 'months':
      return [`months until ${nameOfCheck(ruleset, step.line)}`, formatNumber(step.months)];
    case 'days':
      return ['extra days', formatNumber(step.days)];
    case 'backfire':
      return [`backfires on ${step.risk} or less`, step.backfired ? 'backfires' : 'works'];
    case 'beats':
      return ['the wait, in human years', formatNumber(step.beats)];
    case 'dayOfBeat':
      return ['the day within the last of those years', formatNumber(step.day)];
    case 'beatsYounger':
      return [`${pluralise(step.beats, 'human year')} younger, but still an adult`, formatNumber(step.age)];
    case 'peril':
      return [`dies young on ${step.risk} or less`, step.strikes ? 'yes' : 'no'];
    case 'naming':
      return ['named after an ancestor on 2 or less', step.isForebears ? 'yes' : 'no'];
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
