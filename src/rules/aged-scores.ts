import { pick } from '../common/index.js';
import { baseScoreChange, categoriesUpTo } from './categories.js';
import { ABILITIES, type AbilityName, type CategoryKey, type Race, type Rules, type ScoreRules } from './ruleset.js';
import { differingScoreKeys, type ScoreKey, type Scores } from './scores.js';

/** The current scores. `steps` records how each age category changed each score, so that the change can be reversed. */
export interface AgedScores {
  readonly scores: Scores;
  readonly steps: Readonly<Partial<Record<ScoreKey, readonly number[]>>>;
}

export interface Age {
  readonly age: number;
  /** The age without any years that magic added or removed. */
  readonly lived: number;
}

/** One score and, for Strength, its exceptional percentage. */
type ScoreAndPercent = readonly [score: number, exceptional: number];

const EXCEPTIONAL_STRENGTH = 18;

function applyWithinLimits(limits: ScoreRules, ability: AbilityName, score: number, change: number): number {
  const { floor, ceiling, uncapped } = limits;
  const top = ceiling === null || uncapped.includes(ability) ? Number.POSITIVE_INFINITY : Math.max(ceiling, score);
  return Math.max(Math.min(floor, score), Math.min(top, score + change));
}

/**
 * Applies one age category's change to a score, within the floor and ceiling. By our ruling, a gain makes exceptional
 * Strength 19 if the ceiling allows. A loss halves its percentage in Middle age, and makes it 17 from Old age on.
 */
function scoreAfterCategory(
  limits: ScoreRules,
  ability: AbilityName,
  [score, exceptional]: ScoreAndPercent,
  key: CategoryKey,
  change: number,
): ScoreAndPercent {
  const changed = applyWithinLimits(limits, ability, score, change);
  if (exceptional === 0 || changed > score) return [changed, 0];
  if (change >= 0) return [score, exceptional];
  return key === 'old' || key === 'venerable' ? [EXCEPTIONAL_STRENGTH - 1, 0] : [score, Math.ceil(exceptional / 2)];
}

/** Estimates what a score was before a category's change, for a character who aged before being entered in the bot. */
function scoreBeforeCategory(
  limits: ScoreRules,
  ability: AbilityName,
  [score, exceptional]: ScoreAndPercent,
  change: number,
): ScoreAndPercent {
  if (exceptional === 0) return [applyWithinLimits(limits, ability, score, -change), 0];
  return [score, change < 0 ? Math.min(100, exceptional * 2) : exceptional];
}

/** One score, with the change that each category made to it. `now` is undefined if the score was never entered. */
interface ScoreWithChanges {
  readonly now: ScoreAndPercent | undefined;
  readonly steps: readonly ScoreAndPercent[];
}

function updateEachAbility(
  rules: Rules,
  race: Race,
  { scores, steps }: AgedScores,
  { age, lived }: Age,
  update: (history: ScoreWithChanges, ability: AbilityName, reached: readonly CategoryKey[]) => ScoreWithChanges,
): AgedScores {
  const newScores: Partial<Record<ScoreKey, number>> = {};
  const newSteps: Partial<Record<ScoreKey, number[]>> = {};
  for (const ability of ABILITIES) {
    const score = scores[ability];
    const strength = ability === 'str';
    const history: ScoreWithChanges = {
      now: score === undefined ? undefined : [score, (strength && scores.exceptional) || 0],
      steps: (steps[ability] ?? []).map((change, index) => [change, (strength && steps.exceptional?.[index]) || 0]),
    };
    const reached = categoriesUpTo(race, rules.scores.byYearsLived.includes(ability) ? lived : age);
    const moved = update(history, ability, reached);
    if (moved.now) newScores[ability] = moved.now[0];
    if (moved.now?.[1]) newScores.exceptional = moved.now[1];
    newSteps[ability] = moved.steps.map(([change]) => change);
    if (strength) newSteps.exceptional = moved.steps.map(([, change]) => change);
  }
  return { scores: newScores, steps: newSteps };
}

function scoreDifference(after: ScoreAndPercent, before: ScoreAndPercent): ScoreAndPercent {
  return [after[0] - before[0], after[1] - before[1]];
}

function scoreWithoutChange(
  [score, exceptional]: ScoreAndPercent,
  [change, exceptionalChange]: ScoreAndPercent,
): ScoreAndPercent {
  const before = Math.max(1, score - change);
  return [before, before === EXCEPTIONAL_STRENGTH ? Math.max(0, Math.min(100, exceptional - exceptionalChange)) : 0];
}

/**
 * Updates scores for a new age. Each score keeps one step for every category reached: what that category really did to
 * it, after any floor or ceiling. Growing older adds steps, and growing younger reverses the last ones.
 *
 * Example: Str 18 is unchanged as a Young adult, cannot gain from Mature as 18 is the ceiling, and loses 1 in Middle
 * age. Its steps are [0, 0, −1], so it returns to 18 if made young again. Reversing the book's changes would give 17.
 */
export function scoresAtAge(rules: Rules, race: Race, aged: AgedScores, age: Age): AgedScores {
  return updateEachAbility(rules, race, aged, age, (history, ability, reached) => {
    const steps = history.steps.slice(0, reached.length);
    const reverted = rules.scores.change ? history.steps.slice(reached.length) : [];
    let now = history.now && reverted.reduceRight(scoreWithoutChange, history.now);
    for (const key of reached.slice(steps.length)) {
      const change = baseScoreChange(rules, race, key, ability);
      const after = now && scoreAfterCategory(rules.scores, ability, now, key, change);
      steps.push(after && now ? scoreDifference(after, now) : [change, 0]);
      now = after;
    }
    return { now, steps };
  });
}

/** Overwrites some scores with new current values, and recalculates the recorded age changes for those scores. */
export function replaceScores(rules: Rules, race: Race, aged: AgedScores, replacements: Scores, age: Age): AgedScores {
  const { exceptional: _exceptional, ...plain } = { ...aged.scores, ...replacements };
  // A new Strength replaces the old one's percentage too, even if it has none of its own.
  const { exceptional } = replacements.str === undefined ? aged.scores : replacements;
  const scores: Scores = exceptional ? { ...plain, exceptional } : plain;
  const { steps } = scoresAlreadyAged(rules, race, scores, age);
  return { scores, steps: { ...aged.steps, ...pick(steps, differingScoreKeys(aged.scores, scores)) } };
}

/** Takes scores that already include the effects of age, and works out what each category must have changed. */
export function scoresAlreadyAged(rules: Rules, race: Race, scores: Scores, age: Age): AgedScores {
  return updateEachAbility(rules, race, { scores, steps: {} }, age, ({ now }, ability, reached) => {
    const steps: ScoreAndPercent[] = [];
    let after = now;
    for (const key of reached.toReversed()) {
      const change = baseScoreChange(rules, race, key, ability);
      const before = after && scoreBeforeCategory(rules.scores, ability, after, change);
      steps.unshift(after && before ? scoreDifference(after, before) : [change, 0]);
      after = before;
    }
    return { now, steps };
  });
}
