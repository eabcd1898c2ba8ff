import type { Day } from '../calendar/calendar.js';
import type { Campaign } from '../campaign/campaign.js';
import { characterNamed, splitHiddenMark } from '../campaign/cast.js';
import type { Character, Relation } from '../campaign/character.js';
import { birthDayOf } from '../campaign/lifetime.js';
import { pendingCheck } from '../campaign/mortality/fate-checks.js';
import { memoizeByObject, readField, refuse, refuseField } from '../common/index.js';
import { lookupKey } from '../input/normalise.js';
import { DATE_COLUMNS, findCellError } from './cell-text.js';
import type { Cells, Column, RosterRow } from './columns.js';
import { ensureFullYear, ensureNoDateSerial, isTwoDigitYearFormOf } from './date-cells.js';
import { isBounded } from './day-ranges.js';
import { exportedCells, stampPrefix } from './export.js';
import { type BirthAndDeathRanges, findRace, lifeDatesInRow, lifeDatesOf, readHiddenCell } from './life-dates.js';
import { duplicateRowRefusal, nameKey, numberNamesakes, type UniquelyNamedRow } from './namesakes.js';
import { hasPlayer, type RowDefaults } from './row.js';
import type { RowErrors } from './row-errors.js';

/** A person that a roster can refer to. They have a row in it, are already in the campaign, or both. */
export interface RosterPerson extends BirthAndDeathRanges {
  readonly name: string;
  readonly hidden: boolean;
  /** The existing character, before the import changes them. */
  readonly old?: Character;
}

export interface RelativesCell {
  readonly people: readonly RosterPerson[];
  /** The names that are in neither the roster nor the campaign. */
  readonly unknownNames: readonly string[];
}

/** A row and the person that it describes. Its empty cells have been filled in from the command's defaults. */
export interface RosterEntry extends RosterPerson, UniquelyNamedRow {
  readonly defaultedColumns: readonly ('race' | 'livesas')[];
  /** The people that the row names, as filled in by `resolveRelatives`. An empty or invalid cell is left out. */
  readonly relatives: Partial<Record<Relation, RelativesCell>>;
}

export function hasRosterRow(person: RosterPerson): person is RosterEntry {
  return 'cells' in person;
}

/**
 * Indexes the characters by stamp, which is the hash in the last column of an export. Building every character's row
 * is slow, so this is done only if a stamped row has a name that nobody has.
 */
const charactersByStamp = memoizeByObject(
  (campaign: Campaign) =>
    new Map(campaign.characters.map((character) => [exportedCells(campaign, character).stamp, character])),
);

/** Matches a row to an existing character by name, or else by stamp, in which case the row renames them. */
function createRowMatcher(campaign: Campaign, rows: readonly RosterRow[]): (cells: Cells) => Character | undefined {
  const { characters } = campaign;
  const names = rows.map(({ cells }) => splitHiddenMark(cells.name ?? ''));
  const markedKeys = new Set(names.filter(({ marked }) => marked).map(({ name }) => lookupKey(name)));
  const byName = ({ name, marked }: ReturnType<typeof splitHiddenMark>): Character | undefined => {
    const hidden = marked || !markedKeys.has(lookupKey(name)) ? characterNamed(characters, name, true) : undefined;
    return marked ? hidden : (characterNamed(characters, name, false) ?? hidden);
  };
  const named = new Set(names.map(byName));

  return ({ name = '', stamp }) => {
    const found = byName(splitHiddenMark(name));
    if (found || !stamp?.startsWith(stampPrefix(campaign))) return found;
    const stamped =
      charactersByStamp(campaign).get(stamp) ??
      refuse(
        'This row is out of date: its character has since been renamed or removed. To add a new one, empty its stamp.',
      );
    // If another row names the stamped character, this row was copied from theirs, and so is a new character.
    return named.has(stamped) ? undefined : stamped;
  };
}

/** Returns the race, hidden and kind cells of a new character, with defaults for those that are empty. */
function defaultsFor({ cells, isHidden }: RosterRow, defaults: RowDefaults): Cells {
  const hidden = cells.hidden ?? (defaults.hidden ? 'TRUE' : undefined);
  return {
    race: cells.race ?? defaults.race,
    hidden: isHidden && !findCellError({ hidden: cells.hidden }) ? 'TRUE' : hidden,
    kind: cells.kind ?? (hasPlayer(cells) ? undefined : defaults.kind),
  };
}

function withDefaults(campaign: Campaign, row: RosterRow, defaults: RowDefaults, old?: Character): Cells {
  const cells = { ...row.cells, ...(old ? {} : defaultsFor(row, defaults)) };
  const { race, livesas } = cells;
  const isUnknown = race !== undefined && race !== old?.race && !findRace(campaign, race);
  const filled = { ...cells, livesas: livesas ?? (isUnknown ? defaults.livesas : undefined) };
  return Object.fromEntries(Object.entries(filled).filter(([, cell]) => cell !== undefined));
}

/** Restores the dates of an exported row if a spreadsheet has only shortened their years to two digits. */
function withCenturiesRestored(campaign: Campaign, cells: Cells, old: Character | undefined): Cells {
  if (!old || !cells.stamp?.startsWith(stampPrefix(campaign))) return cells;
  const days: Record<string, Day | undefined> = {
    born: birthDayOf(campaign.calendar, old),
    died: old.death?.day,
    check: pendingCheck(old)?.due,
  };
  const shortened = DATE_COLUMNS.filter((column) => {
    const day = days[column];
    return day !== undefined && isTwoDigitYearFormOf(campaign, cells[column] ?? '', day);
  });
  return { ...cells, ...Object.fromEntries(shortened.map((column) => [column, exportedCells(campaign, old)[column]])) };
}

function createEntry(campaign: Campaign, row: UniquelyNamedRow, defaults: RowDefaults, old?: Character): RosterEntry {
  const cells = withCenturiesRestored(campaign, withDefaults(campaign, row, defaults, old), old);
  const stated = lifeDatesInRow(campaign, cells, defaults);
  const known = old && lifeDatesOf(campaign, old);
  const usesStatedBirth = !known || (cells.born !== undefined && isBounded(stated.born));
  return {
    ...row,
    cells,
    old,
    relatives: {},
    defaultedColumns: (['race', 'livesas'] as const).filter((column) => cells[column] !== row.cells[column]),
    name: splitHiddenMark(cells.name ?? '').name,
    hidden: readHiddenCell(cells) ?? old?.hidden ?? false,
    race: known?.race ?? stated.race,
    born: usesStatedBirth ? stated.born : known.born,
    died: known?.died ?? stated.died,
  };
}

/** Creates an entry for each row. A row with an error gets one too, so that other rows can still refer to it. */
export function readEntries(
  campaign: Campaign,
  rawRows: readonly RosterRow[],
  defaults: RowDefaults,
  errors: RowErrors,
): RosterEntry[] {
  const rows = numberNamesakes(campaign, rawRows, defaults);
  const match = createRowMatcher(campaign, rows);
  const claimed = new Map<string, number>();
  const claim = ({ number }: RosterRow, identity: string): void => {
    const earlier = claimed.get(identity);
    if (earlier) throw duplicateRowRefusal(earlier);
    claimed.set(identity, number);
  };

  return rows.map((row) => {
    if (row.error) errors.add(row, row.error);
    const old = errors.attempt(row, () => match(row.cells));
    const isUnchanged = (column: Column): boolean =>
      !!old && exportedCells(campaign, old)[column] === row.cells[column];
    const error = findCellError(row.cells, isUnchanged);
    if (error) errors.add(row, error);
    const entry = createEntry(campaign, row, defaults, old);
    if (errors.has(row)) return entry;
    errors.attempt(row, () => {
      if (row.cells.name === undefined) refuseField('name', 'is empty.');
      if (old) claim(row, old.id);
      claim(row, nameKey(entry.name, entry.hidden));
      for (const column of DATE_COLUMNS) {
        readField(column, entry.cells[column], (cell) => {
          ensureNoDateSerial(campaign, cell);
          ensureFullYear(campaign, cell, column === 'check');
        });
      }
    });
    return entry;
  });
}
