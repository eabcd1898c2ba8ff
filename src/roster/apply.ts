import type { Campaign } from '../campaign/campaign.js';
import { splitHiddenMark } from '../campaign/cast.js';
import { ChangeBuilder, type Draft } from '../campaign/change.js';
import { isAccepted, refuseField } from '../common/index.js';
import { seededRoller } from '../dice/roller.js';
import { rollStartingAge } from '../rules/starting-age.js';
import type { Cells } from './columns.js';
import { isDayOfYear } from './date-cells.js';
import { isBounded } from './day-ranges.js';
import type { RosterEntry } from './entries.js';
import { linkFamily } from './family.js';
import { FamilyDates } from './family-dates.js';
import { lifeDatesOf } from './life-dates.js';
import { addMissingParties, withPartyAsTag } from './parties.js';
import { namedRelatives } from './relatives.js';
import {
  type DateRollContext,
  MISSING_AGE,
  needsDeathRolled,
  rollAgeAtDeath,
  rollDatesFromRelatives,
  rollRemainingDates,
  rollWithinDateRanges,
} from './rolled-dates.js';
import {
  addCharacterFromRow,
  clockOfRow,
  type RolledDates,
  type RowContext,
  readAgeCell,
  readRaceAndClasses,
} from './row.js';
import type { RowErrors } from './row-errors.js';
import { updateCharacterFromRow } from './update.js';

/**
 * Says how a new character's dates were guessed: from their relatives, from their date of death, or from the command's
 * default age. `birth` means that the row gave a date of birth, and a death was rolled from it.
 */
export type AgeSource = 'relatives' | 'death' | 'birth' | 'default';

/** The result of applying a roster's rows to a change that is still being built. */
export interface AppliedRows {
  readonly builder: ChangeBuilder;
  readonly drafts: ReadonlyMap<RosterEntry, Draft>;
  readonly ageSources: ReadonlyMap<RosterEntry, AgeSource>;
  readonly partyBecomesTag: ReadonlySet<RosterEntry>;
}

function hasStartingAge(campaign: Campaign, { cells }: RosterEntry): boolean {
  return isAccepted(() => {
    const { race, classes } = readRaceAndClasses(campaign, cells);
    rollStartingAge(seededRoller(''), campaign.ruleset, race, classes);
  });
}

function rowGivesAge(campaign: Campaign, { cells, born }: RosterEntry): boolean {
  return cells.age !== undefined || isBounded(born) || (cells.born !== undefined && !isDayOfYear(campaign, cells.born));
}

/**
 * Picks the rows with no age for which we can roll a starting age. A row needs a class for that if the GM gave a
 * default age or the roster is a family tree. Otherwise its race is enough.
 */
function entriesWithStartingAge(
  campaign: Campaign,
  withoutAge: readonly RosterEntry[],
  all: readonly RosterEntry[],
  defaultAge?: string,
): Set<RosterEntry> {
  const parents = new Set(all.flatMap((person) => namedRelatives(person, 'parents')));
  const isFamilyTree = withoutAge.some((entry) => entry.cells.class === undefined && parents.has(entry));
  const needsClass = isFamilyTree || defaultAge !== undefined;
  return new Set(withoutAge.filter((entry) => (!needsClass || entry.cells.class) && hasStartingAge(campaign, entry)));
}

type DatesWithSource = [AgeSource | undefined, RolledDates];

/** Rolls the dates of a row with no age. It tries relatives, a starting age, the date of death, and then `age:`. */
function rollMissingDates(
  dateContext: DateRollContext,
  canRollAge: boolean,
  defaultAge: string | undefined,
): DatesWithSource {
  const { campaign, entry } = dateContext;
  const race = readRaceAndClasses(campaign, entry.cells).race.livesAs;
  const fromRelatives = rollDatesFromRelatives(dateContext, race);
  if (fromRelatives) return ['relatives', fromRelatives];
  if (canRollAge) return [undefined, rollWithinDateRanges(dateContext)];
  const fromDeath = rollAgeAtDeath(dateContext, race, defaultAge !== undefined);
  if (fromDeath) return ['death', fromDeath];
  const age = readAgeCell(campaign, race, defaultAge);
  return ['default', { ...rollWithinDateRanges(dateContext), age: age ?? refuseField('age', MISSING_AGE) }];
}

/** Applies every row that has no error yet, and records the error of any row that fails. */
export function applyEntries(
  before: Campaign,
  all: readonly RosterEntry[],
  settings: Omit<RowContext, 'builder'>,
  errors: RowErrors,
): AppliedRows {
  const isGood = (entry: RosterEntry): boolean => !errors.has(entry);
  const { campaign, partyBecomesTag } = addMissingParties(before, all.filter(isGood), errors);
  const entries = all.filter(isGood);
  const builder = new ChangeBuilder(campaign);
  const context = { ...settings, builder };
  const added = entries.filter(({ old }) => !old);
  const family = new FamilyDates(campaign.calendar, all, added);
  const withoutAge = added.filter((entry) => !rowGivesAge(campaign, entry));
  const canRollAge = entriesWithStartingAge(campaign, withoutAge, all, settings.defaults.age);
  const undated = new Set(withoutAge.filter((entry) => !canRollAge.has(entry) || family.hasRelativeToDateFrom(entry)));
  const drafts = new Map<RosterEntry, Draft>();
  const ageSources = new Map<RosterEntry, AgeSource>();

  const add = (entry: RosterEntry, cells: Cells): Draft => {
    const dateContext = { campaign, family, entry, today: clockOfRow(context, cells).today };
    const [source, rolled]: DatesWithSource = undated.has(entry)
      ? rollMissingDates(dateContext, canRollAge.has(entry), settings.defaults.age)
      : [needsDeathRolled(dateContext) ? 'birth' : undefined, rollRemainingDates(dateContext)];
    if (source) ageSources.set(entry, source);
    const { marked } = splitHiddenMark(entry.cells.name ?? '');
    return addCharacterFromRow(context, marked ? { ...cells, hidden: 'true' } : cells, rolled);
  };
  const apply = (entry: RosterEntry): void => {
    const cells = { ...(partyBecomesTag.has(entry) ? withPartyAsTag(entry) : entry.cells), name: entry.name };
    const draft = errors.attempt(entry, () =>
      entry.old ? updateCharacterFromRow(context, entry.old, cells) : add(entry, cells),
    );
    if (!draft) return;
    drafts.set(entry, draft);
    family.recordDates(entry, lifeDatesOf(campaign, draft.character));
  };

  for (const entry of entries.filter((each) => !undated.has(each))) apply(entry);
  for (const hidden of [false, true]) {
    const group = [...undated].filter((each) => each.hidden === hidden);
    for (const entry of family.inDatingOrder(group, canRollAge)) apply(entry);
  }
  for (const entry of entries.filter(isGood)) errors.attempt(entry, () => linkFamily(builder, drafts, entry));
  return { builder, drafts, ageSources, partyBecomesTag };
}
