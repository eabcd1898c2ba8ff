import type { Day, DayOfYear } from '../../calendar/calendar.js';
import type { RollStep } from '../../rules/roll-steps.js';

/** A death is stored as an age and a day of the year, and not as a date, so that magic can move it. */
export interface DeathDate {
  readonly age: number;
  readonly day: DayOfYear;
  readonly working: readonly RollStep[];
  /** How many earlier rolls gave a death that the character had already outlived. */
  readonly passedOver?: number;
}

export interface Fate {
  readonly opening: string;
  readonly rolled: DeathDate;
  /** The death that a GM set afterwards. It replaces the rolled one, and the seal does not cover it. */
  readonly set: DeathDate | null;
}

export interface StoredFate {
  readonly fate: Fate;
  /** The fate as it stood when the table was last shown it. */
  readonly revealed: Fate | null;
  /** The character's age or lifespan has been corrected since this was rolled, so it must be rolled again. */
  readonly isOutdated?: boolean;
}

export interface SealedFate extends StoredFate {
  readonly kind: 'deathAge';
  /** The fates for the character's earlier lifespans, kept so that changing race and changing back is not a reroll. */
  readonly shelved: readonly (StoredFate & { readonly lifespan: string })[];
}

export interface Seal extends Pick<SealedFate, 'kind' | 'revealed'> {
  readonly seal: string;
}

export interface FateChecks {
  readonly kind: 'fateChecks';
  /** The number of the pending check's line, counted from 1. If no check is pending, it is the next line to roll. */
  readonly line: number;
  readonly due: Day | null;
  /** A check has been rolled in play, or a GM has set the line. From then on, correcting the age leaves the line alone. */
  readonly isInPlay?: boolean;
}

/** The state of a character who is ageless, or whose campaign has turned old age off. */
interface NoDeathByAge {
  readonly kind: 'never';
  /** The fate or the checks that the character had before, with their lifespan at that time. */
  readonly asleep: { readonly mortality: SealedFate | FateChecks; readonly lifespan: string } | null;
}

/** What a character stores about how old age will kill them. `PublicMortality` is the part that players may know. */
export type Mortality = SealedFate | FateChecks | NoDeathByAge;

export type PublicMortality = Seal | FateChecks | Pick<NoDeathByAge, 'kind'>;
