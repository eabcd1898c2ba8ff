import { type Calendar, type DayOfYear, dateIn } from '../calendar/calendar.js';
import { formatDayOfYear } from '../calendar/format.js';
import { type Formula, type RolledTerm, rollFormula, type Term } from '../dice/formula.js';
import { type Roller, type Step, sumOf } from '../dice/roller.js';
import { counted, formatNumber, signed } from '../format.js';
import { refuse } from '../refusal.js';
import type { Band, DeathAgeRules, Race, Ruleset } from './ruleset.js';
import { sumStep, termSteps } from './working.js';

/** One way that a death age can be rolled. The dice and the odds both read these. */
export interface DeathRow {
  /** The highest d100 face that picks this row. */
  readonly upTo: number;
  readonly category: 'old' | 'venerable';
  readonly end: 'lowest' | 'highest';
  readonly formula: Formula;
}

export interface DeathAge {
  readonly age: number;
  readonly working: readonly Step[];
  readonly note?: string;
}

export interface RolledDay {
  readonly day: DayOfYear;
  readonly step: Step;
}

const TABLE = [
  { upTo: 10, category: 'old', end: 'lowest', sign: 1, sides: 8, topIsZero: false },
  { upTo: 25, category: 'old', end: 'highest', sign: -1, sides: 4, topIsZero: false },
  { upTo: 60, category: 'venerable', end: 'lowest', sign: 1, sides: 6, topIsZero: false },
  { upTo: 90, category: 'venerable', end: 'highest', sign: -1, sides: 10, topIsZero: true },
  { upTo: 100, category: 'venerable', end: 'highest', sign: 1, sides: 20, topIsZero: true },
] as const;

/** Where a ruleset names no step, the category's length decides. */
export function stepOf({ from, to = from, step }: Band): number {
  const years = to - from + 1;
  return step ?? (years < 100 ? 1 : years <= 250 ? 10 : 20);
}

export function deathAgeRules(ruleset: Ruleset): DeathAgeRules {
  return ruleset.deathAge ?? refuse(`${ruleset.name} has no death age: it uses fate checks.`);
}

export function deathRows({ fineDie }: DeathAgeRules, race: Race): DeathRow[] {
  const { deathAge } = race;
  if (deathAge) return [{ upTo: 100, category: 'venerable', end: 'lowest', formula: deathAge }];
  return TABLE.map(({ upTo, category, end, sign, sides, topIsZero }) => {
    const band = race[category] ?? { from: 0 };
    const step = stepOf(band);
    const terms: Term[] = [{ count: 1, sides, times: sign * step, topIsZero }];
    if (step > 1) terms.push({ count: 1, sides: step, times: fineDie === 'follow' ? sign : -1, topIsZero: true });
    return { upTo, category, end, formula: { constant: end === 'lowest' ? band.from : (band.to ?? 0), terms } };
  });
}

function pips({ value }: RolledTerm, step: number): string {
  const count = Math.abs(value) / step;
  const years = step === 20 ? `${count} × 20 years` : counted(count, step === 10 ? 'decade' : 'year');
  return `${value < 0 ? 'back' : 'add'} ${years}`;
}

function rollOnTable(roller: Roller, ruleset: Ruleset, race: Race): DeathAge {
  const d100 = roller(1, 100);
  const row = deathRows(deathAgeRules(ruleset), race).find(({ upTo }) => sumOf(d100) <= upTo);
  const band = row && race[row.category];
  if (!row || !band) throw new RangeError('The death-age table has no such row');
  const { total, rolled } = rollFormula(roller, row.formula);
  const start = row.formula.constant;
  const working: Step[] = [
    { dice: d100, meaning: `${ruleset.categories[row.category].name}, ${row.end} age`, value: formatNumber(start) },
    ...rolled.map((term, index) => {
      const meaning = index > 0 ? 'fine die' : term.value === 0 ? 'main die' : pips(term, stepOf(band));
      return {
        dice: term.dice,
        meaning: term.value === 0 ? `${meaning}, read as 0` : meaning,
        value: signed(term.value),
      };
    }),
    sumStep(start, rolled),
  ];
  return { age: total, working, note: band.note };
}

export function rollDeathAge(roller: Roller, ruleset: Ruleset, race: Race): DeathAge {
  if (!race.deathAge) return rollOnTable(roller, ruleset, race);
  const { total, rolled } = rollFormula(roller, race.deathAge);
  const working: Step[] = [
    { meaning: 'base age', value: formatNumber(race.deathAge.constant) },
    ...termSteps(rolled, 'years'),
    sumStep(race.deathAge.constant, rolled),
  ];
  return { age: total, working };
}

/** A birthday or a day of death. Leap days are never rolled. */
export function rollDayOfYear(roller: Roller, calendar: Calendar, meaning: string = 'day'): RolledDay {
  const dice = roller(1, calendar.commonYear.end);
  const { month, day } = dateIn(calendar.commonYear, sumOf(dice) - 1);
  return { day: { month, day }, step: { dice, meaning, value: formatDayOfYear(calendar, { month, day }) } };
}
