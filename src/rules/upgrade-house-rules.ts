import { formatNumber, mapValues } from '../common/index.js';
import { diceForRange } from '../dice/formula.js';
import { foldText, lookupKey, quoted, stripThousandsSeparators } from '../input/normalise.js';
import type { RulesetId } from './ruleset.js';
import { FIRST_EDITION_CAUSES } from './rulesets/first-edition.js';
import { PATHFINDER_CLASS_COLUMNS, raceFromRow } from './rulesets/third-edition.js';

// Upgrades a house-rules file from version 1 to version 2. The file has not been validated yet, so anything with an
// unexpected shape is passed through for the schema to refuse.

type Json = Readonly<Record<string, unknown>>;

function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function keyOfName(name: unknown): string {
  return typeof name === 'string' ? lookupKey(name) : '';
}

const DICE_PATH =
  /^(causes\n[^\n]*(\nyears|\nbackfire)?|fateChecks\nlines\n\d+|multiClass\nextraDice|races\n\d+\n(deathAge|startingAge|startingAges\n[^\n]*))$/;

/** Version 1 read "10-40" as a subtraction. This replaces such text with its result, and adds a warning to `doubts`. */
function evaluateSubtractions(value: unknown, path: readonly string[], doubts: string[]): unknown {
  if (path.length < 4 && typeof value === 'object' && value !== null) {
    const visit = (inner: unknown, key: string | number): unknown =>
      evaluateSubtractions(inner, [...path, String(key)], doubts);
    return Array.isArray(value) ? value.map(visit) : mapValues({ ...value }, visit);
  }
  if (typeof value !== 'string' || value.length > 200 || !DICE_PATH.test(path.join('\n'))) return value;
  const text = stripThousandsSeparators(foldText(value))
    .replace(/\s+(?=[-+])|(?<=[-+])\s+/g, '')
    .trim();
  const [, from, to] = /^[-+]?(\d{1,6})-(\d{1,6})(?:[-+]\d{1,6})*$/.exec(text) ?? [];
  if (!from) return value;
  const total = (text.match(/[-+]?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);
  doubts.push(
    `${quoted(value)} in ${quoted(path.join('.'))} is taken as a subtraction, which makes ${formatNumber(total)}. If you meant a range, write ${diceForRange(Number(from), Number(to))} there.`,
  );
  return String(total);
}

const INVISIBLE_LETTER = /[\u115f\u1160\u3164\uffa0]/;

/** Version 1 allowed two race names to differ only by an invisible letter. This keeps the one without it. */
function removeInvisibleDuplicates(races: readonly unknown[]): unknown[] {
  const nameOf = (race: unknown): string => (isObject(race) && typeof race.name === 'string' ? race.name : '');
  const plainNames = races.map(nameOf).filter((name) => !INVISIBLE_LETTER.test(name));
  const keys = new Set(plainNames.map(lookupKey));
  const isTwin = (name: string): boolean => INVISIBLE_LETTER.test(name) && keys.size === keys.add(lookupKey(name)).size;
  return races.filter((race) => !isTwin(nameOf(race)));
}

/**
 * In version 1, the `3.5` ruleset had the 1st edition's causes of magical ageing, and now it has none. So if the file
 * edits one of them, the whole cause is written into the file. If it removes one, that entry is dropped.
 */
function withVersion1Causes(causes: Json): Json {
  const old = new Map(Object.entries(FIRST_EDITION_CAUSES).map((entry) => [lookupKey(entry[0]), entry]));
  const written = new Map<string, unknown>();
  for (const [typed, cause] of Object.entries(causes)) {
    const [name, figures] = old.get(lookupKey(typed)) ?? [];
    if (!name) written.set(typed, cause);
    else if (cause === null) written.delete(name);
    else written.set(name, { ...figures, ...(isObject(cause) ? cause : { years: cause }) });
  }
  return Object.fromEntries(written);
}

const RACES_WITH_ERRATA = ['Aasimar', 'Tiefling'];

/** In version 1, Pathfinder's aasimar and tiefling had the ages from the book's first printing. */
function withFirstPrintingAges(race: Json): Json {
  const old: Json = raceFromRow(PATHFINDER_CLASS_COLUMNS, [[60, 150, 200, 250], ['4d6', '6d6', '8d6'], '6d100']);
  const merged = mapValues(old, (figures, key) => {
    const own = race[key] ?? figures;
    return isObject(figures) && isObject(own) ? { ...figures, ...own } : own;
  });
  return { ...race, ...merged };
}

/** Writes the old ages into each entry that edits or copies the built-in aasimar or tiefling. */
function withVersion1Races(races: readonly unknown[], addsUnmentioned: boolean): unknown[] {
  const untouched = new Map(RACES_WITH_ERRATA.map((name) => [lookupKey(name), name]));
  const upgraded = races.map((race) => {
    if (!isObject(race)) return race;
    const isAffected = !race.remove && untouched.has(keyOfName(race.lifespan ?? race.like ?? race.name));
    untouched.delete(keyOfName(race.name));
    return isAffected ? withFirstPrintingAges(race) : race;
  });
  return [
    ...upgraded,
    ...(addsUnmentioned ? [...untouched.values()].map((name) => withFirstPrintingAges({ name })) : []),
  ];
}

/**
 * Upgrades house rules without changing their meaning. `isStored` marks a campaign's saved rules, which keep the old
 * aasimar and tiefling even if they never mention them.
 */
export function upgradeHouseRules(
  id: RulesetId,
  houseRules: object,
  isStored: boolean = false,
): { file: object; doubts: string[] } {
  const doubts: string[] = [];
  if (!isObject(houseRules) || Number(houseRules.version) !== 1) return { file: houseRules, doubts };
  const file: Record<string, unknown> = { ...(evaluateSubtractions(houseRules, [], doubts) as Json), version: 2 };
  if (Array.isArray(file.races)) file.races = removeInvisibleDuplicates(file.races);
  if (id === '3.5' && isObject(file.causes)) file.causes = withVersion1Causes(file.causes);
  const races = file.races ?? [];
  if (id === 'pathfinder' && Array.isArray(races)) file.races = withVersion1Races(races, isStored);
  return { file, doubts };
}
