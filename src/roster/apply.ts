import type { Campaign } from '../campaign/campaign.js';
import { splitHiddenMark } from '../campaign/cast.js';
import { ChangeBuilder, type Draft } from '../campaign/change.js';
import { seededRoller } from '../dice/roller.js';
import { isAccepted, readField, refuseField } from '../refusal.js';
import { parseAge } from '../rules/age-range.js';
import { rollStartingAge } from '../rules/starting-age.js';
import type { Cells } from './columns.js';
import { isBirthday } from './date-cells.js';
import type { Entry } from './entries.js';
import { linkFamily } from './family.js';
import { FamilyDates } from './family-dates.js';
import type { Faults } from './faults.js';
import { type Kin, kinOf } from './kin.js';
import { addPartiesNamed, withPartyAsTag } from './parties.js';
import {
  type Dating,
  NO_AGE,
  needsDeathRolled,
  rollAgeAtDeath,
  rollFromKin,
  rollRestOfDates,
  rollStatedRanges,
} from './rolled-dates.js';
import { addCharacterFromRow, clockOfRow, type RolledDates, type RowContext, readRaceAndClasses } from './row.js';
import { isBounded } from './spans.js';
import { lifeOf } from './stated.js';
import { updateCharacterFromRow } from './update.js';

/** Where the age of a new character comes from, if not from their row or class. `birth` is a life rolled from its start. */
export type AgeSource = 'kin' | 'death' | 'birth' | 'usual';

/** A roster's rows, applied to a change that is not finished. */
export interface Applied {
  readonly builder: ChangeBuilder;
  readonly drafts: ReadonlyMap<Entry, Draft>;
  readonly ageSources: ReadonlyMap<Entry, AgeSource>;
  readonly tagged: ReadonlySet<Entry>;
}

function hasStartingAge(campaign: Campaign, { cells }: Entry): boolean {
  return isAccepted(() => {
    const { race, classes } = readRaceAndClasses(campaign, cells);
    rollStartingAge(seededRoller(''), campaign.ruleset, race, classes);
  });
}

function statesAge(campaign: Campaign, { cells, born }: Entry): boolean {
  return cells.age !== undefined || isBounded(born) || (cells.born !== undefined && !isBirthday(campaign, cells.born));
}

/**
 * Of the rows that state no age, those that can roll a starting one. Where a race has a starting age of its own, a row
 * with no class rolls that, unless the GM gave an age or the roster is a family tree.
 */
function rollingStartingAge(campaign: Campaign, unstated: readonly Entry[], kin: Kin, usualAge?: string): Set<Entry> {
  const parents = new Set([...kin.keys()].flatMap((person) => kinOf(kin, person, 'parents')));
  const isTree = unstated.some((entry) => entry.cells.class === undefined && parents.has(entry));
  const needsClass = isTree || usualAge !== undefined;
  return new Set(unstated.filter((entry) => (!needsClass || entry.cells.class) && hasStartingAge(campaign, entry)));
}

type Dated = [AgeSource | undefined, RolledDates];

/** Dates a row that states no age by the first of these that it has: kin, a starting age, a death, or `age:`. */
function dateUndated(dating: Dating, canRoll: boolean, usualAge: string | undefined): Dated {
  const { campaign, entry } = dating;
  const race = readRaceAndClasses(campaign, entry.cells).race.livesAs;
  const fromKin = rollFromKin(dating, race);
  if (fromKin) return ['kin', fromKin];
  if (canRoll) return [undefined, rollStatedRanges(dating)];
  const fromDeath = rollAgeAtDeath(dating, race, usualAge !== undefined);
  if (fromDeath) return ['death', fromDeath];
  const age = readField('age', usualAge, (typed) => parseAge(campaign.ruleset, race, typed));
  return ['usual', { ...rollStatedRanges(dating), age: age ?? refuseField('age', NO_AGE) }];
}

/** Applies every row that has no fault yet, and notes the fault of any that fails. */
export function applyEntries(
  before: Campaign,
  all: readonly Entry[],
  kin: Kin,
  settings: Omit<RowContext, 'builder'>,
  faults: Faults,
): Applied {
  const isGood = (entry: Entry): boolean => !faults.has(entry);
  const { campaign, tagged } = addPartiesNamed(before, all.filter(isGood), faults);
  const entries = all.filter(isGood);
  const builder = new ChangeBuilder(campaign);
  const reading = { ...settings, builder };
  const added = entries.filter(({ old }) => !old);
  const family = new FamilyDates(campaign.calendar, kin, added);
  const unstated = added.filter((entry) => !statesAge(campaign, entry));
  const canRoll = rollingStartingAge(campaign, unstated, kin, settings.defaults.age);
  const undated = new Set(unstated.filter((entry) => !canRoll.has(entry) || family.hasKinToDateBy(entry)));
  const drafts = new Map<Entry, Draft>();
  const ageSources = new Map<Entry, AgeSource>();

  const add = (entry: Entry, cells: Cells): Draft => {
    const dating = { campaign, family, entry, today: clockOfRow(reading, cells).today };
    const [source, rolled]: Dated = undated.has(entry)
      ? dateUndated(dating, canRoll.has(entry), settings.defaults.age)
      : [needsDeathRolled(dating) ? 'birth' : undefined, rollRestOfDates(dating)];
    if (source) ageSources.set(entry, source);
    const { marked } = splitHiddenMark(entry.cells.name ?? '');
    return addCharacterFromRow(reading, marked ? { ...cells, hidden: 'true' } : cells, rolled);
  };
  const apply = (entry: Entry): void => {
    const cells = { ...(tagged.has(entry) ? withPartyAsTag(entry) : entry.cells), name: entry.name };
    const draft = faults.attempt(entry, () =>
      entry.old ? updateCharacterFromRow(reading, entry.old, cells) : add(entry, cells),
    );
    if (!draft) return;
    drafts.set(entry, draft);
    family.settle(entry, lifeOf(campaign, draft.character));
  };

  for (const entry of entries.filter((each) => !undated.has(each))) apply(entry);
  for (const hidden of [false, true]) {
    const group = [...undated].filter((each) => each.hidden === hidden);
    for (const entry of family.inOrderToDate(group, canRoll)) apply(entry);
  }
  for (const entry of entries.filter(isGood)) faults.attempt(entry, () => linkFamily(builder, kin, drafts, entry));
  return { builder, drafts, ageSources, tagged };
}
