import type { FateCheckRules, MortalityRules, Race, Rules } from './ruleset.js';

/** A ruleset has one of the first two. A character has their ruleset's, unless they never die of age. */
export type WayKind = MortalityRules['kind'] | 'never';

/** Anything that has a way of dying: a ruleset, a character or a sheet. */
interface Mortal {
  readonly mortality: { readonly kind: WayKind };
}

/** What to do for each way of dying. */
type Cases<Tagged extends Mortal['mortality'], Result> = {
  readonly [Kind in Tagged['kind']]: (mortality: Extract<Tagged, { readonly kind: Kind }>) => Result;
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
  return cases[mortality.kind as Tagged['kind']](mortality as never);
}

/** Whether there is a sealed fate, or would be for a character under these rules. */
export function hasSealedFate(subject: Mortal): boolean {
  return byWayOfDying(subject, { deathAge: () => true, fateChecks: () => false, never: () => false });
}

export function hasFateChecks(subject: Mortal): boolean {
  return byWayOfDying(subject, { deathAge: () => false, fateChecks: () => true, never: () => false });
}

export function diesOfAge({ oldAge }: Rules, { ageless }: Race): boolean {
  return oldAge && !ageless;
}

/** The way in which a race dies of age under some rules. */
export function wayKindOf(rules: Rules, race: Race): WayKind {
  return diesOfAge(rules, race) ? rules.mortality.kind : 'never';
}

/** The rules of fate checks, if the ruleset has them. */
export function findFateCheckRules(rules: Rules): FateCheckRules | undefined {
  return byWayOfDying(rules, { deathAge: () => undefined, fateChecks: (checks) => checks });
}

/** Why something that belongs to another way of dying does not apply, as a clause. */
export function describeWay(subject: Mortal): string {
  return byWayOfDying(subject, {
    deathAge: () => 'this campaign uses a death age',
    fateChecks: () => 'this campaign uses fate checks',
    never: () => 'they do not die of age',
  });
}

export function mortalityLabel(rules: Rules): string {
  if (!rules.oldAge) return 'nobody dies of age';
  return byWayOfDying(rules, {
    deathAge: () => 'secret death age',
    fateChecks: ({ firstAge }) => `fate checks from ${firstAge}`,
  });
}
