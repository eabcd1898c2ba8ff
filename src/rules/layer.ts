import { isDeepStrictEqual } from 'node:util';
import { createNameLookup, type NameLookup } from '../input/name-lookup.js';
import { lookupKey, quoted } from '../input/normalise.js';
import { nameSchema, refuseAtPath, validate } from '../input/schema.js';
import type { Layer } from './layer-schema.js';
import { AGELESS } from './lifespan.js';
import { applyRaces, raceForStartingAge } from './race-layer.js';
import { createRaceLookup } from './race-names.js';
import {
  CATEGORY_KEYS,
  type CharacterClass,
  type FateCheckRules,
  type MagicCause,
  type MortalityRules,
  type NamedRace,
  type Race,
  type Rules,
  type Ruleset,
  type RulesetId,
} from './ruleset.js';
import { byWayOfDying } from './way-of-dying.js';

function createClassLookup(classes: readonly CharacterClass[]): NameLookup<string> {
  const terms = classes.flatMap(({ name, aliases }) => [name, ...aliases].map((term) => [term, name] as const));
  return createNameLookup('class', terms);
}

function applyClasses(base: readonly CharacterClass[], layer: Layer['classes'] = []): readonly CharacterClass[] {
  const named = createClassLookup(layer.map(({ name, aliases = [] }) => ({ name, aliases })));
  const classes = base.filter(({ name, overridable }) => !(overridable && named.find(name)));
  const owner = (term: string): CharacterClass | undefined =>
    classes.find((each) => [each.name, ...each.aliases].map(lookupKey).includes(lookupKey(term)));
  layer.forEach(({ name, aliases = [] }, index) => {
    const known = owner(name);
    const taken = aliases.find((alias) => (owner(alias) ?? known) !== known);
    if (taken)
      refuseAtPath(['classes', index, 'aliases'], `${quoted(taken)} already names another class. Take it out.`);
    if (known) classes[classes.indexOf(known)] = { ...known, aliases: [...new Set([...known.aliases, ...aliases])] };
    else classes.push({ name, aliases });
  });
  return classes;
}

function createCauseLookup(causes: readonly MagicCause[]): NameLookup<MagicCause> {
  // Names come last, so that a cause's name overrides another cause's alias.
  const aliases = causes.flatMap((cause) => cause.aliases.map((alias) => [alias, cause] as const));
  return createNameLookup('cause', [...aliases, ...causes.map((cause) => [cause.name, cause] as const)]);
}

/** Updates or adds each cause that the layer names. A null value removes the cause. */
function applyCauses(base: readonly MagicCause[], layer: Layer['causes'] = {}): readonly MagicCause[] {
  const causes = new Map(base.map((cause) => [lookupKey(cause.name), cause]));
  for (const [typed, changes] of Object.entries(layer)) {
    const path = ['causes', typed];
    const old = causes.get(lookupKey(typed));
    if (changes === null) {
      if (!causes.delete(lookupKey(typed))) refuseAtPath(path, 'there is no such cause to take away.');
      continue;
    }
    const name = old?.name ?? validate(nameSchema, typed, path);
    const years = changes.years ?? old?.years ?? refuseAtPath(path, '"years" is missing. Give dice, such as "2d6".');
    // `note` and `perCentury` belong to the cause's old `years` dice, so they are dropped if the layer replaces those.
    const { note: _note, perCentury: _perCentury, ...withoutYears } = old ?? {};
    causes.set(lookupKey(name), { aliases: [], ...(changes.years ? withoutYears : old), ...changes, name, years });
  }
  return [...causes.values()];
}

function applyFateChecks(base: FateCheckRules, layer: Layer['fateChecks']): FateCheckRules {
  const merged = { ...base, ...layer };
  return isDeepStrictEqual(merged.lines, base.lines) ? merged : { ...merged, reconstructed: undefined };
}

function applyMortality(base: Rules, { deathAge, fateChecks }: Layer): MortalityRules {
  return byWayOfDying<MortalityRules, MortalityRules>(base, {
    deathAge: (rules) => {
      if (fateChecks) refuseAtPath(['fateChecks'], 'these rules use a death age, not fate checks. Take this part out.');
      return { ...rules, ...deathAge };
    },
    fateChecks: (rules) => {
      if (deathAge) refuseAtPath(['deathAge'], 'these rules use fate checks, not a death age. Take this part out.');
      return applyFateChecks(rules, fateChecks);
    },
  });
}

/** Applies a layer to the base rules. An invalid layer is refused, with the JSON path of the problem. */
export function applyLayer(base: Rules, layer: Layer): Rules {
  const mortality = applyMortality(base, layer);
  const scores = { ...base.scores, ...layer.scores };
  if (scores.ceiling !== null && scores.floor > scores.ceiling) {
    refuseAtPath(['scores'], '"floor" is above "ceiling". Swap them, or set "ceiling" to null.');
  }
  const categories = { ...base.categories };
  for (const key of CATEGORY_KEYS) {
    const changes = layer.categories?.[key];
    categories[key] = { ...categories[key], ...changes, scores: { ...categories[key].scores, ...changes?.scores } };
  }
  const classes = applyClasses(base.classes, layer.classes);
  return {
    ...base,
    name: layer.name ?? base.name,
    causes: applyCauses(base.causes, layer.causes),
    oldAge: layer.oldage ?? base.oldAge,
    shock: layer.shock ?? base.shock,
    raising: layer.raising ?? base.raising,
    categories,
    scores,
    classes,
    multiClass: { ...base.multiClass, ...layer.multiClass },
    races: applyRaces(base.races, layer.races ?? [], createClassLookup(classes), mortality),
    mortality,
  };
}

/** Adds name lookups to the rules. `rulesetsWithRace` lets an "unknown race" error say which rulesets have it. */
export function toRuleset(
  id: RulesetId,
  rules: Rules,
  houseRules: object | null,
  rulesetsWithRace: (race: string) => RulesetId[],
): Ruleset {
  const named = (name: string, livesAs: Race): NamedRace => ({
    name,
    livesAs,
    startsAs: raceForStartingAge(rules.races, livesAs, name),
  });
  const aliases = rules.races.flatMap((race) => race.aliases.map((alias) => named(alias, race)));
  const races = [...rules.races.map((race) => named(race.name, race)), ...aliases];
  // An older house-rules file may define its own race called Ageless, which then overrides the built-in one.
  const hasOwnAgeless = races.some(({ name }) => lookupKey(name) === lookupKey(AGELESS.name));
  return {
    ...rules,
    id,
    houseRules,
    raceNames: createRaceLookup(hasOwnAgeless ? races : [...races, named(AGELESS.name, AGELESS)], rulesetsWithRace),
    causeNames: createCauseLookup(rules.causes),
    classNames: createClassLookup(rules.classes),
  };
}
