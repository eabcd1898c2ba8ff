import { parseDayOfYear } from '../calendar/parse-date.js';
import type { Campaign } from '../campaign/campaign.js';
import { splitHiddenMark } from '../campaign/cast.js';
import { ChangeBuilder, type Draft } from '../campaign/change.js';
import { seededRoller } from '../dice/roller.js';
import { isAccepted, readField, refuseField } from '../refusal.js';
import { parseAge } from '../rules/age-range.js';
import { rollStartingAge } from '../rules/starting-age.js';
import type { Cells } from './columns.js';
import type { Entry, Person } from './entries.js';
import { linkFamily } from './family.js';
import { FamilyDates } from './family-dates.js';
import type { Faults } from './faults.js';
import { type Kin, kinOf } from './kin.js';
import { addPartiesNamed, withPartyAsTag } from './parties.js';
import { type Dating, NO_AGE, rollAgeAtDeath, rollFromKin, rollStatedRanges } from './rolled-dates.js';
import { addCharacterFromRow, clockOfRow, type RolledDates, type RowContext, readRaceAndClasses } from './row.js';
import { isBounded } from './spans.js';
import { lifeOf } from './stated.js';
import { updateCharacterFromRow } from './update.js';

/** Where the age of a new character comes from, if their row gives none and no class to roll one. */
export type AgeSource = 'kin' | 'death' | 'usual';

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

function statesAge({ calendar }: Campaign, { cells, born }: Entry): boolean {
  const isBirthday = (cell: string): boolean => isAccepted(() => parseDayOfYear(calendar, cell));
  return cells.age !== undefined || isBounded(born) || (cells.born !== undefined && !isBirthday(cells.born));
}

/**
 * The new characters whose rows give nothing to take an age from. Where a race has a starting age of its own, a row with
 * no class rolls that, unless the GM gave an age or the roster is a family tree.
 */
function undatedAmong(campaign: Campaign, entries: readonly Entry[], kin: Kin, usualAge?: string): Set<Entry> {
  const unstated = entries.filter((entry) => !entry.old && !statesAge(campaign, entry));
  const parents = new Set<Person>(entries.flatMap((entry) => kinOf(kin, entry, 'parents')));
  const isTree = unstated.some((entry) => entry.cells.class === undefined && parents.has(entry));
  const needsClass = isTree || usualAge !== undefined;
  return new Set(unstated.filter((entry) => (needsClass && !entry.cells.class) || !hasStartingAge(campaign, entry)));
}

function dateUndated(dating: Dating, usualAge: string | undefined): [AgeSource, RolledDates] {
  const { campaign, entry } = dating;
  const race = readRaceAndClasses(campaign, entry.cells).race.livesAs;
  const fromKin = rollFromKin(dating, race);
  if (fromKin) return ['kin', fromKin];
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
  const undated = undatedAmong(campaign, entries, kin, settings.defaults.age);
  const family = new FamilyDates(
    campaign.calendar,
    kin,
    entries.filter(({ old }) => !old),
  );
  const drafts = new Map<Entry, Draft>();
  const ageSources = new Map<Entry, AgeSource>();

  const add = (entry: Entry, cells: Cells): Draft => {
    const dating = { campaign, family, entry, today: clockOfRow(reading, cells).today };
    const [source, rolled] = undated.has(entry)
      ? dateUndated(dating, settings.defaults.age)
      : [undefined, rollStatedRanges(dating)];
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
    for (const entry of family.inOrderToDate([...undated].filter((each) => each.hidden === hidden))) apply(entry);
  }
  for (const entry of entries.filter(isGood)) faults.attempt(entry, () => linkFamily(builder, kin, drafts, entry));
  return { builder, drafts, ageSources, tagged };
}
