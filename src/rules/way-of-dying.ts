import type { FateCheckRules, MortalityRules, Rules } from './ruleset.js';

export type WayKind = MortalityRules['kind'];

/** Anything that has a way of dying: a ruleset, a character or a sheet. */
interface Mortal {
  readonly mortality: { readonly kind: WayKind };
}

/** What to do for each way of dying. */
type Cases<Tagged, Result> = {
  readonly [Kind in WayKind]: (mortality: Extract<Tagged, { readonly kind: Kind }>) => Result;
};

/**
 * Picks a case by the `mortality` of a ruleset, a character or a sheet. Use it in place of comparing `kind`, so that a new
 * way of dying does not compile until every place has decided what to do with it.
 *
 * Example: `byWayOfDying(ruleset, { deathAge: () => 'a seal', fateChecks: ({ lines }) => `${lines.length} lines` })`.
 */
export function byWayOfDying<Tagged extends { readonly kind: WayKind }, Result>(
  { mortality }: { readonly mortality: Tagged },
  cases: Cases<Tagged, Result>,
): Result {
  return cases[mortality.kind](mortality as never);
}

/** Whether there is a sealed fate, or would be for a character under these rules. */
export function hasSealedFate(subject: Mortal): boolean {
  return byWayOfDying(subject, { deathAge: () => true, fateChecks: () => false });
}

export function hasFateChecks(subject: Mortal): boolean {
  return byWayOfDying(subject, { deathAge: () => false, fateChecks: () => true });
}

/** The rules of fate checks, if the ruleset has them. */
export function findFateCheckRules(rules: Rules): FateCheckRules | undefined {
  return byWayOfDying(rules, { deathAge: () => undefined, fateChecks: (checks) => checks });
}

/** The name of a way of dying, to follow "this campaign uses". */
export function nameOfWay(subject: Mortal): string {
  return byWayOfDying(subject, { deathAge: () => 'a death age', fateChecks: () => 'fate checks' });
}

export function mortalityLabel(rules: Rules): string {
  return byWayOfDying(rules, {
    deathAge: () => 'secret death age',
    fateChecks: ({ firstAge }) => `fate checks from ${firstAge}`,
  });
}
