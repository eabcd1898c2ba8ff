import { categoryBoundaries, categoryNameAt } from '../../rules/categories.js';
import { chanceOfReaching, type Odds, percentile } from '../../rules/odds/odds.js';
import type { Race, Ruleset } from '../../rules/ruleset.js';

export interface SurvivalCurve {
  readonly from: number;
  readonly to: number;
  readonly now?: number;
  readonly points: readonly { readonly age: number; readonly alive: number }[];
  readonly bands: readonly { readonly name: string; readonly from: number; readonly to: number }[];
}

const MAX_POINTS = 400;
const MIN_YEARS_SHOWN = 10;

export function survivalCurve(odds: Odds, ruleset: Ruleset, race: Race, now?: number): SurvivalCurve {
  const boundaries = categoryBoundaries(race);
  const earliest = odds.distribution[0]?.age ?? 0;
  const start = now ?? boundaries.findLast((age) => age < earliest) ?? earliest;
  const last = Math.max(percentile(odds, 0.999) + 1, start + MIN_YEARS_SHOWN);
  const margin = Math.ceil((last - start) / 20);
  const from = Math.max(0, start - margin);
  const to = last + margin;
  const interval = Math.ceil((to - from) / MAX_POINTS);
  const ages = Array.from({ length: Math.floor((to - from) / interval) + 1 }, (_, index) => from + index * interval);
  const edges = [from, ...boundaries.filter((age) => age > from && age < to)];
  return {
    from,
    to,
    now,
    points: ages.map((age) => ({ age, alive: chanceOfReaching(odds, age) })),
    bands: edges.map((edge, index) => ({
      name: categoryNameAt(ruleset, race, edge),
      from: edge,
      to: edges[index + 1] ?? to,
    })),
  };
}

/** Picks about `count` round numbers for an axis, from just over `above` to `upTo`. */
export function roundAxisTicks(above: number, upTo: number, count: number): number[] {
  const steps = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);
  const step = steps.find((each) => (upTo - above) / each <= count) ?? upTo;
  const first = Math.floor(above / step) + 1;
  return Array.from({ length: Math.floor(upTo / step) - first + 1 }, (_, index) => (first + index) * step);
}
