import {
  capitalised,
  compact,
  formatNumber,
  LIMITS,
  namesOf,
  refuse,
  refuseField,
  withRefusalsInField,
} from '../common/index.js';
import { type Formula, formatFormula, formulaRange, parseFormula, rollFormula } from '../dice/formula.js';
import { type Roller, sumOfFaces } from '../dice/roller.js';
import { unknownNameHint } from '../input/name-lookup.js';
import { quoted } from '../input/normalise.js';
import { meanDeathAge } from './death-age.js';
import { type RollStep, yearSteps } from './roll-steps.js';
import type { MagicCause, Race, Rules, Ruleset } from './ruleset.js';
import { hasSealedFate } from './way-of-dying.js';

export interface Potions {
  readonly drunk: number;
  /** The total years that potions of longevity have removed. A backfire adds them back. */
  readonly yearsOff: number;
}

export interface Magic {
  readonly cause: string;
  readonly years: Formula;
  readonly days?: number;
  /** True for a potion of longevity, each of which raises the risk that the next one backfires. */
  readonly isPotion: boolean;
  /** The cause whose special rules apply. It is missing if the user typed the years. */
  readonly known?: MagicCause;
}

interface RolledYears {
  readonly years: number;
  readonly working: readonly RollStep[];
}

/** Some causes are listed only to record that they do not change age in this edition. */
function hasNoAgeEffect({ years }: MagicCause): boolean {
  return years.constant === 0 && years.terms.length === 0;
}

export function ageChangingCauses({ causes }: Rules): MagicCause[] {
  return causes.filter((cause) => !hasNoAgeEffect(cause));
}

/** Formats the years that a cause adds or removes, such as "+1d4x10". */
export function formatCause({ years, youngerIfOdd, perCentury }: MagicCause): string {
  const dice = formatFormula(years) + (perCentury ? ' per century of lifespan' : '');
  if (youngerIfOdd) return `±${dice}`;
  return dice.startsWith('-') ? dice : `+${dice}`;
}

function parseYears(typed: string): Formula {
  const dice = typed.replace(/(?<=\d) ?(years?|yrs?|y)$/i, '');
  const years = withRefusalsInField('years', () => parseFormula(dice));
  const { min, max } = formulaRange(years);
  if (Math.max(-min, max) > LIMITS.yearsAtOnce) {
    refuse(`Magic moves an age by at most ${formatNumber(LIMITS.yearsAtOnce)} years at once. Give fewer.`);
  }
  return years;
}

/** Parses a magical effect. With `years`, the cause may be any text. Without, the ruleset must know the cause. */
export function parseMagic(
  ruleset: Ruleset,
  years: string | undefined,
  cause: string | undefined,
  days?: number,
): Magic {
  const known = cause === undefined ? undefined : ruleset.causeNames.find(cause);
  const isPotion = known?.risk !== undefined;
  if (days && years === undefined && known && !hasNoAgeEffect(known)) {
    refuseField(
      'years',
      `is needed as well as days:, because ${known.name} has years of its own (${formatCause(known)}). Give those too, or years:0 for only the days.`,
    );
  }
  if (years !== undefined || days) {
    return { cause: known?.name ?? cause ?? 'magic', years: parseYears(years ?? '0'), days, isPotion };
  }

  const names = namesOf(ageChangingCauses(ruleset));
  if (cause === undefined) {
    const orCause = names.length > 0 ? `, or a cause that the rules know, such as ${names[0]}` : '';
    refuseField('years', `is missing. Give 3, -5 or 2d6${orCause}.`);
  }
  if (!known) {
    const orCause = names.length > 0 ? `, or a known cause. ${unknownNameHint(cause, names)}` : '.';
    refuseField('cause', `${quoted(cause)} is not a cause of ageing in these rules. Give years: too${orCause}`);
  }
  if (hasNoAgeEffect(known)) {
    refuseField(
      'cause',
      `${capitalised(known.name)} ages nobody in ${ruleset.name}. If it does at your table, give the years too.`,
    );
  }
  return { cause: known.name, years: known.years, isPotion, known };
}

export function couldMakeYounger({ years, days = 0, known }: Magic): boolean {
  const lowest = Math.min(days, ...compact([years, known?.backfire]).map((formula) => formulaRange(formula).min));
  return lowest < 0 || known?.youngerIfOdd === true;
}

/** Multiplies a `perCentury` cause's years by the centuries that a race lives. We round those, to a minimum of 1. */
export function magicForRace(ruleset: Ruleset, race: Race, magic: Magic): Magic {
  if (!magic.known?.perCentury || race.ageless || !hasSealedFate(ruleset)) return magic;
  const centuries = Math.max(1, Math.round(meanDeathAge(ruleset, race) / 100));
  const { constant, terms } = magic.years;
  const scaled = terms.map((term) => ({ ...term, times: term.times * centuries }));
  return { ...magic, years: { constant: constant * centuries, terms: scaled } };
}

function rollYears(roller: Roller, formula: Formula): RolledYears {
  const { total, rolled } = rollFormula(roller, formula);
  const working = yearSteps(rolled);
  if (rolled.length > 0 && formula.constant) working.push({ type: 'years', years: formula.constant });
  return { years: total, working };
}

/** Rolls the years that a spell adds, applying its cause's `youngerIfOdd` and `youngest` rules. */
function rollEffect(roller: Roller, { years: formula, known }: Magic, age: number): RolledYears {
  let { years, working } = rollYears(roller, formula);
  if (known?.youngerIfOdd && years % 2 !== 0) {
    years = -years;
    working = working.map((step) =>
      step.type === 'years' ? { ...step, years: -step.years, of: 'odd, so younger' } : step,
    );
  }
  const youngest = known?.youngest ?? 0;
  const limited = Math.max(years, Math.min(0, youngest - age));
  if (limited === years) return { years, working };
  const unlimited: readonly RollStep[] = working.length > 0 ? working : [{ type: 'years', years }];
  const limit: RollStep = { type: 'years', years: limited - years, of: `never to under ${youngest}` };
  return { years: limited, working: [...unlimited, limit] };
}

export function rollMagic(
  roller: Roller,
  magic: Magic,
  { drunk, yearsOff }: Potions,
  age: number,
): RolledYears & { backfired: boolean } {
  const { risk: riskOfEach = 0, backfire } = magic.known ?? {};
  const risk = riskOfEach * drunk;
  if (risk === 0) return { ...rollEffect(roller, magic, age), backfired: false };

  const dice = roller(1, 100);
  const backfired = sumOfFaces(dice) <= risk;
  const onBackfire = (): RolledYears => (backfire ? rollYears(roller, backfire) : { years: yearsOff, working: [] });
  const { years, working } = backfired ? onBackfire() : rollEffect(roller, magic, age);
  return { years, backfired, working: [{ type: 'backfire', dice, risk, backfired }, ...working] };
}
