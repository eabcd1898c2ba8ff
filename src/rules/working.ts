import type { RolledTerm } from '../dice/formula.js';
import type { Step } from '../dice/roller.js';
import { formatNumber, signed } from '../format.js';

export function termSteps(rolled: readonly RolledTerm[], meaning: string): Step[] {
  return rolled.map(({ dice, value }) => ({ dice, meaning, value: signed(value) }));
}

/** The closing line of a roll's working: "1,350 − 20 − 3", which comes to 1,327. */
export function sumStep(start: number, rolled: readonly RolledTerm[]): Step {
  const terms = rolled.map(({ value }) => ` ${value < 0 ? '−' : '+'} ${formatNumber(Math.abs(value))}`);
  const total = rolled.reduce((sum, { value }) => sum + value, start);
  return { meaning: formatNumber(start) + terms.join(''), value: formatNumber(total) };
}
