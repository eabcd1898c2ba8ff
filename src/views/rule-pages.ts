import { type Formula, formatFormula } from '../dice/formula.js';
import { capitalised, someNames } from '../format.js';
import { compact, groupBy } from '../records.js';
import { BLANK, type Block, bold, type Line, labelled, notes } from '../reply.js';
import { ageChangesScores } from '../rules/categories.js';
import { type DeathRow, deathAgeRules, deathRows, yearsPerPipOf } from '../rules/death-age.js';
import { fateCheckRules } from '../rules/fate-checks.js';
import { ageChangingCauses, formatCause } from '../rules/magic.js';
import { CATEGORY_KEYS, type MagicCause, type Race, type Ruleset } from '../rules/ruleset.js';
import { formatScoreChanges } from '../rules/scores.js';
import { hasSealedFate } from '../rules/way-of-dying.js';

export function lifespanLine(ruleset: Ruleset, race: Race): Line {
  const bands = CATEGORY_KEYS.flatMap((key) => {
    const band = race[key];
    if (!band) return [];
    const span = hasSealedFate(ruleset) && !race.deathAge && band.to ? `-${band.to} (step ${yearsPerPipOf(band)})` : '';
    return `${ruleset.categories[key].name} ${band.from}${span}`;
  });
  const dies = race.deathAge ? `; dies at ${formatFormula(race.deathAge)}` : '';
  const also = race.aliases.length > 0 ? `. Also ${race.aliases.join(', ')}` : '';
  return labelled(race.name, `${race.ageless ? 'ageless' : bands.join(', ')}${dies}${also}`);
}

/** Says which races have figures that need a remark, since the remarks themselves would fill the page. */
function doubtfulRacesNote({ races }: Ruleset): Block[] {
  const noted = races.filter(({ note }) => note);
  return notes(
    noted.length > 0 && `For ${someNames(noted, 3)}, the figures are our own or in doubt. A roll says which.`,
  );
}

/** Races that share all their figures share a line. */
function raceLines(ruleset: Ruleset, races: readonly Race[], lineOf: (race: Race) => Line): Block[] {
  const alike = groupBy(races, (race) => JSON.stringify(lineOf({ ...race, name: '' })));
  const lines = [...alike.values()].map((group) =>
    lineOf({ ...(group[0] as Race), name: group.map(({ name }) => name).join(', ') }),
  );
  return [...lines, ...doubtfulRacesNote(ruleset)];
}

export function lifespansPage(ruleset: Ruleset): Block[] {
  return raceLines(ruleset, ruleset.races, (race) => lifespanLine(ruleset, race));
}

function describeDeathRow({ categories }: Ruleset, { category, end, formula }: DeathRow): string {
  const start = `${end} ${categories[category].name} age `;
  const [main] = formula.terms;
  if (!main) return start;
  const reading = main.topIsZero ? `, read 0-${main.sides - 1}` : '';
  return `${start}${main.times < 0 ? '−' : '+'} d${main.sides}${reading}`;
}

export function deathRollPage(ruleset: Ruleset): Block[] {
  const races = ruleset.races.filter(({ ageless }) => !ageless);
  const deathAge = deathAgeRules(ruleset);
  const race: Race | undefined = races.find((each) => !each.deathAge);
  if (!race) return raceLines(ruleset, races, (each) => labelled(each.name, formatFormula(each.deathAge as Formula)));
  const rows = deathRows(deathAge, race);
  return [
    ...rows.map((row, index) =>
      labelled(`d100 ${(rows[index - 1]?.upTo ?? 0) + 1}-${row.upTo}`, describeDeathRow(ruleset, row)),
    ),
    BLANK,
    "The main die is multiplied by the category's step. With a step of 10 or 20, a fine die of that size, read from 0, " +
      `${deathAge.fineDie === 'subtract' ? 'is subtracted' : "takes the main die's sign"}. One more die gives the day.`,
  ];
}

export function startingAgesPage(ruleset: Ruleset): Block[] {
  const races = ruleset.races.filter(({ ageless }) => !ageless);
  return raceLines(ruleset, races, ({ name, startingAge, startingAges }) => {
    const entries = [...startingAges].map(([className, formula]) => `${className} ${formatFormula(formula)}`).sort();
    if (startingAge) entries.push(`any class ${formatFormula(startingAge)}`);
    return labelled(name, entries.join(', '));
  });
}

export function scoresPage(ruleset: Ruleset): Block[] {
  const { races, categories } = ruleset;
  if (!ageChangesScores(ruleset)) return ['Under these rules, age changes no score.'];
  const used = CATEGORY_KEYS.filter((key) => races.some((race) => race[key]));
  return [
    'On growing into each category:',
    ...used.map((key) => labelled(categories[key].name, formatScoreChanges(categories[key].scores) || 'no change')),
    ...notes(
      ruleset.id === 'tao' &&
        "This is the 1st edition's table. It stands in for Smolensk's own, which was not available.",
    ),
  ];
}

export function fateChecksPage(ruleset: Ruleset): Block[] {
  const { firstAge, baseChance, lines, reconstructed } = fateCheckRules(ruleset);
  return [
    `At ${firstAge}, roll line 1 for months and a d30 for days. On that date, a d100 of ${baseChance} + Con or less survives, ` +
      'and rolls the next line. A raising skips a line. The last line repeats.',
    BLANK,
    lines.flatMap((formula, index) => [
      bold(`${index + 1}`),
      `\u00a0${formatFormula(formula)}${index + 1 < lines.length ? ' · ' : ''}`,
    ]),
    ...notes(reconstructed && `Lines ${reconstructed.from}-${reconstructed.to}, and the count, are a reconstruction.`),
  ];
}

function causeLine(cause: MagicCause): Line {
  const { name, youngerIfOdd, youngest, risk, backfire } = cause;
  const onBackfire = backfire ? `adds ${formatFormula(backfire)} years instead` : 'brings all their years back';
  const rules = compact([
    formatCause(cause),
    youngerIfOdd && 'younger if odd, and older if even',
    youngest !== undefined && `never to under ${youngest}`,
    risk ? `from the second on, a d100 at or under ${risk} for each drunk before ${onBackfire}` : undefined,
  ]);
  return labelled(capitalised(name), rules.join('; '));
}

export function magicPage(ruleset: Ruleset): Block[] {
  const causes = ageChangingCauses(ruleset);
  const remarks = [...groupBy(causes, ({ note }) => note)].map(
    ([note, noted]) => note && `${capitalised(someNames(noted))}: ${note}`,
  );
  return [
    ...causes.map(causeLine),
    ...notes(
      ...remarks,
      `For ${causes.length > 0 ? 'anything else' : 'any spell or monster'}, give /character magic the years.`,
    ),
  ];
}

/** Our decisions where the sources are silent or disagree. docs/rules.md gives each in full. */
export const RULINGS: readonly string[] = [
  'A plain Elf lives as a High Elf.',
  "Where Young's list of races and a category's length give different steps (dwarves, old drow, old half-elves), " +
    'myworld follows the races and 1e the length.',
  'In myworld the fine die is always subtracted, the d20 too.',
  'Younger than Young adult counts as Young adult. Older than Venerable stays Venerable.',
  'Exceptional Strength becomes 19 on a gain, unless the rules stop at 18. Middle age halves its percentage, and Old age makes it 17.',
  "Fate-check lines 4-24, and the count of 25, are a reconstruction. Smolensk's score changes are taken to be the 1e ones.",
  'A fate check succeeds on at most 99, so 00 always fails.',
  'No tracked character dies of age before the checks begin.',
  'One who enters play past 61 rolls from the 61st birthday, and checks up to that day count as passed.',
  'Aged by magic to 61 or any age past it, one starts on line 1 that day, and skips no lines. Made younger than 61, the pending line is rolled anew later.',
  'After a failed check and a raising, the next line counts from the check, or from today if that date has gone by.',
  'Any other death skips no line. Raising costs no Constitution, unless the raising roll is turned on.',
  'A pause stops age, checks and fated death. The fated day stays where it is in the calendar.',
  'A reincarnated character keeps the date of birth, and has new dice, no magical years and no potions.',
  'One raised after dying of age keeps the same fate, and dies when the day next comes, which never means today.',
  'While old age is off, fates and checks sleep. When it is on again, a check that was missed is due that day.',
  "In 2e, a limited wish costs a year for each 100 of the race's mean death age, rounded, and at least 1.",
  "The dice of 5e, and of any race made from a lifespan, are Lifethread's own.",
  'A struck day still counts in date arithmetic.',
  'Adding months skips festivals, and counts a leap month in the years that have it.',
  'A birthday that a year lacks, such as a leap day, falls on the next day that there is.',
];
