import { formatFormula } from '../dice/formula.js';
import { capitalised } from '../format.js';
import { BLANK, type Block, bold, labelled, notes } from '../reply.js';
import { type DeathRow, deathAgeRules, deathRows, yearsPerPipOf } from '../rules/death-age.js';
import { fateCheckRules } from '../rules/fate-checks.js';
import { CAUSE_YEARS } from '../rules/magic.js';
import { CATEGORY_KEYS, type Race, type Ruleset } from '../rules/ruleset.js';
import { formatChanges } from '../rules/scores.js';
import { hasSealedFate } from '../rules/way-of-dying.js';

export function lifespansPage(ruleset: Ruleset): Block[] {
  const { races, categories } = ruleset;
  return races.map((race) => {
    const bands = CATEGORY_KEYS.flatMap((key) => {
      const band = race[key];
      if (!band) return [];
      const span =
        hasSealedFate(ruleset) && !race.deathAge && band.to ? `-${band.to} (step ${yearsPerPipOf(band)})` : '';
      return `${categories[key].name} ${band.from}${span}`;
    });
    const dies = race.deathAge ? `; dies at ${formatFormula(race.deathAge)}` : '';
    const also = race.aliases.length > 0 ? `. Also ${race.aliases.join(', ')}` : '';
    return labelled(race.name, `${bands.join(', ')}${dies}${also}`);
  });
}

function describeDeathRow({ categories }: Ruleset, { category, end, formula }: DeathRow): string {
  const start = `${end} ${categories[category].name} age `;
  const [main] = formula.terms;
  if (!main) return start;
  const reading = main.topIsZero ? `, read 0-${main.sides - 1}` : '';
  return `${start}${main.times < 0 ? '−' : '+'} d${main.sides}${reading}`;
}

export function deathRollPage(ruleset: Ruleset): Block[] {
  const { races } = ruleset;
  const deathAge = deathAgeRules(ruleset);
  const race: Race | undefined = races.find((each) => !each.deathAge);
  if (!race) return races.flatMap((each) => (each.deathAge ? [labelled(each.name, formatFormula(each.deathAge))] : []));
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

export function startingAgesPage({ races }: Ruleset): Block[] {
  return races.map(({ name, startingAge, startingAges }) => {
    const entries = [...startingAges].map(([className, formula]) => `${className} ${formatFormula(formula)}`).sort();
    if (startingAge) entries.push(`any class ${formatFormula(startingAge)}`);
    return labelled(name, entries.join(', '));
  });
}

export function scoresPage({ races, categories }: Ruleset): Block[] {
  const used = CATEGORY_KEYS.filter((key) => races.some((race) => race[key]));
  return [
    'On growing into each category:',
    ...used.map((key) => labelled(categories[key].name, formatChanges(categories[key].scores) || 'no change')),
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

export function magicPage(): Block[] {
  return [
    ...Object.entries(CAUSE_YEARS).map(([cause, years]) =>
      labelled(capitalised(cause), years.startsWith('-') ? years : `+${years}`),
    ),
    BLANK,
    'From the second potion of longevity on, a d100 at or under the number drunk before brings all their years back.',
  ];
}
