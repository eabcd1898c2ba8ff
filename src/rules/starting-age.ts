import { formatList, refuse, refuseField } from '../common/index.js';
import { type Formula, formatFormula, formulaRange, rollFormula } from '../dice/formula.js';
import type { Roller } from '../dice/roller.js';
import { unknownNameHint } from '../input/name-lookup.js';
import { quoted } from '../input/normalise.js';
import { type RollStep, sumStep, yearSteps } from './roll-steps.js';
import type { NamedRace, Ruleset } from './ruleset.js';

export interface StartingAge {
  readonly age: number;
  readonly working: readonly RollStep[];
}

interface ClassAge {
  readonly name: string;
  readonly formula: Formula;
}

function startingAgeEntry(ruleset: Ruleset, race: NamedRace, name: string | undefined): ClassAge {
  const { name: raceName, startsAs } = race;
  const classFormula = name === undefined ? undefined : startsAs.startingAges.get(name);
  if (name && classFormula) return { name, formula: classFormula };
  if (startsAs.startingAge) return { name: startsAs.name, formula: startsAs.startingAge };
  if (name && !ruleset.classNames.find(name)) {
    const hint = unknownNameHint(name, ruleset.classNames.names);
    refuseField(
      'class',
      `There is no class called ${quoted(name)} to roll an age from. ${hint} A character in a campaign can have any class, if you give their age.`,
    );
  }
  const problem = name
    ? `${ruleset.name} has no starting age for ${/^[aeiou]/i.test(raceName) ? 'an' : 'a'} ${raceName} ${name}`
    : 'The bot needs a class to roll a starting age';
  const classes = formatList([...startsAs.startingAges.keys()].sort(), 'or') || 'no class yet';
  return refuseField(
    'class',
    `${problem}. It has starting ages for ${classes}. For a character in a campaign, you can give age: instead.`,
  );
}

function greatestStartingAge(entries: readonly ClassAge[]): StartingAge {
  const working = entries.map(({ name, formula }) => {
    return { type: 'classMaximum', of: name, formula: formatFormula(formula), age: formulaRange(formula).max } as const;
  });
  const age = Math.max(...working.map((step) => step.age));
  return { age, working: [...working, { type: 'greatestAge', age }] };
}

function rollSummedStartingAge(roller: Roller, entries: readonly ClassAge[], extraDice: Formula | null): StartingAge {
  const eldest = entries.reduce((best, entry) => (entry.formula.constant > best.formula.constant ? entry : best));
  const base = eldest.formula.constant + (extraDice?.constant ?? 0);
  const byClass = entries.map(({ name, formula }) => ({ name, rolled: rollFormula(roller, formula).rolled }));
  const extra = extraDice ? rollFormula(roller, extraDice).rolled : [];
  const all = [...byClass.flatMap(({ rolled }) => rolled), ...extra];
  const working: RollStep[] = [
    { type: 'baseAge', of: eldest.name, age: base },
    ...byClass.flatMap(({ name, rolled }) => yearSteps(rolled, name)),
    ...extra.map(({ dice, value }): RollStep => ({ type: 'multiClassYears', dice, years: value })),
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
  if (race.livesAs.ageless) {
    refuse(
      `${race.name} has no starting age to roll, since the ageless may be any age. For a character in a campaign, give their age.`,
    );
  }
  const { rule, extraDice } = ruleset.multiClass;
  const { name: startingRace, startingAges } = race.startsAs;
  const secondClass = ruleset.classes.find(
    ({ name, secondClassFor }) => secondClassFor === startingRace && classes.includes(name) && !startingAges.has(name),
  );
  if (secondClass) {
    const others = classes.filter((name) => name !== secondClass.name);
    if (others.length === 0)
      refuseField(
        'class',
        `A ${secondClass.name} always has another class. Give both, as in ${secondClass.name}/Bushi.`,
      );
    return greatestStartingAge(others.map((name) => startingAgeEntry(ruleset, race, name)));
  }
  if (classes.length < 2 || rule === 'first')
    return rollSummedStartingAge(roller, [startingAgeEntry(ruleset, race, classes[0])], null);
  const entries = classes.map((name) => startingAgeEntry(ruleset, race, name));
  return rule === 'greatest' ? greatestStartingAge(entries) : rollSummedStartingAge(roller, entries, extraDice);
}
