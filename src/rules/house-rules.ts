import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { catchRefusal, hasKey, LIMITS, type Refusal, refuse } from '../common/index.js';
import { formatFormula } from '../dice/formula.js';
import { readJson } from '../input/json-file.js';
import { hasNewerVersion, oneOf, refuseAtPath, validate, wholeNumber } from '../input/schema.js';
import { applyLayer, toRuleset } from './layer.js';
import { layerSchema } from './layer-schema.js';
import { CATEGORY_KEYS, type MortalityRules, type Race, RULESET_IDS, type Ruleset, type RulesetId } from './ruleset.js';
import { builtInRuleset, rulesetsWithRace } from './rulesets/index.js';
import { upgradeHouseRules } from './upgrade-house-rules.js';
import { byWayOfDying } from './way-of-dying.js';

const FORMAT = 'lifethread-house-rules';
const VERSION = 2;

const fileSchema = layerSchema.extend({
  format: z.literal(FORMAT).optional(),
  version: wholeNumber().pipe(z.literal(VERSION)),
  extends: oneOf(RULESET_IDS),
  comment: z.string().max(2000).optional(),
});

export function rulesetFrom(id: RulesetId, houseRules: object | null): Ruleset {
  const base = builtInRuleset(id);
  if (!houseRules) return base;
  if (hasNewerVersion(houseRules, VERSION)) {
    refuseAtPath(
      ['version'],
      `this file is for a newer Lifethread, and this one reads version ${VERSION}. Upgrade the bot.`,
    );
  }
  const layer = validate(fileSchema, houseRules);
  if (layer.extends !== id)
    refuseAtPath(['extends'], `this campaign plays "${id}", so its house rules must extend that.`);
  const name = layer.name ? `${layer.name} (house rules on ${id})` : `${base.name} with house rules`;
  return toRuleset(id, { ...applyLayer(base, layer), name }, houseRules, rulesetsWithRace);
}

/** Refuses house rules whose JSON is too long, not counting whitespace, or that are nested too deeply to be stored. */
export function validateHouseRulesSize(houseRules: object, bytes: number = LIMITS.houseRulesBytes): object {
  try {
    if (JSON.stringify(houseRules).length <= bytes) return houseRules;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return refuse(
    `Those house rules are too large. Without their spacing, the most is ${LIMITS.houseRulesBytes / 1024} KiB.`,
  );
}

/** Reads an uploaded file. `doubts` has a warning for each guess that was made in upgrading an old version. */
export function readHouseRules(id: RulesetId, bytes: Uint8Array): { ruleset: Ruleset; doubts: string[] } {
  const json = readJson(bytes);
  if (!hasKey(json, 'extends')) {
    refuse('That is not a house-rules file: it has no "extends". Run /campaign rules with no option for one to edit.');
  }
  const { file, doubts } = upgradeHouseRules(id, validateHouseRulesSize(json));
  // A refusal may be about a number that the upgrade calculated, so the upgrade's warnings are shown with it.
  const refuseWithDoubts = ({ message }: Refusal): never => refuse([message, ...doubts.slice(0, 3)].join(' '));
  return { ruleset: catchRefusal(() => rulesetFrom(id, file), refuseWithDoubts), doubts };
}

export function houseRulesOrEmpty({ id, houseRules }: Ruleset): object {
  return houseRules ?? { format: FORMAT, version: VERSION, extends: id };
}

function raceToJson(race: Race): object {
  return {
    name: race.name,
    aliases: race.aliases,
    ...Object.fromEntries(CATEGORY_KEYS.map((key) => [key, race[key]])),
    deathAge: race.deathAge && formatFormula(race.deathAge),
    startingAge: race.startingAge && formatFormula(race.startingAge),
    startingAges: Object.fromEntries([...race.startingAges].map(([name, formula]) => [name, formatFormula(formula)])),
  };
}

function mortalityToJson(ruleset: Ruleset): object {
  return byWayOfDying<MortalityRules, object>(ruleset, {
    deathAge: ({ fineDie, mostYearsOver }) => ({ deathAge: { fineDie, mostYearsOver } }),
    fateChecks: ({ firstAge, baseChance, lines }) => ({
      fateChecks: { firstAge, baseChance, lines: lines.map(formatFormula) },
    }),
  });
}

/** Builds a template house-rules file, which shows every key with its current value and so changes nothing. */
function starterFile(ruleset: Ruleset): object {
  const { categories, scores, multiClass, races, oldAge, shock, raising } = ruleset;
  return {
    ...houseRulesOrEmpty(ruleset),
    comment:
      'These are the rules as they stand. Change what differs at your table, and delete the rest if you like. ' +
      'For a new race, add { "name": "Lizardfolk", "like": "Human" } to "races", with whatever differs.',
    ...mortalityToJson(ruleset),
    oldage: oldAge,
    shock,
    raising,
    multiClass: { ...multiClass, extraDice: multiClass.extraDice && formatFormula(multiClass.extraDice) },
    categories,
    scores,
    causes: {},
    classes: [],
    races: races.slice(0, 1).map(raceToJson),
  };
}

export function houseRulesFile(ruleset: Ruleset): string {
  return `${JSON.stringify(ruleset.houseRules ?? starterFile(ruleset), null, 2)}\n`;
}

/** Lists the paths at which a file has `"scores": {}`. Scores are merged key by key, so that has no effect. */
export function emptyScoresPaths({ houseRules }: Ruleset): string[] {
  const hasEmptyScores = (part: unknown): boolean => hasKey(part, 'scores') && isDeepStrictEqual(part.scores, {});
  const categories = hasKey(houseRules, 'categories') ? Object.entries(houseRules.categories ?? {}) : [];
  const places = categories
    .filter(([, category]) => hasEmptyScores(category))
    .map(([key]) => `categories.${key}.scores`);
  return hasEmptyScores(houseRules) ? ['scores', ...places] : places;
}
