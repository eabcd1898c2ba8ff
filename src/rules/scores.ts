import { capitalised, formatSigned, LIMITS, refuseField } from '../common/index.js';
import { quoted } from '../input/normalise.js';
import { ABILITIES, type AbilityName } from './ruleset.js';

/** `exceptional` is the percentage of an exceptional Strength: 76 in 18/76, 100 in 18/00, and 0 for none. */
export type ScoreKey = AbilityName | 'exceptional';
export type Scores = Readonly<Partial<Record<ScoreKey, number>>>;

const SCORE_KEYS: readonly ScoreKey[] = [...ABILITIES, 'exceptional'];
const STRENGTH_KEYS: readonly ScoreKey[] = ['str', 'exceptional'];

export function parseStrength(typed: string): Scores {
  const [, score, percent] = /^\+?(\d+)(?: ?[/(] ?(\d\d?|100) ?%?\)?)?$/.exec(typed) ?? [];
  const str = Number(score);
  if (!(str >= 1 && str <= LIMITS.score) || (percent !== undefined && (str !== 18 || percent === '0'))) {
    refuseField(
      'str',
      `must be a score from 1 to ${LIMITS.score}, or 18/01 to 18/00, and ${quoted(typed)} is neither.`,
    );
  }
  return { str, exceptional: percent === undefined ? 0 : Number(percent) || 100 };
}

export function formatScore(scores: Scores, ability: AbilityName): string {
  const percent =
    ability === 'str' && scores.exceptional ? `/${String(scores.exceptional).padStart(2, '0').slice(-2)}` : '';
  return `${scores[ability]}${percent}`;
}

export function formatScores(scores: Scores): string {
  const known = ABILITIES.filter((ability) => scores[ability] !== undefined);
  return known.map((ability) => `${capitalised(ability)} ${formatScore(scores, ability)}`).join(', ');
}

/** Formats score changes, such as "Str +1, Wis −1". */
export function formatScoreChanges(changes: Scores): string {
  const changed = ABILITIES.filter((ability) => changes[ability]);
  return changed.map((ability) => `${capitalised(ability)} ${formatSigned(changes[ability] ?? 0)}`).join(', ');
}

/** Lists the scores that differ. If either Strength or its exceptional percentage differs, both are listed. */
export function differingScoreKeys(before: Scores, after: Scores): ScoreKey[] {
  const differs = (key: ScoreKey): boolean => before[key] !== after[key];
  return SCORE_KEYS.filter((key) => (STRENGTH_KEYS.includes(key) ? STRENGTH_KEYS.some(differs) : differs(key)));
}

/** Returns the old and new values of the scores that differ, or undefined if none differ. */
export function scoreDifferences(before: Scores, after: Scores): { before: Scores; after: Scores } | undefined {
  const keys: string[] = differingScoreKeys(before, after);
  if (keys.length === 0) return undefined;
  const only = (scores: Scores): Scores =>
    Object.fromEntries(Object.entries(scores).filter(([key]) => keys.includes(key)));
  return { before: only(before), after: only(after) };
}

/** Describes each score that differs, such as "Str 16 → 15". */
export function describeScoreDifferences(before: Scores, after: Scores): string[] {
  return ABILITIES.filter((ability) => formatScore(before, ability) !== formatScore(after, ability)).map((ability) => {
    if (after[ability] === undefined) return `${capitalised(ability)} ${formatScore(before, ability)} is removed`;
    const was = before[ability] === undefined ? '' : `${formatScore(before, ability)} → `;
    return `${capitalised(ability)} ${was}${formatScore(after, ability)}`;
  });
}
