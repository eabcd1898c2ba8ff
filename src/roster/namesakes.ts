import { writtenYear } from '../calendar/format.js';
import type { Campaign } from '../campaign/campaign.js';
import { characterCalled, labelOf, splitHiddenMark } from '../campaign/cast.js';
import type { Character } from '../campaign/character.js';
import { byBirth } from '../campaign/lifetime.js';
import type { DayRange } from '../campaign/milestones.js';
import { NUMERAL, nextFreeName, numberedNames } from '../campaign/numerals.js';
import { keyOf } from '../input/normalise.js';
import { compact, groupBy } from '../records.js';
import { FieldRefusal } from '../refusal.js';
import type { Row } from './columns.js';
import type { Defaults } from './row.js';
import { isBounded, overlapOf } from './spans.js';
import { lifeOf, statedLife, statesHidden } from './stated.js';

/** A row with a name that no other row has. */
export interface NamedRow extends Row {
  /** The name as the file has it, if the row has been given a numeral. */
  readonly written?: string;
}

interface Bearer {
  readonly row: Row;
  readonly name: string;
  readonly hidden: boolean;
}

interface DatedBearer extends Bearer {
  /** Undefined if the row does not say. */
  readonly born?: DayRange;
}

/** What tells a namesake apart where the sheet has numerals of its own, as in "Otto b. 1430". */
const YEAR_OF_BIRTH = / b\. -?\d+$/;

/** Returns the key under which a name must be unique. A hidden character may share a visible one's name. */
export function identityOf(name: string, hidden: boolean): string {
  return `${hidden}/${keyOf(name)}`;
}

export function duplicateOfRow(number: number): FieldRefusal {
  const advice = 'Keep one, or give them different births or names.';
  return new FieldRefusal('name', `is the same character as row ${number}. ${advice}`);
}

/** Two rows that have the same of this cannot be told apart. */
function likenessOf({ born, row: { cells } }: DatedBearer): string {
  return JSON.stringify(born ?? [cells.died, cells.parents, cells.spouse]);
}

function inOrderOfBirth(bearers: readonly DatedBearer[]): DatedBearer[] {
  const dayOf = ({ born }: DatedBearer): number => (born ? born.first + born.last : Number.MAX_SAFE_INTEGER);
  return bearers.toSorted((a, b) => dayOf(a) - dayOf(b));
}

/**
 * Names the rows that share one name. A row that agrees with the birth of a character of that name, with any numeral,
 * is that character, so that a sheet can be sent again.
 */
function nameBearers(
  campaign: Campaign,
  bearers: readonly DatedBearer[],
  known: readonly Character[],
  isWritten: (name: string) => boolean,
  isNumberedBySheet: boolean,
): Map<DatedBearer, string> {
  const names = new Map<DatedBearer, string>();
  const unclaimed = new Set(known);
  // An age goes out of date as time passes, so rows that give only ages are paired with their characters in order.
  const isByAge = bearers.length === known.length && bearers.every(({ row }) => row.cells.age && !row.cells.born);
  const eldestFirst = known.toSorted(byBirth(campaign.calendar));
  if (isByAge)
    return new Map(inOrderOfBirth(bearers).map((bearer, at) => [bearer, eldestFirst[at]?.name ?? bearer.name]));
  for (const bearer of bearers) {
    const { born } = bearer;
    const same = born && [...unclaimed].find((each) => overlapOf(born, lifeOf(campaign, each).born));
    if (same && unclaimed.delete(same)) names.set(bearer, same.name);
  }

  const taken = new Set([...names.values()].map(keyOf));
  const { name: plain, hidden } = bearers[0] as Bearer;
  const numbered = numberedNames(plain);
  for (const bearer of inOrderOfBirth(bearers).filter((each) => !names.has(each))) {
    const isTaken = (name: string): boolean =>
      taken.has(keyOf(name)) ||
      isWritten(name) ||
      (!!bearer.born && !!characterCalled(campaign.characters, name, hidden));
    const { calendar } = campaign;
    const year = isNumberedBySheet && bearer.born && writtenYear(calendar, calendar.yearOn(bearer.born.first).year);
    const withYear = compact([typeof year === 'number' && `${plain} b. ${year}`]).find((each) => !isTaken(each));
    const name = taken.has(keyOf(plain)) ? (withYear ?? nextFreeName(numbered, isTaken)) : bearer.name;
    taken.add(keyOf(name));
    names.set(bearer, name);
  }
  return names;
}

/**
 * Gives each later-born namesake a numeral, or their year of birth. The hidden are numbered apart, and are marked where a visible row has
 * their name.
 */
export function numberNamesakes(campaign: Campaign, rows: readonly Row[], defaults: Defaults): NamedRow[] {
  const bearers = rows.flatMap((row): Bearer[] => {
    const { name } = splitHiddenMark(row.cells.name ?? '');
    const hidden = row.isHidden || (statesHidden(row.cells) ?? defaults.hidden ?? false);
    return keyOf(name) ? [{ row, name, hidden }] : [];
  });
  const groups = groupBy(bearers, ({ name, hidden }) => identityOf(name, hidden));
  const castByPlainName = groupBy(groups.size < bearers.length ? campaign.characters : [], ({ name, hidden }) =>
    identityOf(name.replace(NUMERAL, '').replace(YEAR_OF_BIRTH, ''), hidden),
  );
  const numberedBySheet = new Set(
    bearers
      .filter(({ name }) => NUMERAL.test(name))
      .map(({ name, hidden }) => identityOf(name.replace(NUMERAL, ''), hidden)),
  );
  const changed = new Map<Row, NamedRow>();

  for (const [identity, group] of groups) {
    const { name: plain, hidden } = group[0] as Bearer;
    const isMarked = hidden && (group.length > 1 || groups.has(identityOf(plain, false)));
    const rename = ({ row, name: written }: Bearer, name: string): void => {
      const cells = { ...row.cells, name: labelOf({ name, hidden: isMarked }) };
      changed.set(row, { ...row, cells, written: keyOf(name) === keyOf(written) ? undefined : written });
    };
    if (group.length === 1) {
      if (isMarked) rename(group[0] as Bearer, plain);
      continue;
    }

    const dated = group.map((bearer): DatedBearer => {
      const { born } = statedLife(campaign, bearer.row.cells, defaults);
      return { ...bearer, born: isBounded(born) ? born : undefined };
    });
    const alike = [...groupBy(dated, likenessOf).values()] as [DatedBearer, ...DatedBearer[]][];
    for (const [first, ...copies] of alike) {
      for (const { row } of copies) changed.set(row, { ...row, fault: duplicateOfRow(first.row.number) });
    }
    const isWritten = (name: string): boolean => keyOf(name) !== keyOf(plain) && groups.has(identityOf(name, hidden));
    const known = (castByPlainName.get(identity) ?? []).filter(({ name }) => !isWritten(name));
    const distinct = alike.map(([first]) => first);
    const names = nameBearers(campaign, distinct, known, isWritten, numberedBySheet.has(identity));
    for (const [bearer, name] of names) rename(bearer, name);
  }
  return rows.map((row) => changed.get(row) ?? row);
}
