import { type Formula, formatFormula, rangeOf, rollFormula } from '../dice/formula.js';
import type { Roller } from '../dice/roller.js';
import { listed } from '../format.js';
import { refuse, refuseField } from '../refusal.js';
import type { NamedRace, Ruleset } from './ruleset.js';
import { type Step, sumStep, yearSteps } from './step.js';

export interface StartingAge {
  readonly age: number;
  readonly working: readonly Step[];
}

interface ClassAge {
  readonly name: string;
  readonly formula: Formula;
}

export const CLASS_SEPARATORS = /[/,\\+&;]|\band\b/i;
export const MOST_CLASSES_AT_ONCE = 13;

export function parseClasses(ruleset: Ruleset, typed: string | undefined): string[] {
  if (typed === undefined) return [];
  const whole = ruleset.classNames.find(typed);
  if (whole) return [whole];
  const parts = typed.split(CLASS_SEPARATORS).filter((part) => part.trim());
  const names = (parts.length > 0 ? parts : [typed]).map(ruleset.classNames.get);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) refuse(`${repeated} is named twice. Name each class once.`);
  if (names.length > MOST_CLASSES_AT_ONCE) refuse(`Name at most ${MOST_CLASSES_AT_ONCE} classes.`);
  return names;
}

function entryFor(ruleset: Ruleset, { name: raceName, startsAs }: NamedRace, name: string | undefined): ClassAge {
  const own = name === undefined ? undefined : startsAs.startingAges.get(name);
  if (name && own) return { name, formula: own };
  if (startsAs.startingAge) return { name: startsAs.name, formula: startsAs.startingAge };
  const problem = name ? `has no starting age for a ${raceName} ${name}` : 'needs a class to roll a starting age';
  const classes = listed([...startsAs.startingAges.keys()].sort(), 'or') || 'no class yet';
  return refuseField(
    'class',
    `${ruleset.name} ${problem}. ${raceName} can be ${classes}. A tracked character can be given an age instead.`,
  );
}

function greatest(entries: readonly ClassAge[]): StartingAge {
  const age = Math.max(...entries.map(({ formula }) => rangeOf(formula).most));
  const working = entries.map(
    ({ name, formula }): Step => ({
      type: 'classMaximum',
      of: name,
      formula: formatFormula(formula),
      age: rangeOf(formula).most,
    }),
  );
  return { age, working: [...working, { type: 'greatestAge', age }] };
}

function summed(roller: Roller, entries: readonly ClassAge[], extraDice: Formula | null): StartingAge {
  const eldest = entries.reduce((best, entry) => (entry.formula.constant > best.formula.constant ? entry : best));
  const base = eldest.formula.constant + (extraDice?.constant ?? 0);
  const byClass = entries.map(({ name, formula }) => ({ name, rolled: rollFormula(roller, formula).rolled }));
  const extra = extraDice ? rollFormula(roller, extraDice).rolled : [];
  const all = [...byClass.flatMap(({ rolled }) => rolled), ...extra];
  const working: Step[] = [
    { type: 'baseAge', of: eldest.name, age: base },
    ...byClass.flatMap(({ name, rolled }) => yearSteps(rolled, name)),
    ...extra.map(({ dice, value }): Step => ({ type: 'multiClassYears', dice, years: value })),
  ];
  const age = all.reduce((sum, { value }) => sum + value, base);
  return { age: Math.max(age, 0), working: [...working, sumStep(base, all)] };
}

export function rollStartingAge(
  roller: Roller,
  ruleset: Ruleset,
  race: NamedRace,
  classes: readonly string[],
): StartingAge {
  const { rule, extraDice } = ruleset.multiClass;
  if (classes.length < 2 || rule === 'first') return summed(roller, [entryFor(ruleset, race, classes[0])], null);
  const entries = classes.map((name) => entryFor(ruleset, race, name));
  return rule === 'greatest' ? greatest(entries) : summed(roller, entries, extraDice);
}
