import type { DayRange } from '../calendar/calendar.js';
import { displayYearOn } from '../calendar/format.js';
import type { Campaign } from '../campaign/campaign.js';
import { characterNamed, labelOf, splitHiddenMark } from '../campaign/cast.js';
import type { Character } from '../campaign/character.js';
import { NUMERAL, nextFreeName, numberedNames } from '../campaign/characters/numerals.js';
import { byBirth } from '../campaign/lifetime.js';
import { FieldRefusal, groupBy } from '../common/index.js';
import { lookupKey } from '../input/normalise.js';
import type { RosterRow } from './columns.js';
import { isBounded, overlapOf } from './day-ranges.js';
import { lifeDatesInRow, lifeDatesOf, readHiddenCell } from './life-dates.js';
import type { RowDefaults } from './row.js';

/** A row whose name has been made unique. */
export interface UniquelyNamedRow extends RosterRow {
  /** The name in the file, if a numeral or a year has been added to it. */
  readonly originalName?: string;
}

interface Namesake {
  readonly row: RosterRow;
  readonly name: string;
  readonly hidden: boolean;
}

interface DatedNamesake extends Namesake {
  readonly born?: DayRange;
}

/** Matches the end of "Otto b. 1430". We tell namesakes apart this way if the file already has an "Otto II". */
const BIRTH_YEAR_SUFFIX = / b\. -?\d+$/;

/** Returns the key under which a name must be unique. A hidden character may share a visible one's name. */
export function nameKey(name: string, hidden: boolean): string {
  return `${hidden}/${lookupKey(name)}`;
}

export function duplicateRowRefusal(number: number): FieldRefusal {
  const advice = 'Keep one, or give them different births or names.';
  return new FieldRefusal('name', `is the same character as row ${number}. ${advice}`);
}

/** Two rows with the same name are duplicates if they also have the same value of this key. */
function duplicateKey({ born, row: { cells } }: DatedNamesake): string {
  return JSON.stringify(born ?? [cells.died, cells.parents, cells.spouse]);
}

function inOrderOfBirth(namesakes: readonly DatedNamesake[]): DatedNamesake[] {
  const dayOf = ({ born }: DatedNamesake): number => (born ? born.first + born.last : Number.MAX_SAFE_INTEGER);
  return namesakes.toSorted((a, b) => dayOf(a) - dayOf(b));
}

/**
 * Gives a unique name to each of the rows that share one. If a row's birth matches an existing character of that name,
 * with any numeral, it gets that character's name, so that the same sheet can be imported twice.
 */
function assignUniqueNames(
  campaign: Campaign,
  namesakes: readonly DatedNamesake[],
  known: readonly Character[],
  isUsedInFile: (name: string) => boolean,
  isNumberedBySheet: boolean,
): Map<DatedNamesake, string> {
  const names = new Map<DatedNamesake, string>();
  const unclaimed = new Set(known);
  // Ages change as time passes, so rows that give only ages are matched to characters in order of birth.
  const isByAge = namesakes.length === known.length && namesakes.every(({ row }) => row.cells.age && !row.cells.born);
  const eldestFirst = known.toSorted(byBirth(campaign.calendar));
  if (isByAge)
    return new Map(inOrderOfBirth(namesakes).map((each, index) => [each, eldestFirst[index]?.name ?? each.name]));
  for (const namesake of namesakes) {
    const { born } = namesake;
    const same = born && [...unclaimed].find((each) => overlapOf(born, lifeDatesOf(campaign, each).born));
    if (same && unclaimed.delete(same)) names.set(namesake, same.name);
  }

  const taken = new Set([...names.values()].map(lookupKey));
  const { name: baseName, hidden } = namesakes[0] as Namesake;
  const numbered = numberedNames(baseName);
  for (const namesake of inOrderOfBirth(namesakes).filter((each) => !names.has(each))) {
    const { born } = namesake;
    const isTaken = (name: string): boolean =>
      taken.has(lookupKey(name)) ||
      isUsedInFile(name) ||
      (!!born && !!characterNamed(campaign.characters, name, hidden));
    const withYear = isNumberedBySheet && born && `${baseName} b. ${displayYearOn(campaign.calendar, born.first)}`;
    const freeName = (): string => (withYear && !isTaken(withYear) ? withYear : nextFreeName(numbered, isTaken));
    const name = taken.has(lookupKey(baseName)) ? freeName() : namesake.name;
    taken.add(lookupKey(name));
    names.set(namesake, name);
  }
  return names;
}

/**
 * Adds a numeral or a year of birth to all but the eldest of the rows that share a name. Hidden characters are numbered
 * separately, and are marked as hidden if a visible row has their name.
 */
export function numberNamesakes(
  campaign: Campaign,
  rows: readonly RosterRow[],
  defaults: RowDefaults,
): UniquelyNamedRow[] {
  const namesakes = rows.flatMap((row): Namesake[] => {
    const { name } = splitHiddenMark(row.cells.name ?? '');
    const hidden = row.isHidden || (readHiddenCell(row.cells) ?? defaults.hidden ?? false);
    return lookupKey(name) ? [{ row, name, hidden }] : [];
  });
  const groups = groupBy(namesakes, ({ name, hidden }) => nameKey(name, hidden));
  const castByBaseName = groupBy(groups.size < namesakes.length ? campaign.characters : [], ({ name, hidden }) =>
    nameKey(name.replace(NUMERAL, '').replace(BIRTH_YEAR_SUFFIX, ''), hidden),
  );
  const numberedBySheet = new Set(
    namesakes
      .filter(({ name }) => NUMERAL.test(name))
      .map(({ name, hidden }) => nameKey(name.replace(NUMERAL, ''), hidden)),
  );
  const changed = new Map<RosterRow, UniquelyNamedRow>();

  for (const [key, group] of groups) {
    const { name: baseName, hidden } = group[0] as Namesake;
    const isMarked = hidden && (group.length > 1 || groups.has(nameKey(baseName, false)));
    const rename = ({ row, name: original }: Namesake, name: string): void => {
      const cells = { ...row.cells, name: labelOf({ name, hidden: isMarked }) };
      changed.set(row, { ...row, cells, originalName: lookupKey(name) === lookupKey(original) ? undefined : original });
    };
    if (group.length === 1) {
      if (isMarked) rename(group[0] as Namesake, baseName);
      continue;
    }

    const dated = group.map((namesake): DatedNamesake => {
      const { born } = lifeDatesInRow(campaign, namesake.row.cells, defaults);
      return { ...namesake, born: isBounded(born) ? born : undefined };
    });
    const duplicateGroups = [...groupBy(dated, duplicateKey).values()] as [DatedNamesake, ...DatedNamesake[]][];
    for (const [first, ...copies] of duplicateGroups) {
      for (const { row } of copies) changed.set(row, { ...row, error: duplicateRowRefusal(first.row.number) });
    }
    const isUsedInFile = (name: string): boolean =>
      lookupKey(name) !== lookupKey(baseName) && groups.has(nameKey(name, hidden));
    const known = (castByBaseName.get(key) ?? []).filter(({ name }) => !isUsedInFile(name));
    const distinct = duplicateGroups.map(([first]) => first);
    const names = assignUniqueNames(campaign, distinct, known, isUsedInFile, numberedBySheet.has(key));
    for (const [namesake, name] of names) rename(namesake, name);
  }
  return rows.map((row) => changed.get(row) ?? row);
}
