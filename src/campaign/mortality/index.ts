import type { Race, Rules } from '../../rules/ruleset.js';
import { type WayKind, wayKindOf } from '../../rules/way-of-dying.js';
import { BY_DEATH_AGE } from './death-age.js';
import type { Seal, SealedFate } from './fate.js';
import { BY_FATE_CHECKS, type FateChecks } from './fate-checks.js';
import { NEVER_OF_AGE, type Undying } from './never.js';
import type { WayOfDying } from './way.js';

/** A character's part of the way of dying, and the share of it that the table may know. */
export type Mortality = SealedFate | FateChecks | Undying;
export type PublicMortality = Seal | FateChecks | Pick<Undying, 'kind'>;

const WAYS: Readonly<Record<WayKind, WayOfDying>> = {
  deathAge: BY_DEATH_AGE,
  fateChecks: BY_FATE_CHECKS,
  never: NEVER_OF_AGE,
};

/** The way of dying of a character or a sheet. */
export function wayOf({ mortality }: { readonly mortality: { readonly kind: WayKind } }): WayOfDying {
  return WAYS[mortality.kind];
}

/** The way of dying that some rules give to a race. */
export function wayFor(rules: Rules, race: Race): WayOfDying {
  return WAYS[wayKindOf(rules, race)];
}
