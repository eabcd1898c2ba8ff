import type { MortalityRules } from '../../rules/ruleset.js';
import { BY_DEATH_AGE } from './death-age.js';
import type { Seal, SealedFate } from './fate.js';
import { BY_FATE_CHECKS, type FateChecks } from './fate-checks.js';
import type { WayOfDying } from './way.js';

/** A character's part of the way of dying, and the share of it that the table may know. */
export type Mortality = SealedFate | FateChecks;
export type PublicMortality = Seal | FateChecks;

const WAYS: Readonly<Record<MortalityRules['kind'], WayOfDying>> = {
  deathAge: BY_DEATH_AGE,
  fateChecks: BY_FATE_CHECKS,
};

/** The way of dying of a ruleset, a character or a sheet. */
export function wayOf({ mortality }: { readonly mortality: Pick<MortalityRules, 'kind'> }): WayOfDying {
  return WAYS[mortality.kind];
}
