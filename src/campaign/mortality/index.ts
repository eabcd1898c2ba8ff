import type { Race, Rules } from '../../rules/ruleset.js';
import { type WayKind, wayKindOf } from '../../rules/way-of-dying.js';
import { BY_DEATH_AGE } from './death-age.js';
import { BY_FATE_CHECKS } from './fate-checks.js';
import { NEVER_OF_AGE } from './never.js';
import type { WayOfDying } from './way.js';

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
