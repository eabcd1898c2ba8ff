import { isDeepStrictEqual } from 'node:util';
import { formatNumber, namesOf } from '../common/index.js';
import { formulaRange } from '../dice/formula.js';
import { type NameLookup, unknownNameHint } from '../input/name-lookup.js';
import { lookupKey, quoted } from '../input/normalise.js';
import { type JsonPath, refuseAtPath } from '../input/schema.js';
import { deathRows } from './death-age.js';
import { MAX_DEATH_AGE, type RaceLayer } from './layer-schema.js';
import { ADULT_NEEDS_YEARS, AGELESS, findLifespanProblem, raceWithLifespan } from './lifespan.js';
import {
  type AgeBand,
  CATEGORY_KEYS,
  type CategoryKey,
  type DeathAgeRules,
  type MortalityRules,
  type Race,
  type Rules,
} from './ruleset.js';
import { byWayOfDying } from './way-of-dying.js';

const KEYS_ALLOWED_IF_AGELESS = ['name', 'aliases', 'like', 'lifespan', 'note'];
const BLANK_RACE: Race = { name: '', aliases: [], startingAges: new Map() };

function describeUnknown(noun: string, typed: string, names: readonly string[]): string {
  return `there is no ${noun} called ${quoted(typed)}. ${unknownNameHint(typed, names)}`;
}

function applyBand(
  base: AgeBand | undefined,
  layer: Partial<AgeBand> | undefined,
  path: JsonPath,
): AgeBand | undefined {
  if (!layer) return base;
  const from = layer.from ?? base?.from ?? refuseAtPath(path, '"from" is missing. Give the first age of the category.');
  const band = { ...base, ...layer, from };
  if (band.to !== undefined && from > band.to)
    refuseAtPath(path, '"from" is after "to". Lower the one or raise the other.');
  // The note describes the old numbers, so it is dropped if they change.
  const isUnchanged = from === base?.from && band.to === base.to && band.step === base.step;
  return isUnchanged ? band : { ...band, note: layer.note };
}

function applyStartingAges(
  base: Race,
  layer: RaceLayer,
  classes: NameLookup<string>,
  path: JsonPath,
): Race['startingAges'] {
  const ages = new Map([...base.startingAges].filter(([, { overridable }]) => !(overridable && layer.startingAge)));
  for (const [typed, formula] of Object.entries(layer.startingAges ?? {})) {
    const name =
      classes.find(typed) ??
      refuseAtPath(path, `${describeUnknown('class', typed, classes.names)} Add a new one to "classes".`);
    if (formula) ages.set(name, formula);
    else ages.delete(name);
  }
  return ages;
}

function validateBands(race: Race, path: JsonPath): void {
  const keys = CATEGORY_KEYS.filter((key) => race[key]);
  if (keys.length === 0)
    refuseAtPath(path, 'a new race needs a "lifespan", its age categories, or "like" with a race to copy.');
  keys.slice(1).forEach((key, index) => {
    const earlier = keys[index] as CategoryKey;
    const lastAge = race[earlier]?.to ?? race[earlier]?.from ?? 0;
    if ((race[key]?.from ?? 0) <= lastAge) {
      refuseAtPath(
        [...path, key],
        `"from" must be after ${formatNumber(lastAge)}, an age that "${earlier}" has. Raise it.`,
      );
    }
  });
}

function validateMortality(race: Race, rules: Pick<Rules, 'mortality'>, path: JsonPath): void {
  byWayOfDying(rules, {
    deathAge: (deathAgeRules) => validateDeathAge(race, deathAgeRules, path),
    fateChecks: () => {
      if (race.deathAge)
        refuseAtPath([...path, 'deathAge'], 'these rules use fate checks, not a death age. Take it out.');
    },
  });
}

function validateDeathAge(race: Race, rules: DeathAgeRules, path: JsonPath): void {
  if (race.deathAge || race.ageless) return;
  for (const key of ['old', 'venerable'] as const) {
    if (race[key]?.to === undefined) {
      refuseAtPath(
        [...path, key],
        'needs "from" and "to" for the death-age roll, unless the race has "deathAge" dice.',
      );
    }
  }
  const ranges = deathRows(rules, race).map(({ formula }) => formulaRange(formula));
  if (ranges.some(({ min, max }) => min < 1 || max > MAX_DEATH_AGE)) {
    refuseAtPath(path, `the death age could fall outside 1 to ${formatNumber(MAX_DEATH_AGE)}. Use a smaller "step".`);
  }
}

/** Builds a race from an entry's `lifespan`, if that is a number of years. */
function raceFromYears(layer: RaceLayer, mortality: MortalityRules, path: JsonPath): Race | undefined {
  const { lifespan, adult, like } = layer;
  if (lifespan !== undefined && like) refuseAtPath(path, 'give "lifespan" or "like", not both.');
  if (typeof lifespan !== 'number') {
    return adult === undefined ? undefined : refuseAtPath([...path, 'adult'], ADULT_NEEDS_YEARS);
  }
  const problem = findLifespanProblem({ mortality }, lifespan, adult);
  return problem ? refuseAtPath([...path, problem[0]], problem[1]) : raceWithLifespan(lifespan, adult);
}

/** Returns the race whose starting ages `name` uses. That is `livesAs`, unless `name` is its `startingAgeAlias`. */
export function raceForStartingAge(races: readonly Race[], livesAs: Race, name: string): Race {
  const { startingAgeAlias } = livesAs;
  if (!startingAgeAlias || lookupKey(startingAgeAlias.alias) !== lookupKey(name)) return livesAs;
  return races.find((race) => race.name === startingAgeAlias.startsAs) ?? livesAs;
}

/** Updates, adds or removes a race for each entry in `layers`. An entry may take a name that was another's alias. */
export function applyRaces(
  base: readonly Race[],
  layers: readonly RaceLayer[],
  classes: NameLookup<string>,
  mortality: MortalityRules,
): readonly Race[] {
  const races = new Map(base.map((race) => [lookupKey(race.name), race]));
  const aliases = new Map<string, { alias: string; owner: string }>();
  const addAliases = (owner: string, names: readonly string[]): void => {
    for (const alias of names) aliases.set(lookupKey(alias), { alias, owner });
  };
  for (const [key, race] of races) addAliases(key, race.aliases);
  const find = (name: string): Race | undefined =>
    races.get(aliases.get(lookupKey(name))?.owner ?? lookupKey(name)) ??
    (lookupKey(name) === lookupKey(AGELESS.name) ? AGELESS : undefined);
  const ownRace = (name: string): Race => (find(name) === AGELESS ? undefined : find(name)) ?? BLANK_RACE;
  const get = (name: string, path: JsonPath): Race =>
    find(name) ?? refuseAtPath(path, describeUnknown('race', name, namesOf([...races.values()])));

  layers.forEach((layer, index) => {
    const path = ['races', index];
    const key = lookupKey(layer.name);
    if (layers.findIndex(({ name }) => lookupKey(name) === key) < index) {
      refuseAtPath(path, `${quoted(layer.name)} is listed twice. Join the two entries.`);
    }
    if (layer.remove) {
      get(layer.name, [...path, 'name']);
      if (!aliases.delete(key)) races.delete(key);
      return;
    }
    const copied = typeof layer.lifespan === 'string' ? layer.lifespan : layer.like;
    const template =
      raceFromYears(layer, mortality, path) ??
      (copied ? get(copied, [...path, layer.like ? 'like' : 'lifespan']) : ownRace(layer.name));
    const uselessKey = template.ageless && Object.keys(layer).find((each) => !KEYS_ALLOWED_IF_AGELESS.includes(each));
    if (uselessKey) refuseAtPath([...path, uselessKey], 'means nothing for an ageless race. Take it out.');
    // The note of the race being copied or edited describes its death-age dice, so it is dropped if those change.
    const hasSameDice = !layer.deathAge || isDeepStrictEqual(layer.deathAge, template.deathAge);
    const startingRace = raceForStartingAge([...races.values()], template, copied ?? layer.name);
    const bands = CATEGORY_KEYS.map((each) => [each, applyBand(template[each], layer[each], [...path, each])]);
    const race: Race = {
      startingAgeAlias: races.get(key)?.startingAgeAlias,
      name: races.get(key)?.name ?? aliases.get(key)?.alias ?? layer.name,
      aliases: [],
      ...Object.fromEntries(bands),
      ageless: template.ageless,
      note: layer.note ?? (hasSameDice ? template.note : undefined),
      deathAge: layer.deathAge ?? template.deathAge,
      startingAge: layer.startingAge ?? startingRace.startingAge,
      startingAges: applyStartingAges(startingRace, layer, classes, [...path, 'startingAges']),
    };
    validateBands(race, path);
    validateMortality(race, { mortality }, path);
    races.set(key, race);
    aliases.delete(key);
    const taken = layer.aliases?.find((alias) => races.has(lookupKey(alias)));
    if (taken) refuseAtPath([...path, 'aliases'], `${quoted(taken)} is already a race. Take it out.`);
    addAliases(key, layer.aliases ?? []);
  });

  if (races.size === 0) refuseAtPath(['races'], 'no race is left. Keep at least one.');
  const all = [...aliases.values()];
  return [...races].map(([key, race]) => ({
    ...race,
    // If a class was overridden by another class's alias, its starting ages are dropped too.
    startingAges: new Map([...race.startingAges].filter(([name]) => classes.find(name) === name)),
    aliases: all.filter(({ owner }) => owner === key).map(({ alias }) => alias),
  }));
}
