import { type Formula, parseFormula, rangeOf, rollFormula } from '../dice/formula.js';
import { type Roller, sumOf } from '../dice/roller.js';
import { ensureNotRange } from '../dice/typed-dice.js';
import { formatNumber } from '../format.js';
import { createNameLookup, hintFor, type NameLookup } from '../input/name-lookup.js';
import { quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { inField, refuse, refuseField } from '../refusal.js';
import { type Step, yearSteps } from './working.js';

export interface Potions {
  readonly drunk: number;
  /** The years that such potions have taken off, which one too many brings back. */
  readonly yearsOff: number;
}

export interface Magic {
  readonly cause: string;
  readonly years: Formula;
  readonly days?: number;
  /** A potion of longevity, which counts towards the next one's risk. */
  readonly isPotion: boolean;
  /** Whether a potion may backfire. It cannot if its years were typed in. */
  readonly canBackfire: boolean;
}

export interface RolledMagic {
  readonly years: number;
  readonly backfired: boolean;
  readonly working: readonly Step[];
}

const LONGEVITY = 'potion of longevity';

/** The years that each known cause adds or takes away, by the 1st edition's figures. */
export const CAUSE_YEARS: Readonly<Record<string, string>> = {
  haste: '1',
  'potion of speed': '1',
  'limited wish': '1',
  restoration: '2',
  wish: '3',
  'alter reality': '3',
  'casting resurrection': '3',
  gate: '5',
  'sight of a ghost': '10',
  'staff of withering': '10',
  'touch of a ghost': '1d4x10',
  [LONGEVITY]: '-1d12',
  'elixir of youth': '-1d4-1',
};

const CAUSES: NameLookup<string> = createNameLookup('cause', [
  ...Object.keys(CAUSE_YEARS).map((cause) => [cause, cause] as const),
  ['longevity', LONGEVITY],
  ['longevity potion', LONGEVITY],
  ['speed potion', 'potion of speed'],
  ['youth elixir', 'elixir of youth'],
  ['resurrection', 'casting resurrection'],
]);

/** The years that a cause adds by itself, as dice, if it is a known one. */
export function yearsOfCause(cause: string): string | undefined {
  return CAUSE_YEARS[CAUSES.find(cause) ?? ''];
}

function parseYears(typed: string): Formula {
  const dice = typed.replace(/(?<=\d) ?(years?|yrs?|y)$/i, '');
  inField('years', () => ensureNotRange(dice));
  const years = parseFormula(dice);
  const { least, most } = rangeOf(years);
  if (Math.max(-least, most) > LIMITS.yearsAtOnce) {
    refuse(`Magic moves an age by at most ${formatNumber(LIMITS.yearsAtOnce)} years at once. Give fewer.`);
  }
  return years;
}

/** Reads a spell. With `years`, the cause may be any words. Without, it must be a cause whose years are known. */
export function parseMagic(years: string | undefined, cause: string | undefined): Magic {
  const known = cause === undefined ? undefined : CAUSES.find(cause);
  const isPotion = known === LONGEVITY;
  if (years !== undefined) {
    return { cause: known ?? cause ?? 'magic', years: parseYears(years), isPotion, canBackfire: false };
  }
  if (cause === undefined)
    refuseField('years', 'is missing. Give 3, -5 or 2d6, or a cause that knows its figure, such as haste.');
  if (!known) {
    const hint = hintFor(cause, Object.keys(CAUSE_YEARS));
    refuseField('cause', `${quoted(cause)} has no figure of its own. Give the years, or a known cause. ${hint}`);
  }
  return { cause: known, years: parseFormula(CAUSE_YEARS[known] ?? ''), isPotion, canBackfire: isPotion };
}

export function rollMagic(roller: Roller, magic: Magic, { drunk, yearsOff }: Potions): RolledMagic {
  const working: Step[] = [];
  if (magic.canBackfire && drunk > 0) {
    const dice = roller(1, 100);
    const backfired = sumOf(dice) <= drunk;
    working.push({ type: 'backfire', dice, risk: drunk, backfired });
    if (backfired) return { years: yearsOff, backfired, working };
  }
  const { total, rolled } = rollFormula(roller, magic.years);
  working.push(...yearSteps(rolled));
  if (rolled.length > 0 && magic.years.constant) working.push({ type: 'years', years: magic.years.constant });
  return { years: total, backfired: false, working };
}
