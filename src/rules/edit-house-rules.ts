import { capitalised, hasKey, refuseField, withRefusalsInField } from '../common/index.js';
import { formatFormula } from '../dice/formula.js';
import { foldNumbers, lookupKey, quoted, stripThousandsSeparators, validateName } from '../input/normalise.js';
import { fateCheckRules } from './fate-checks.js';
import { houseRulesOrEmpty, rulesetFrom, validateHouseRulesSize } from './house-rules.js';
import { MAX_CHECK_LINES, parseCheckLine } from './layer-schema.js';
import { ADULT_NEEDS_YEARS, AGELESS, findLifespanProblem } from './lifespan.js';
import type { Ruleset } from './ruleset.js';

// These are the house rules that commands can set. Each edits one part of the campaign's house-rules file.

const ON_OFF_RULES = ['shock', 'raising', 'scores', 'oldage'] as const;
type OnOffRules = Readonly<Record<(typeof ON_OFF_RULES)[number], boolean>>;

export function withOnOffRules(ruleset: Ruleset, changes: Partial<OnOffRules>): Ruleset {
  const now = { ...ruleset, scores: ruleset.scores.change, oldage: ruleset.oldAge };
  const flipped = ON_OFF_RULES.filter((key) => (changes[key] ?? now[key]) !== now[key]);
  if (flipped.length === 0) return ruleset;
  const file: Record<string, unknown> = { ...houseRulesOrEmpty(ruleset) };
  for (const key of flipped) {
    const existing = file[key];
    // In a file, "scores" may be an object that also holds a floor and a ceiling, which must be kept.
    file[key] = typeof existing === 'object' ? { ...existing, change: changes[key] } : changes[key];
  }
  return rulesetFrom(ruleset.id, file);
}

/** Replaces the fate-check lines, keeping any other house rules. */
export function withCheckLines(ruleset: Ruleset, typed: string): Ruleset {
  fateCheckRules(ruleset);
  const lines = typed
    .replace(/\s*([-+–—−x×*])\s*/g, '$1')
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (lines.length === 0 || lines.length > MAX_CHECK_LINES) {
    refuseField(
      'lines',
      `must be from 1 to ${MAX_CHECK_LINES} lines, with spaces between, such as 5d12 5d10 4d12 1d4.`,
    );
  }
  const file = houseRulesOrEmpty(ruleset);
  const existing = hasKey(file, 'fateChecks') ? (file.fateChecks as object) : {};
  const formulas = withRefusalsInField('lines', () => lines.map(parseCheckLine)).map(formatFormula);
  return rulesetFrom(ruleset.id, { ...file, fateChecks: { ...existing, lines: formulas } });
}

/** Parses a lifespan, which is a number of years, the name of a race to copy, or "ageless". */
function parseLifespan(ruleset: Ruleset, typed: string, adult: number | undefined): number | string {
  const [, digits] = /^([-+]?[\d,]+) ?(?:years?|yrs?|y)?$/.exec(foldNumbers(typed)) ?? [];
  const years = Number(digits && stripThousandsSeparators(digits));
  if (Number.isInteger(years)) {
    const problem = findLifespanProblem(ruleset, years, adult);
    return problem ? refuseField(...problem) : years;
  }
  if (/^[-+~ ]*\d/.test(typed) && !ruleset.raceNames.find(typed)) {
    refuseField('lifespan', `${quoted(typed)} is not a whole number of years. Give one, such as 200.`);
  }
  if (adult !== undefined) refuseField('adult', ADULT_NEEDS_YEARS);
  const { name, livesAs, borrowed } = withRefusalsInField('lifespan', () => ruleset.raceNames.get(typed));
  return borrowed ? livesAs.name : name;
}

/** Returns the ruleset's name for a race, or the name for a new one. "Human (Flan)" is a new race here, not Human. */
export function canonicalRaceName({ raceNames }: Ruleset, typed: string): string {
  const known = typed.includes('(') ? undefined : raceNames.find(typed);
  return known?.name ?? capitalised(withRefusalsInField('race', () => validateName(typed)));
}

export function withRace(ruleset: Ruleset, name: string, typed: string, adult?: number): Ruleset {
  if (name === AGELESS.name) refuseField('race', `${name} is a lifespan that every ruleset has. Choose another name.`);
  const lifespan = parseLifespan(ruleset, typed, adult);
  const file = houseRulesOrEmpty(ruleset);
  const races: { name: string; aliases?: unknown }[] =
    hasKey(file, 'races') && Array.isArray(file.races) ? file.races : [];
  const index = races.findIndex((race) => lookupKey(race.name) === lookupKey(name));
  const old = races[index];
  const entry = JSON.parse(JSON.stringify({ name, aliases: old?.aliases, lifespan, adult }));
  // A race can copy only the races before it, so an edited race keeps its place unless it now copies a later one.
  const isCopyOfLater = races.slice(index).some((race) => lookupKey(race.name) === lookupKey(String(lifespan)));
  const edited = old && !isCopyOfLater ? races.with(index, entry) : [...races.filter((race) => race !== old), entry];
  return rulesetFrom(ruleset.id, validateHouseRulesSize({ ...file, races: edited }));
}
