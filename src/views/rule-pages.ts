import { capitalised, compact, groupBy, namesOf, shortNameList } from '../common/index.js';
import { type Formula, formatFormula } from '../dice/formula.js';
import { BLANK, type Block, bold, code, type Line, labelled, notes, RULING_NOTE } from '../reply.js';
import { ageChangesScores } from '../rules/categories.js';
import { type DeathRow, deathAgeRules, deathRows, yearsPerDiePoint } from '../rules/death-age.js';
import { fateCheckRules } from '../rules/fate-checks.js';
import { ageChangingCauses, formatCause } from '../rules/magic.js';
import { CATEGORY_KEYS, type MagicCause, type Race, type Ruleset } from '../rules/ruleset.js';
import { formatScoreChanges } from '../rules/scores.js';
import { hasSealedFate } from '../rules/way-of-dying.js';

export function lifespanLine(ruleset: Ruleset, race: Race): Line {
  const bands = CATEGORY_KEYS.flatMap((key) => {
    const band = race[key];
    if (!band) return [];
    const step = yearsPerDiePoint(band) > 1 ? ` (in steps of ${yearsPerDiePoint(band)})` : '';
    const span = hasSealedFate(ruleset) && !race.deathAge && band.to ? `-${band.to}${step}` : '';
    return `${ruleset.categories[key].name} ${band.from}${span}`;
  });
  const dies = race.deathAge ? `; dies at ${formatFormula(race.deathAge)}` : '';
  const also = race.aliases.length > 0 ? `. Also used for ${race.aliases.join(', ')}` : '';
  return labelled(race.name, `${race.ageless ? 'ageless' : bands.join(', ')}${dies}${also}`);
}

/** Races that share all their figures share a line. */
function raceLines(races: readonly Race[], lineOf: (race: Race) => Line): Block[] {
  const alike = groupBy(races, (race) => JSON.stringify(lineOf({ ...race, name: '' })));
  return [...alike.values()].map((group) => lineOf({ ...(group[0] as Race), name: namesOf(group).join(', ') }));
}

export function lifespansPage(ruleset: Ruleset): Block[] {
  return raceLines(ruleset.races, (race) => lifespanLine(ruleset, race));
}

function describeDeathRow({ categories }: Ruleset, { category, end, formula }: DeathRow): string {
  const start = `the ${end} age that counts as ${categories[category].name} `;
  const [main] = formula.terms;
  if (!main) return start;
  const reading = main.topIsZero ? ` (${main.sides} counts as 0)` : '';
  return `${start}${main.times < 0 ? '−' : '+'} d${main.sides}${reading}`;
}

export function deathRollPage(ruleset: Ruleset): Block[] {
  const races = ruleset.races.filter(({ ageless }) => !ageless);
  const deathAge = deathAgeRules(ruleset);
  const race: Race | undefined = races.find((each) => !each.deathAge);
  if (!race) return raceLines(races, (each) => labelled(each.name, formatFormula(each.deathAge as Formula)));
  const rows = deathRows(deathAge, race);
  return [
    ...rows.map((row, index) =>
      labelled(`d100 ${(rows[index - 1]?.upTo ?? 0) + 1}-${row.upTo}`, describeDeathRow(ruleset, row)),
    ),
    BLANK,
    'For a long-lived race, that die is multiplied by 10 or 20. Then a d10 or d20, whose top face counts as 0, ' +
      `${deathAge.fineDie === 'subtract' ? 'takes off' : 'adds or takes off'} single years. One more die gives the day.`,
  ];
}

export function startingAgesPage(ruleset: Ruleset): Block[] {
  const races = ruleset.races.filter(({ ageless }) => !ageless);
  return raceLines(races, ({ name, startingAge, startingAges }) => {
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
    'A character’s scores change when they reach each stage of life:',
    ...used.map((key) => labelled(categories[key].name, formatScoreChanges(categories[key].scores) || 'no change')),
    ...notes(ruleset.id === 'tao' && RULING_NOTE),
  ];
}

export function fateChecksPage(ruleset: Ruleset): Block[] {
  const { firstAge, baseChance, lines, reconstructed } = fateCheckRules(ruleset);
  return [
    `From the age of ${firstAge}, a character makes a fate check from time to time. Roll a d100. They survive on ${baseChance} plus their Constitution or less, and otherwise they die of old age.`,
    BLANK,
    ['In a campaign, the bot tells you when your check is due. Press its button, or type ', code('/fatecheck'), '.'],
    { heading: 'The months until each check' },
    lines.flatMap((formula, index) => [
      bold(`${index + 1}:`),
      `\u00a0${formatFormula(formula)}${index + 1 < lines.length ? ' · ' : ''}`,
    ]),
    ...notes(
      'Add a d30 of days each time. After the last of these, keep using its dice. Someone who fails and is raised skips a check.',
      reconstructed && RULING_NOTE,
    ),
  ];
}

function causeLine(cause: MagicCause): Line {
  const { name, youngerIfOdd, youngest, risk, backfire } = cause;
  const onBackfire = backfire ? `adds ${formatFormula(backfire)} years instead` : 'undoes all the earlier ones';
  const rules = compact([
    formatCause(cause),
    youngerIfOdd && 'younger if odd, and older if even',
    youngest !== undefined && `never to under ${youngest}`,
    risk ? `each one drunk before gives a ${risk}% chance that it ${onBackfire}` : undefined,
  ]);
  return labelled(capitalised(name), rules.join('; '));
}

export function magicPage(ruleset: Ruleset): Block[] {
  const causes = ageChangingCauses(ruleset);
  const remarks = [...groupBy(causes, ({ note }) => note)].map(([note, noted]) =>
    note && note !== RULING_NOTE ? `${capitalised(shortNameList(noted))}: ${note}` : note,
  );
  return [
    ...causes.map(causeLine),
    ...notes(
      ...remarks,
      `For ${causes.length > 0 ? 'anything else' : 'any spell or monster'}, give /character magic the years.`,
    ),
  ];
}
