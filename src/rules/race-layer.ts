import { isDeepStrictEqual } from 'node:util';
import { rangeOf } from '../dice/formula.js';
import { formatNumber } from '../format.js';
import { hintFor, type NameLookup } from '../input/name-lookup.js';
import { keyOf, quoted } from '../input/normalise.js';
import { type Place, refuseAtPlace } from '../input/schema.js';
import { compact } from '../records.js';
import { deathRows } from './death-age.js';
import { OLDEST_DEATH_AGE, type RaceLayer } from './layer-schema.js';
import { ADULT_NEEDS_YEARS, AGELESS, faultOfLifespan, raceWithLifespan } from './lifespan.js';
import {
  type Band,
  CATEGORY_KEYS,
  type CategoryKey,
  type DeathAgeRules,
  type MortalityRules,
  type Race,
  type Rules,
} from './ruleset.js';
import { byWayOfDying } from './way-of-dying.js';

const NO_RACE: Race = { name: '', aliases: [], startingAges: new Map() };

function describeUnknown(noun: string, typed: string, names: readonly string[]): string {
  return `there is no ${noun} called ${quoted(typed)}. ${hintFor(typed, names)}`;
}

function applyBand(base: Band | undefined, layer: Partial<Band> | undefined, place: Place): Band | undefined {
  if (!layer) return base;
  const from =
    layer.from ?? base?.from ?? refuseAtPlace(place, '"from" is missing. Give the first age of the category.');
  const band = { ...base, ...layer, from };
  if (band.to !== undefined && from > band.to)
    refuseAtPlace(place, '"from" is after "to". Lower the one or raise the other.');
  // A note explains the figures that it came with.
  const sameFigures = from === base?.from && band.to === base.to && band.step === base.step;
  return sameFigures ? band : { ...band, note: layer.note };
}

function applyStartingAges(
  base: Race,
  layer: RaceLayer,
  classes: NameLookup<string>,
  place: Place,
): Race['startingAges'] {
  const ages = new Map([...base.startingAges].filter(([, { givesWay }]) => !(givesWay && layer.startingAge)));
  for (const [typed, formula] of Object.entries(layer.startingAges ?? {})) {
    const name =
      classes.find(typed) ??
      refuseAtPlace(place, `${describeUnknown('class', typed, classes.names)} Add a new one to "classes".`);
    if (formula) ages.set(name, formula);
    else ages.delete(name);
  }
  return ages;
}

function validateBands(race: Race, place: Place): void {
  const keys = CATEGORY_KEYS.filter((key) => race[key]);
  if (keys.length === 0)
    refuseAtPlace(place, 'a new race needs a "lifespan", its age categories, or "like" with a race to copy.');
  keys.slice(1).forEach((key, index) => {
    const earlier = keys[index] as CategoryKey;
    const lastAge = race[earlier]?.to ?? race[earlier]?.from ?? 0;
    if ((race[key]?.from ?? 0) <= lastAge) {
      refuseAtPlace(
        [...place, key],
        `"from" must be after ${formatNumber(lastAge)}, an age that "${earlier}" has. Raise it.`,
      );
    }
  });
}

function validateMortality(race: Race, rules: Pick<Rules, 'mortality'>, place: Place): void {
  byWayOfDying(rules, {
    deathAge: (deathAgeRules) => validateDeathAge(race, deathAgeRules, place),
    fateChecks: () => {
      if (race.deathAge)
        refuseAtPlace([...place, 'deathAge'], 'these rules use fate checks, not a death age. Take it out.');
    },
  });
}

function validateDeathAge(race: Race, rules: DeathAgeRules, place: Place): void {
  if (race.deathAge || race.ageless) return;
  for (const key of ['old', 'venerable'] as const) {
    if (race[key]?.to === undefined) {
      refuseAtPlace(
        [...place, key],
        'needs "from" and "to" for the death-age roll, unless the race has "deathAge" dice.',
      );
    }
  }
  const ranges = deathRows(rules, race).map(({ formula }) => rangeOf(formula));
  if (ranges.some(({ least, most }) => least < 1 || most > OLDEST_DEATH_AGE)) {
    refuseAtPlace(
      place,
      `the death age could fall outside 1 to ${formatNumber(OLDEST_DEATH_AGE)}. Use a smaller "step".`,
    );
  }
}

/** The race that an entry's `lifespan` makes, if that is a number of years. */
function raceFromYears(layer: RaceLayer, mortality: MortalityRules, place: Place): Race | undefined {
  const { lifespan, adult, like } = layer;
  if (lifespan !== undefined && like) refuseAtPlace(place, 'give "lifespan" or "like", not both.');
  if (typeof lifespan !== 'number') {
    return adult === undefined ? undefined : refuseAtPlace([...place, 'adult'], ADULT_NEEDS_YEARS);
  }
  const fault = faultOfLifespan({ mortality }, lifespan, adult);
  return fault ? refuseAtPlace([...place, fault[0]], fault[1]) : raceWithLifespan(lifespan, adult);
}

/** A note explains the dice that it came with. */
function noteOf(model: Race, { deathAge, lifespan, note }: RaceLayer): string | undefined {
  if (typeof lifespan === 'number' && !deathAge) return compact([model.note, note]).join(' ');
  return note ?? (!deathAge || isDeepStrictEqual(deathAge, model.deathAge) ? model.note : undefined);
}

const AGELESS_KEYS = ['name', 'aliases', 'like', 'lifespan', 'note'];

function validateAgeless(layer: RaceLayer, place: Place): void {
  const key = Object.keys(layer).find((each) => !AGELESS_KEYS.includes(each));
  if (key) refuseAtPlace([...place, key], 'means nothing for an ageless race. Take it out.');
}

/** The race whose starting ages go with a name: nearly always the one that it lives as. */
export function startingRaceOf(races: readonly Race[], livesAs: Race, name: string): Race {
  const { earlyStarter } = livesAs;
  if (!earlyStarter || keyOf(earlyStarter.alias) !== keyOf(name)) return livesAs;
  return races.find((race) => race.name === earlyStarter.startsAs) ?? livesAs;
}

/** Changes the race of each name, or adds it. A name or alias that another race had as an alias moves over. */
export function applyRaces(
  base: readonly Race[],
  layers: readonly RaceLayer[],
  classes: NameLookup<string>,
  mortality: MortalityRules,
): readonly Race[] {
  const races = new Map(base.map((race) => [keyOf(race.name), race]));
  const aliases = new Map<string, { alias: string; owner: string }>();
  const addAliases = (owner: string, names: readonly string[]): void => {
    for (const alias of names) aliases.set(keyOf(alias), { alias, owner });
  };
  for (const [key, race] of races) addAliases(key, race.aliases);
  const find = (name: string): Race | undefined =>
    races.get(aliases.get(keyOf(name))?.owner ?? keyOf(name)) ??
    (keyOf(name) === keyOf(AGELESS.name) ? AGELESS : undefined);
  const ownRace = (name: string): Race => (find(name) === AGELESS ? undefined : find(name)) ?? NO_RACE;
  const raceNames = (): string[] => [...races.values()].map(({ name }) => name);
  const get = (name: string, place: Place): Race =>
    find(name) ?? refuseAtPlace(place, describeUnknown('race', name, raceNames()));

  layers.forEach((layer, index) => {
    const place = ['races', index];
    const key = keyOf(layer.name);
    if (layers.findIndex(({ name }) => keyOf(name) === key) < index) {
      refuseAtPlace(place, `${quoted(layer.name)} is listed twice. Join the two entries.`);
    }
    if (layer.remove) {
      get(layer.name, [...place, 'name']);
      if (!aliases.delete(key)) races.delete(key);
      return;
    }
    const copied = typeof layer.lifespan === 'string' ? layer.lifespan : layer.like;
    const model =
      raceFromYears(layer, mortality, place) ??
      (copied ? get(copied, [...place, layer.like ? 'like' : 'lifespan']) : ownRace(layer.name));
    if (model.ageless) validateAgeless(layer, place);
    const starter = startingRaceOf([...races.values()], model, copied ?? layer.name);
    const race: Race = {
      earlyStarter: races.get(key)?.earlyStarter,
      name: races.get(key)?.name ?? aliases.get(key)?.alias ?? layer.name,
      aliases: [],
      ...Object.fromEntries(CATEGORY_KEYS.map((each) => [each, applyBand(model[each], layer[each], [...place, each])])),
      ageless: model.ageless,
      note: noteOf(model, layer),
      deathAge: layer.deathAge ?? model.deathAge,
      startingAge: layer.startingAge ?? starter.startingAge,
      startingAges: applyStartingAges(starter, layer, classes, [...place, 'startingAges']),
    };
    validateBands(race, place);
    validateMortality(race, { mortality }, place);
    races.set(key, race);
    aliases.delete(key);
    const taken = layer.aliases?.find((alias) => races.has(keyOf(alias)));
    if (taken) refuseAtPlace([...place, 'aliases'], `${quoted(taken)} is already a race. Take it out.`);
    addAliases(key, layer.aliases ?? []);
  });

  if (races.size === 0) refuseAtPlace(['races'], 'no race is left. Keep at least one.');
  const all = [...aliases.values()];
  return [...races].map(([key, race]) => ({
    ...race,
    // A class that gave way to another's alias takes its starting ages with it.
    startingAges: new Map([...race.startingAges].filter(([name]) => classes.find(name) === name)),
    aliases: all.filter(({ owner }) => owner === key).map(({ alias }) => alias),
  }));
}
