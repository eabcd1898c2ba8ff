import type { Formula } from '../dice/formula.js';
import type { NameLookup } from '../input/name-lookup.js';

export const ABILITIES = ['str', 'dex', 'con', 'int', 'wis', 'cha'] as const;
export type Ability = (typeof ABILITIES)[number];

export const CATEGORY_KEYS = ['youngAdult', 'mature', 'middleAged', 'old', 'venerable'] as const;
export type CategoryKey = (typeof CATEGORY_KEYS)[number];

interface Category {
  readonly name: string;
  /** The changes on growing into the category. */
  readonly scores: Readonly<Partial<Record<Ability, number>>>;
}

/** The ages that a race spends in one category. */
export interface AgeBand {
  readonly from: number;
  readonly to?: number;
  /** The years that each pip of the death age's main die is worth. */
  readonly step?: 1 | 10 | 20;
  /** A remark that is shown with any death age that lands in this band. */
  readonly note?: string;
}

export interface Race extends Readonly<Partial<Record<CategoryKey, AgeBand>>> {
  readonly name: string;
  /** Other races that live as this one. */
  readonly aliases: readonly string[];
  /** The race never dies of age, and stays an adult. */
  readonly ageless?: boolean;
  /** A remark on where the race's figures come from, which is shown with its rolls. */
  readonly note?: string;
  /** Dice for the race's death age, which take the place of the d100 roll. */
  readonly deathAge?: Formula;
  /** The starting age for a class that has no entry of its own, or for no class at all. */
  readonly startingAge?: Formula;
  /**
   * The starting age of each class. An entry that `overridable` is newer than house rules, and loses to their
   * `startingAge`.
   */
  readonly startingAges: ReadonlyMap<string, Formula & { readonly overridable?: boolean }>;
  /** An alias that lives as this race but takes another's starting ages. */
  readonly startingAgeAlias?: { readonly alias: string; readonly startsAs: string };
}

/** A race under the name that was asked for: a Kender lives as a Halfling. */
export interface NamedRace {
  readonly name: string;
  readonly livesAs: Race;
  /** The race whose starting ages this one rolls. */
  readonly startsAs: Race;
  /** A user said which race this one lives as, and the rules may not know its name. */
  readonly borrowed?: boolean;
}

export interface CharacterClass {
  readonly name: string;
  readonly aliases: readonly string[];
  /** Built in since house-rules files were first released, so it gives way to a file that uses its name. */
  readonly overridable?: boolean;
  /** A race that can take this class only beside another, and then starts at the other's greatest age. */
  readonly secondClassFor?: string;
}

/** A spell, potion or monster that changes an age. */
export interface Cause {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly years: Formula;
  /** An odd roll takes its years off, and an even one adds them. */
  readonly youngerIfOdd?: boolean;
  /** It makes nobody younger than this. */
  readonly youngest?: number;
  /** For a potion of longevity: the percent chance of a backfire, for each one drunk before. */
  readonly risk?: number;
  /** The years that a backfire adds. Without them, it brings back all that such potions took off. */
  readonly backfire?: Formula;
  /** The years are for each century of the race's mean death age. */
  readonly perCentury?: boolean;
  /** A remark on where the figure comes from. */
  readonly note?: string;
}

export interface ScoreRules {
  /** Whether age changes scores at all. */
  readonly change: boolean;
  readonly floor: number;
  readonly ceiling: number | null;
  readonly uncapped: readonly Ability[];
  /** Scores that follow the years lived and ignore magical ones. */
  readonly byYearsLived: readonly Ability[];
}

interface MultiClassRules {
  /** Every class's dice on the highest base; the greatest age that any could roll; or the first class alone. */
  readonly rule: 'sum' | 'greatest' | 'first';
  readonly extraDice: Formula | null;
}

export interface DeathAgeRules {
  readonly kind: 'deathAge';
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

/** How old age kills. */
export type MortalityRules = DeathAgeRules | FateCheckRules;

export interface Rules {
  readonly name: string;
  readonly categories: Readonly<Record<CategoryKey, Category>>;
  readonly scores: ScoreRules;
  readonly classes: readonly CharacterClass[];
  readonly multiClass: MultiClassRules;
  readonly races: readonly Race[];
  readonly causes: readonly Cause[];
  readonly mortality: MortalityRules;
  /** Whether anyone dies of age. */
  readonly oldAge: boolean;
  /** Magic that adds years calls for a system shock roll. */
  readonly shock: boolean;
  /** A raising calls for a roll, and costs a point of Constitution. */
  readonly raising: boolean;
  /** The percent chance to survive each of those rolls, for Constitution 3 to 18. */
  readonly survival: Readonly<Record<'shock' | 'raising', readonly number[]>>;
  /** The ways of coming back that the game denies to someone who died of old age. */
  readonly barredAfterOldAge: readonly ('raising' | 'reincarnation')[];
}

export const RULESET_IDS = ['myworld', 'tao', '1e', '2e', '3.5', '5e', 'pathfinder'] as const;
export type RulesetId = (typeof RULESET_IDS)[number];

export interface Ruleset extends Rules {
  readonly id: RulesetId;
  /** The house-rules file laid over the built-in ruleset, as it is stored and handed back. */
  readonly houseRules: object | null;
  readonly raceNames: NameLookup<NamedRace>;
  readonly classNames: NameLookup<string>;
  readonly causeNames: NameLookup<Cause>;
}

/** "Kender (lives as Halfling) Fighter/Thief", or just the race where there is no class. */
export function raceAndClassLabel(race: NamedRace, classes: readonly string[]): string {
  return `${raceLabel(race)} ${classes.join('/')}`.trim();
}

export function raceLabel({ name, livesAs }: NamedRace): string {
  return name === livesAs.name ? name : `${name} (lives as ${livesAs.name})`;
}
