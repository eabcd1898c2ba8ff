import type { FateCheckRules, MortalityRules, Race, Rules } from './ruleset.js';

/** A ruleset uses a death age or fate checks. So do its characters, unless they never die of old age. */
export type MortalityKind = MortalityRules['kind'] | 'never';

/** Anything that has a way of dying: a ruleset, a character or a sheet. */
interface HasWayOfDying {
  readonly mortality: { readonly kind: MortalityKind };
}

type HandlerForEachWay<Tagged extends HasWayOfDying['mortality'], Result> = {
  readonly [Kind in Tagged['kind']]: (mortality: Extract<Tagged, { readonly kind: Kind }>) => Result;
};

/**
 * Calls the handler for the `mortality` of a ruleset, a character or a sheet. Use it instead of comparing `kind`, so
 * that a new way of dying does not compile until every caller handles it.
 *
 * Example: `byWayOfDying(ruleset, { deathAge: () => 'a seal', fateChecks: ({ lines }) => `${lines.length} lines` })`.
 */
export function byWayOfDying<Tagged extends { readonly kind: MortalityKind }, Result>(
  { mortality }: { readonly mortality: Tagged },
  cases: HandlerForEachWay<Tagged, Result>,
): Result {
  return cases[mortality.kind as Tagged['kind']](mortality as never);
}

/** Checks whether a character has a sealed death age, or whether a ruleset gives its characters one. */
export function hasSealedFate(subject: HasWayOfDying): boolean {
  return byWayOfDying(subject, { deathAge: () => true, fateChecks: () => false, never: () => false });
}

export function hasFateChecks(subject: HasWayOfDying): boolean {
  return byWayOfDying(subject, { deathAge: () => false, fateChecks: () => true, never: () => false });
}

export function diesOfAge({ oldAge }: Rules, { ageless }: Race): boolean {
  return oldAge && !ageless;
}

export function findFateCheckRules(rules: Rules): FateCheckRules | undefined {
  return byWayOfDying(rules, { deathAge: () => undefined, fateChecks: (checks) => checks });
}

/** Returns a clause that names the way of dying, to explain why a command for another way does not apply. */
export function describeMortality(subject: HasWayOfDying): string {
  return byWayOfDying(subject, {
    deathAge: () => 'this campaign uses a death age',
    fateChecks: () => 'this campaign uses fate checks',
    never: () => 'they do not die of age',
  });
}

export function mortalityLabel(rules: Rules): string {
  if (!rules.oldAge) return 'where nobody dies of old age';
  return byWayOfDying(rules, {
    deathAge: () => 'with a secret age of death',
    fateChecks: ({ firstAge }) => `with fate checks from age ${firstAge}`,
  });
}
