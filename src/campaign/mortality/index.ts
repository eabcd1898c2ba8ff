import type { Race, Rules } from '../../rules/ruleset.js';
import { type MortalityKind, mortalityKindOf } from '../../rules/way-of-dying.js';
import { BY_DEATH_AGE } from './death-age.js';
import { BY_FATE_CHECKS } from './fate-checks.js';
import { NEVER_OF_AGE } from './never.js';
import type { WayOfDying } from './way.js';

const WAYS_OF_DYING: Readonly<Record<MortalityKind, WayOfDying>> = {
  deathAge: BY_DEATH_AGE,
  fateChecks: BY_FATE_CHECKS,
  never: NEVER_OF_AGE,
};

export function wayOfDying({ mortality }: { readonly mortality: { readonly kind: MortalityKind } }): WayOfDying {
  return WAYS_OF_DYING[mortality.kind];
}

export function wayOfDyingFor(rules: Rules, race: Race): WayOfDying {
  return WAYS_OF_DYING[mortalityKindOf(rules, race)];
}
