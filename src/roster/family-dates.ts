import type { Calendar, Day, DayRange } from '../calendar/calendar.js';
import { addToGroup, compact } from '../common/index.js';
import { type AgeRange, agesOfCategory } from '../rules/age-range.js';
import {
  birthRangeForAge,
  daysAtAge,
  daysSince,
  daysUntil,
  isBounded,
  narrowWherePossible,
  overlapOf,
  singleDayRange,
  yearsAfter,
} from './day-ranges.js';
import type { RosterEntry, RosterPerson } from './entries.js';
import type { BirthAndDeathRanges } from './life-dates.js';
import { minParentAge, namedRelatives } from './relatives.js';

/** The ages at which someone has children if their race has no Mature category, such as an ageless race. */
const DEFAULT_PARENT_AGES: AgeRange = { min: 21, max: 40 };
/** One birth limits relatives' births up to this many generations away. This also ends any loop in the ancestry. */
const MAX_GENERATIONS = 50;

function matureAges({ race }: RosterPerson): AgeRange {
  return (race && !race.ageless && agesOfCategory(race, 'mature')) || DEFAULT_PARENT_AGES;
}

/**
 * Estimates unknown dates of birth from the known dates of relatives. Hidden relatives are ignored when dating a
 * visible person, because the players see those rolls.
 */
export class FamilyDates {
  private readonly lives = new Map<RosterPerson, BirthAndDeathRanges>();
  /** The range in which each unrolled birth must fall to leave time for the person's ancestors and descendants. */
  private readonly bounds = new Map<RosterPerson, DayRange>();
  private readonly children = new Map<RosterPerson, RosterPerson[]>();
  private readonly spouses = new Map<RosterPerson, RosterPerson[]>();

  /** `undatedPeople` are those whose dates of birth have yet to be rolled. */
  constructor(
    private readonly calendar: Calendar,
    entries: readonly RosterEntry[],
    undatedPeople: readonly RosterPerson[],
  ) {
    for (const person of entries) {
      for (const parent of namedRelatives(person, 'parents')) addToGroup(this.children, parent, person);
      for (const spouse of namedRelatives(person, 'spouses')) {
        addToGroup(this.spouses, person, spouse);
        addToGroup(this.spouses, spouse, person);
      }
    }
    for (const person of undatedPeople) this.bounds.set(person, person.born);
    for (const person of new Set([...entries, ...this.children.keys()])) this.propagateBounds(person);
  }

  recordDates(person: RosterPerson, life: BirthAndDeathRanges): void {
    this.lives.set(person, life);
    this.bounds.delete(person);
    this.propagateBounds(person);
  }

  /** Checks whether a person has any parent or child, or has a spouse who is of their own race. */
  hasRelativeToDateFrom(person: RosterPerson): boolean {
    const spouses = this.spouses.get(person) ?? [];
    return this.relativesOf(person).some((each) => !spouses.includes(each) || each.race === person.race);
  }

  /**
   * Yields people with no date of birth, each after the relatives from whom it can be estimated. The caller must call
   * `recordDates` for each before taking the next. A family with no dates at all starts from someone whose starting age
   * can be rolled, preferring the childless.
   */
  *inDatingOrder(undated: readonly RosterEntry[], canRollAge: ReadonlySet<RosterEntry>): Generator<RosterEntry> {
    const waiting = new Set<RosterPerson>(undated);
    const withKnownDeath = undated.filter(({ died }) => died).sort((a, b) => a.born.last - b.born.last);
    const childless = undated.filter((each) => !this.children.get(each)?.some((child) => waiting.has(child)));
    const withDatedRelative = undated.filter((each) => this.birthRangesFromRelatives(each).length > 0);

    const withStartingAge = [...childless, ...undated].filter((each) => canRollAge.has(each));
    for (const start of [
      withDatedRelative,
      ...[...withStartingAge, ...withKnownDeath, ...childless, ...undated].map((each) => [each]),
    ]) {
      const queue = start.filter((each) => waiting.delete(each));
      for (const entry of queue) {
        yield entry;
        queue.push(...(this.relativesOf(entry).filter((each) => waiting.delete(each)) as RosterEntry[]));
      }
    }
  }

  /** Narrows a stated range of births so that it leaves time for the person's parents and children. */
  narrowToBounds(person: RosterPerson, range: DayRange): DayRange {
    return narrowWherePossible(range, compact([this.bounds.get(person)]));
  }

  /** Returns the range of births that suits a person's relatives, or undefined if none of them has a date. */
  birthRangeFromRelatives(person: RosterPerson): DayRange | undefined {
    const [likeliest, ...others] = this.birthRangesFromRelatives(person);
    if (!likeliest) return undefined;
    // If the relatives imply a birth after the person's own death, the caller dates them from that death instead.
    const hasParent = this.withBirths(person, namedRelatives(person, 'parents')).length > 0;
    if (person.died && likeliest.first > person.died.last && !hasParent) return undefined;
    const { first, last } = this.bounds.get(person) ?? person.born;
    if (first > last) return singleDayRange(Math.min(Math.floor((first + last) / 2), person.born.last));
    const nearestYear =
      likeliest.first > last
        ? { first: Math.max(first, yearsAfter(this.calendar, last, -1)), last }
        : { first, last: Math.min(last, yearsAfter(this.calendar, first, 1)) };
    return narrowWherePossible(overlapOf({ first, last }, likeliest) ?? nearestYear, others);
  }

  /** Returns the birth of a person's youngest dated child. The person must have lived until then. */
  lastChildBirthOf(person: RosterPerson): Day | undefined {
    const births = this.withBirths(person, this.children.get(person)).map(({ born }) => born.last);
    return births.length > 0 ? Math.max(...births) : undefined;
  }

  private relativesOf(person: RosterPerson): RosterPerson[] {
    return [
      ...(this.children.get(person) ?? []),
      ...namedRelatives(person, 'parents'),
      ...(this.spouses.get(person) ?? []),
    ];
  }

  /** Returns those of `people` whose births are known, including any dates that have been rolled for them so far. */
  private withBirths(person: RosterPerson, people: readonly RosterPerson[] = []): RosterPerson[] {
    return people
      .filter(({ hidden }) => person.hidden || !hidden)
      .map((each) => ({ ...each, ...this.lives.get(each) }))
      .filter(({ born }) => isBounded(born));
  }

  /** Returns the range of births that each dated relative implies, with the most important first. */
  private birthRangesFromRelatives(person: RosterPerson): DayRange[] {
    const { calendar } = this;
    const ages = matureAges(person);
    const [eldest] = this.withBirths(person, this.children.get(person)).sort((a, b) => a.born.first - b.born.first);
    const parents = this.withBirths(person, namedRelatives(person, 'parents'));
    const spouseAgeGap = Math.ceil((ages.max - ages.min) / 4);
    return compact([
      eldest && birthRangeForAge(calendar, ages, eldest.born),
      ...parents.map((parent) => daysAtAge(calendar, matureAges(parent), parent.born)),
      ...parents.map(({ died }) => died && daysUntil(died.last)),
      ...this.withBirths(person, this.spouses.get(person)).map(({ born }) => ({
        first: yearsAfter(calendar, born.first, -spouseAgeGap),
        last: yearsAfter(calendar, born.last, spouseAgeGap),
      })),
    ]);
  }

  private propagateBounds(person: RosterPerson, generations: number = MAX_GENERATIONS): void {
    const { first, last } = this.bounds.get(person) ?? (this.lives.get(person) ?? person).born;
    const daysToGrowUp = (parent: RosterPerson): number => minParentAge(parent) * this.calendar.maxDaysInYear;
    const tighten = (relative: RosterPerson, limit: DayRange): void => {
      const old = this.bounds.get(relative);
      if (!old || generations === 0 || (person.hidden && !relative.hidden)) return;
      if (limit.first <= old.first && limit.last >= old.last) return;
      this.bounds.set(relative, { first: Math.max(old.first, limit.first), last: Math.min(old.last, limit.last) });
      this.propagateBounds(relative, generations - 1);
    };
    for (const parent of namedRelatives(person, 'parents')) tighten(parent, daysUntil(last - daysToGrowUp(parent)));
    for (const child of this.children.get(person) ?? []) tighten(child, daysSince(first + daysToGrowUp(person)));
  }
}
