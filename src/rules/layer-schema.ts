import { z } from 'zod';
import { catchRefusal, formatNumber, LIMITS, refuse } from '../common/index.js';
import { type Formula, formulaRange, parseFormula } from '../dice/formula.js';
import { quoted } from '../input/normalise.js';
import { listOf, nameSchema, oneOf, recordOf, wholeNumber } from '../input/schema.js';
import { ABILITIES, CATEGORY_KEYS } from './ruleset.js';

export const MAX_CHECK_LINES = 100;
export const MAX_DEATH_AGE = 10_000;
const MAX_MONTHS_BETWEEN_CHECKS = 1200;
const MAX_CLASSES = 100;
const MAX_RACES = 120;
const MAX_CAUSES = 50;

function parseFormulaInRange(text: string, min: number, max: number, unit: string): Formula {
  const formula = parseFormula(text);
  const range = formulaRange(formula);
  if (range.min < min || range.max > max) {
    refuse(`${quoted(text)} must always come to between ${min} and ${formatNumber(max)} ${unit}.`);
  }
  return formula;
}

export function parseCheckLine(text: string): Formula {
  return parseFormulaInRange(text, 0, MAX_MONTHS_BETWEEN_CHECKS, 'months');
}

function dice(parse: (text: string) => Formula): z.ZodType<Formula, string | number> {
  const written = z.union([z.string().max(200), z.int()], 'must be dice in double quotes, such as "15+1d4"');
  return written.transform((text, context) => {
    const formula = catchRefusal(
      () => parse(String(text)),
      ({ message }) => context.addIssue(message.replace(/\.$/, '')),
    );
    return formula ?? z.NEVER;
  });
}

const startingAge = dice((text) => parseFormulaInRange(text, 0, LIMITS.age, 'years'));
const age = wholeNumber(0, MAX_DEATH_AGE);
const abilities = listOf(oneOf(ABILITIES), ABILITIES.length);
const checkLines = listOf(dice(parseCheckLine), MAX_CHECK_LINES);
const change = wholeNumber(-10, 10);

const scoreChanges = z.strictObject({ str: change, dex: change, con: change, int: change, wis: change, cha: change });
const category = z.strictObject({ name: nameSchema, scores: scoreChanges.partial() }).partial();
const earlyBand = z.strictObject({ from: age });
const lateBand = z
  .strictObject({ from: age, to: age, step: wholeNumber().pipe(z.literal([1, 10, 20])), note: z.string().max(200) })
  .partial();

const race = z
  .strictObject({
    like: nameSchema,
    lifespan: z.union([wholeNumber(), nameSchema], 'must be a number of years, a race to copy, or "ageless"'),
    adult: wholeNumber(1, LIMITS.age),
    note: z.string().max(200),
    remove: z.boolean(),
    aliases: listOf(nameSchema, 30),
    youngAdult: earlyBand,
    mature: earlyBand,
    middleAged: earlyBand,
    old: lateBand,
    venerable: lateBand,
    deathAge: dice((text) => parseFormulaInRange(text, 1, MAX_DEATH_AGE, 'years')),
    startingAge,
    startingAges: recordOf(200, startingAge.nullable(), 2 * MAX_CLASSES),
  })
  .partial()
  .extend({ name: nameSchema });

const magicYears = dice((text) => parseFormulaInRange(text, -LIMITS.yearsAtOnce, LIMITS.yearsAtOnce, 'years'));
const cause = z.preprocess(
  (value) => (typeof value === 'object' ? value : { years: value }),
  z
    .strictObject({
      years: magicYears,
      aliases: listOf(nameSchema, 10),
      youngerIfOdd: z.boolean(),
      youngest: age,
      risk: wholeNumber(0, 100),
      backfire: magicYears,
      perCentury: z.boolean(),
      note: z.string().max(200),
    })
    .partial()
    .nullable(),
);

const scores = z.preprocess(
  (value) => (typeof value === 'boolean' ? { change: value } : value),
  z
    .strictObject({
      change: z.boolean(),
      floor: wholeNumber(1, LIMITS.score),
      ceiling: wholeNumber(1, LIMITS.score).nullable(),
      uncapped: abilities,
      byYearsLived: abilities,
    })
    .partial(),
);

/** A layer lists changes to an underlying ruleset. Built-in rulesets and house rules are both written as layers. */
export const layerSchema = z
  .strictObject({
    name: nameSchema,
    categories: z.strictObject(Object.fromEntries(CATEGORY_KEYS.map((key) => [key, category]))).partial(),
    scores,
    classes: listOf(z.strictObject({ name: nameSchema, aliases: listOf(nameSchema, 10).optional() }), MAX_CLASSES),
    multiClass: z
      .strictObject({ rule: oneOf(['sum', 'greatest', 'first']), extraDice: startingAge.nullable() })
      .partial(),
    races: listOf(race, MAX_RACES),
    causes: recordOf(LIMITS.nameLength, cause, MAX_CAUSES),
    oldage: z.boolean(),
    shock: z.boolean(),
    raising: z.boolean(),
    deathAge: z.strictObject({ fineDie: oneOf(['subtract', 'follow']), mostYearsOver: age.nullable() }).partial(),
    fateChecks: z
      .strictObject({
        firstAge: wholeNumber(1, LIMITS.age),
        baseChance: wholeNumber(0, 99),
        lines: checkLines.refine((lines) => lines.length > 0, 'needs at least one line'),
      })
      .partial(),
  })
  .partial();

export type Layer = z.output<typeof layerSchema>;
export type RaceLayer = z.output<typeof race>;

/** A layer before it is parsed: plain JSON, with dice as strings. */
export type LayerInput = Omit<z.input<typeof layerSchema>, 'races'> & { races?: RaceInput[] };
export type RaceInput = z.input<typeof race>;
