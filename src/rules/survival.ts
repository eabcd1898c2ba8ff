import { type Roller, sumOf } from '../dice/roller.js';
import type { Check } from './fate-checks.js';

export type SurvivalRoll = 'shock' | 'raising';

const LEAST_CONSTITUTION = 3;

/** The percent chance to survive system shock or a raising, for Constitution 3 to 18. The figures are OSRIC's. */
const CHANCES: Readonly<Record<SurvivalRoll, readonly number[]>> = {
  shock: [35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 88, 91, 95, 97, 99],
  raising: [40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 92, 94, 96, 98, 100],
};

/** A Constitution beyond the table uses the nearest column. */
export function rollSurvival(roller: Roller, roll: SurvivalRoll, con: number): Check {
  const row = CHANCES[roll];
  const chance = row[Math.max(0, Math.min(con - LEAST_CONSTITUTION, row.length - 1))] as number;
  const dice = roller(1, 100);
  const survived = sumOf(dice) <= chance;
  return { survived, chance, step: { type: 'check', dice, con, chance, survived } };
}
