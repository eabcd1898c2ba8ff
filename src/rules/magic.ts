import { type Formula, formatFormula, parseFormula, rangeOf, rollFormula } from '../dice/formula.js';
import { type Roller, sumOf } from '../dice/roller.js';
import { ensureNotRange } from '../dice/typed-dice.js';
import { capitalised, formatNumber } from '../format.js';
import { hintFor } from '../input/name-lookup.js';
import { quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { inField, refuse, refuseField } from '../refusal.js';
import type { Cause, Rules, Ruleset } from './ruleset.js';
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
  /** The cause whose own rules apply. There is none if the years were typed in. */
  readonly known?: Cause;
}

export interface RolledMagic {
  readonly years: number;
  readonly backfired: boolean;
  readonly working: readonly Step[];
}

/** Whether a cause is listed only to say that it has no effect on age in this game. */
function agesNobody({ years }: Cause): boolean {
  return years.constant === 0 && years.terms.length === 0;
}

/** The causes that change an age under some rules, even those borrowed from another game. */
export function causesOf({ causes }: Rules): Cause[] {
  return causes.filter((cause) => !agesNobody(cause));
}

/** The causes that menus, buttons and suggestions offer. */
export function causesOffered(rules: Rules): Cause[] {
  return causesOf(rules).filter(({ borrowedFrom }) => !borrowedFrom);
}

/** What a cause does to an age, such as "+1d4x10". */
export function formatCause({ years, youngerIfOdd }: Cause): string {
  const dice = formatFormula(years);
  if (youngerIfOdd) return `±${dice}`;
  return dice.startsWith('-') ? dice : `+${dice}`;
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
export function parseMagic(ruleset: Ruleset, years: string | undefined, cause: string | undefined): Magic {
  const known = cause === undefined ? undefined : ruleset.causeNames.find(cause);
  const isPotion = known?.risk !== undefined;
  if (years !== undefined) return { cause: known?.name ?? cause ?? 'magic', years: parseYears(years), isPotion };

  const offered = causesOffered(ruleset).map(({ name }) => name);
  if (cause === undefined) {
    const orCause = offered.length > 0 ? `, or a cause that knows its figure, such as ${offered[0]}` : '';
    refuseField('years', `is missing. Give 3, -5 or 2d6${orCause}.`);
  }
  if (!known) {
    const names = causesOf(ruleset).map(({ name }) => name);
    const orCause = names.length > 0 ? `, or a known cause. ${hintFor(cause, names)}` : '.';
    refuseField('cause', `${quoted(cause)} has no figure of its own. Give the years${orCause}`);
  }
  if (agesNobody(known)) {
    refuseField(
      'cause',
      `${capitalised(known.name)} ages nobody in ${ruleset.name}. If it does at your table, give the years too.`,
    );
  }
  return { cause: known.name, years: known.years, isPotion, known };
}

function rollYears(roller: Roller, formula: Formula): Omit<RolledMagic, 'backfired'> {
  const { total, rolled } = rollFormula(roller, formula);
  const working = yearSteps(rolled);
  if (rolled.length > 0 && formula.constant) working.push({ type: 'years', years: formula.constant });
  return { years: total, working };
}

/** The years that a spell adds, after its cause's rules on odd rolls and on the youngest age. */
function rollEffect(roller: Roller, { years: formula, known }: Magic, age: number): Omit<RolledMagic, 'backfired'> {
  let { years, working } = rollYears(roller, formula);
  if (known?.youngerIfOdd && years % 2 !== 0) {
    years = -years;
    working = working.map((step) =>
      step.type === 'years' ? { ...step, years: -step.years, of: 'odd, so younger' } : step,
    );
  }
  if (known?.youngest === undefined) return { years, working };
  const limited = Math.max(years, Math.min(0, known.youngest - age));
  const limit: Step = { type: 'years', years: limited - years, of: `never to under ${known.youngest}` };
  return { years: limited, working: limited > years ? [...working, limit] : working };
}

export function rollMagic(roller: Roller, magic: Magic, { drunk, yearsOff }: Potions, age: number): RolledMagic {
  const { risk: riskOfEach = 0, backfire } = magic.known ?? {};
  const risk = riskOfEach * drunk;
  if (risk === 0) return { ...rollEffect(roller, magic, age), backfired: false };

  const dice = roller(1, 100);
  const backfired = sumOf(dice) <= risk;
  const onBackfire = (): Omit<RolledMagic, 'backfired'> =>
    backfire ? rollYears(roller, backfire) : { years: yearsOff, working: [] };
  const { years, working } = backfired ? onBackfire() : rollEffect(roller, magic, age);
  return { years, backfired, working: [{ type: 'backfire', dice, risk, backfired }, ...working] };
}
