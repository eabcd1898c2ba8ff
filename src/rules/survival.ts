import type { Roller } from '../dice/roller.js';
import { type CheckResult, rollAgainstChance } from './fate-checks.js';
import type { Rules } from './ruleset.js';

export type SurvivalRoll = 'shock' | 'raising';

const MIN_CONSTITUTION = 3;

/** The 1st edition's percent chances of surviving, for Constitution 3 to 18, as the OSRIC rulebook gives them. */
export const FIRST_EDITION_SURVIVAL: Rules['survival'] = {
  shock: [35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 88, 91, 95, 97, 99],
  raising: [40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 92, 94, 96, 98, 100],
};

export const SECOND_EDITION_SURVIVAL: Rules['survival'] = {
  ...FIRST_EDITION_SURVIVAL,
  shock: FIRST_EDITION_SURVIVAL.shock.with(15 - MIN_CONSTITUTION, 90),
};

/** Rolls to survive system shock or being raised from the dead. Constitution counts as at least 3 and at most 18. */
export function rollSurvival(roller: Roller, rules: Rules, roll: SurvivalRoll, con: number): CheckResult {
  const row = rules.survival[roll];
  const chance = row[Math.max(0, Math.min(con - MIN_CONSTITUTION, row.length - 1))] as number;
  return rollAgainstChance(roller, chance, con);
}
