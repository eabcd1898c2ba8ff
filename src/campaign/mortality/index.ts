import type { Race, Rules } from '../../rules/ruleset.js';
import { type WayKind, wayKindOf } from '../../rules/way-of-dying.js';
import { BY_DEATH_AGE } from './death-age.js';
import type { Seal, SealedFate } from './fate.js';
import { BY_FATE_CHECKS, type FateChecks } from './fate-checks.js';
import { NEVER_OF_AGE, type Undying } from './never.js';
import type { WayOfDying } from './way.js';

/** What a character stores about how old age will kill them, and the part of it that the players may know. */
export type Mortality = SealedFate | FateChecks | Undying;
export type PublicMortality = Seal | FateChecks | Pick<Undying, 'kind'>;

const WAYS: Readonly<Record<WayKind, WayOfDying>> = {
  deathAge: BY_DEATH_AGE,
  fateChecks: BY_FATE_CHECKS,
  never: NEVER_OF_AGE,
};

export function wayOf({ mortality }: { readonly mortality: { readonly kind: WayKind } }): WayOfDying {
  return WAYS[mortality.kind];
}

export function wayFor(rules: Rules, race: Race): WayOfDying {
  return WAYS[wayKindOf(rules, race)];
}
