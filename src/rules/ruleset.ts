import type { Formula } from '../dice/formula.js';
import type { NameLookup } from '../input/name-lookup.js';

export const ABILITIES = ['str', 'dex', 'con', 'int', 'wis', 'cha'] as const;
export type AbilityName = (typeof ABILITIES)[number];

export const CATEGORY_KEYS = ['youngAdult', 'mature', 'middleAged', 'old', 'venerable'] as const;
export type CategoryKey = (typeof CATEGORY_KEYS)[number];

interface Category {
  readonly name: string;
  /** The score changes that apply when a character enters the category. */
  readonly scores: Readonly<Partial<Record<AbilityName, number>>>;
}

export interface AgeBand {
  readonly from: number;
  readonly to?: number;
  /** The years per point on a death age's main die, which is the die rolled after the d100. */
  readonly step?: 1 | 10 | 20;
  /** A remark that is shown with any death age that is rolled from this age category. */
  readonly note?: string;
}

export interface Race extends Readonly<Partial<Record<CategoryKey, AgeBand>>> {
  readonly name: string;
  /** The names of other races that use this race's lifespan. */
  readonly aliases: readonly string[];
  /** True if the race never dies of old age, and always counts as an adult. */
  readonly ageless?: boolean;
  /** A remark on where the race's figures come from, which is shown with its rolls. */
  readonly note?: string;
  /** Dice for the race's death age, which take the place of the d100 roll. */
  readonly deathAge?: Formula;
  /** The starting age for a class that has no entry of its own, or for no class at all. */
  readonly startingAge?: Formula;
  /** The starting age for each class. An `overridable` one is dropped if house rules give the race a `startingAge`. */
  readonly startingAges: ReadonlyMap<string, Formula & { readonly overridable?: boolean }>;
  /** Names one alias that uses this race's lifespan but another race's starting ages. */
  readonly startingAgeAlias?: { readonly alias: string; readonly startsAs: string };
}

/** A race name together with the race whose lifespan it uses. For example, a Kender lives as a Halfling. */
export interface NamedRace {
  readonly name: string;
  readonly livesAs: Race;
  /** The race whose starting ages this one rolls. */
  readonly startsAs: Race;
  /** True if `livesAs` came from the user's input, in which case the ruleset may not know `name`. */
  readonly borrowed?: boolean;
}

export interface CharacterClass {
  readonly name: string;
  readonly aliases: readonly string[];
  /** True for a newer built-in class, whose name an older house-rules file may already use. The file's class wins. */
  readonly overridable?: boolean;
  /** Names a race that can take this class only with another, and starts at the highest age that the other can roll. */
  readonly secondClassFor?: string;
}

/** A spell, potion or monster that changes an age. */
export interface MagicCause {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly years: Formula;
  /** True if an odd roll removes that many years, while an even roll adds them. */
  readonly youngerIfOdd?: boolean;
  /** The cause cannot reduce an age below this. */
  readonly youngest?: number;
  /** For a potion of longevity: the percent chance of a backfire, for each one drunk before. */
  readonly risk?: number;
  /** The years that a backfire adds. By default it adds back all the years that such potions removed. */
  readonly backfire?: Formula;
  /** True if `years` is multiplied by the number of centuries in the race's mean death age. */
  readonly perCentury?: boolean;
  /** A remark on where the figure comes from. */
  readonly note?: string;
}

export interface ScoreRules {
  readonly change: boolean;
  readonly floor: number;
  readonly ceiling: number | null;
  readonly uncapped: readonly AbilityName[];
  /** These abilities change with the years actually lived, and ignore magical ageing. */
  readonly byYearsLived: readonly AbilityName[];
}

interface MultiClassRules {
  /**
   * How a character with several classes gets a starting age. `sum` adds every class's dice to the highest base age,
   * `greatest` takes the highest age that any of the classes can roll, and `first` rolls for the first class only.
   */
  readonly rule: 'sum' | 'greatest' | 'first';
  readonly extraDice: Formula | null;
}

export interface DeathAgeRules {
  readonly kind: 'deathAge';
  /** Whether a death age's die for single years is always subtracted, or has the sign of the die for 10s or 20s. */
  readonly fineDie: 'subtract' | 'follow';
  readonly mostYearsOver: number | null;
}

export interface FateCheckRules {
  readonly kind: 'fateChecks';
  readonly firstAge: number;
  readonly baseChance: number;
  readonly lines: readonly Formula[];
  /** The range of fate-check lines that no source gives, and that are our reconstruction. */
  readonly reconstructed?: { readonly from: number; readonly to: number };
}

export type MortalityRules = DeathAgeRules | FateCheckRules;

export interface Rules {
  readonly name: string;
  readonly categories: Readonly<Record<CategoryKey, Category>>;
  readonly scores: ScoreRules;
  readonly classes: readonly CharacterClass[];
  readonly multiClass: MultiClassRules;
  readonly races: readonly Race[];
  readonly causes: readonly MagicCause[];
  readonly mortality: MortalityRules;
  readonly oldAge: boolean;
  /** True if magic that adds years requires a system shock roll. */
  readonly shock: boolean;
  /** True if being raised from the dead requires a roll, and costs a point of Constitution. */
  readonly raising: boolean;
  /** The percent chances of surviving system shock and of surviving being raised, for Constitution 3 to 18. */
  readonly survival: Readonly<Record<'shock' | 'raising', readonly number[]>>;
  /** The ways of returning to life that are not allowed after death from old age. */
  readonly barredAfterOldAge: readonly ('raising' | 'reincarnation')[];
}

export const RULESET_IDS = ['myworld', 'tao', '1e', '2e', '3.5', '5e', 'pathfinder'] as const;
export type RulesetId = (typeof RULESET_IDS)[number];

export interface Ruleset extends Rules {
  readonly id: RulesetId;
  /** The house-rules file that was applied to the built-in ruleset, exactly as it is stored and exported. */
  readonly houseRules: object | null;
  readonly raceNames: NameLookup<NamedRace>;
  readonly classNames: NameLookup<string>;
  readonly causeNames: NameLookup<MagicCause>;
}

/** Returns a label such as "Kender (lives as Halfling) Fighter/Thief", or just the race if there is no class. */
export function raceAndClassLabel(race: NamedRace, classes: readonly string[]): string {
  return `${raceLabel(race)} ${classes.join('/')}`.trim();
}

export function raceLabel({ name, livesAs }: NamedRace): string {
  return name === livesAs.name ? name : `${name} (lives as ${livesAs.name})`;
}
