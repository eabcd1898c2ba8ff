import type { Campaign } from '../campaign/campaign.js';
import { characterById, characterCalled, labelOf, splitHiddenMark } from '../campaign/cast.js';
import { type Change, ChangeBuilder, type Draft } from '../campaign/change.js';
import type { Character } from '../campaign/character.js';
import { isPublicNews, oneForEachCharacter, workingOf } from '../campaign/events.js';
import { clipped, counted } from '../format.js';
import { keyOf, quoted } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { memoizeByObject } from '../memoize.js';
import { FieldRefusal, Refusal, refuse, refuseField } from '../refusal.js';
import { parseAge } from '../rules/age-range.js';
import type { Cells, Column } from './columns.js';
import { cellsOf, ensureRowIsFresh, stampPrefix } from './export.js';
import { type AppliedRow, linkFamily } from './family.js';
import type { Roster, Row } from './read-roster.js';
import { addCharacterFromRow, type RowContext, updateCharacterFromRow } from './row.js';

/** A whole roster as one change. */
export interface RosterChange extends Change {
  readonly added: readonly Character[];
  readonly changed: readonly Character[];
  /** The ids of those added whose age comes from dice. */
  readonly rolledAges: ReadonlySet<string>;
}

/** The columns that a refusal from further down calls by another name. */
const COLUMN_OF_FIELD: Readonly<Record<string, Column>> = { birthday: 'born', date: 'check' };

/** Finding the nearest names reads the whole cast, so only the first few bad rows get them. */
const MOST_HINTS = 10;

function describeFault({ headings }: Roster, { number, cells }: Row, error: Refusal): string {
  const who = cells.name ? ` (${clipped(cells.name, LIMITS.nameLength)})` : '';
  if (!(error instanceof FieldRefusal)) return `Row ${number}${who}: ${error.message}`;
  const column = COLUMN_OF_FIELD[error.field] ?? (error.field as Column);
  return `Row ${number}${who}, ${headings[column] ?? column}: ${error.problem}`;
}

/** The characters by their stamps. It needs each one's whole row, so it is built only if a roster renames someone. */
const byStamp = memoizeByObject(
  (campaign: Campaign) =>
    new Map(campaign.characters.map((character) => [cellsOf(campaign, character).stamp, character])),
);

/** Finds who each row is about: the character with its name, or else with its stamp, whom the row then renames. */
function createRowMatcher(campaign: Campaign, { rows }: Roster): (cells: Cells) => Character | undefined {
  const { characters } = campaign;
  const names = rows.map(({ cells }) => splitHiddenMark(cells.name ?? ''));
  const markedKeys = new Set(names.filter(({ marked }) => marked).map(({ name }) => keyOf(name)));
  const byName = ({ name, marked }: ReturnType<typeof splitHiddenMark>): Character | undefined => {
    const hidden = marked || !markedKeys.has(keyOf(name)) ? characterCalled(characters, name, true) : undefined;
    return marked ? hidden : (characterCalled(characters, name, false) ?? hidden);
  };
  const named = new Set(names.map(byName));

  return ({ name = '', stamp }) => {
    const found = byName(splitHiddenMark(name));
    if (found || !stamp?.startsWith(stampPrefix(campaign))) return found;
    const stamped =
      byStamp(campaign).get(stamp) ??
      refuse(
        'This row is out of date: its character has since been renamed or removed. To add a new one, empty its stamp.',
      );
    // A row that was copied to start a new character still has the old one's stamp.
    return named.has(stamped) ? undefined : stamped;
  };
}

function applyRow(reading: RowContext, row: Cells, old: Character | undefined): Draft {
  const { campaign, news } = reading.builder;
  const { name, marked } = splitHiddenMark(row.name ?? '');
  if (!old) return addCharacterFromRow(reading, { ...row, name, hidden: marked ? 'true' : row.hidden });
  const present = cellsOf(campaign, old);
  const differing = Object.entries({ ...row, name }).filter(
    ([column, cell]) => cell !== present[column as Column]?.normalize(),
  );
  // Without a stamp, "ann" is just a way to write Ann.
  const cells = differing.filter(([column]) => column !== 'name' || row.stamp);
  // A row that states the kind keeps it, though it gives an NPC a player.
  if (row.kind) cells.push(['kind', row.kind]);
  const told = news.length;
  try {
    const draft = updateCharacterFromRow(reading, old, Object.fromEntries(cells));
    if (news.length > told) ensureRowIsFresh(campaign, row, old);
    return draft;
  } catch (error) {
    // An old row's cells may be wrong only because they are old.
    if (error instanceof Refusal) ensureRowIsFresh(campaign, row, old);
    throw error;
  }
}

/** The new characters whose age, or day of birth or death, was rolled and not stated in their row. */
function idsWithRolledAges({ campaign, news }: ChangeBuilder, applied: readonly AppliedRow[]): Set<string> {
  const rolled = news.filter(
    ({ event }) =>
      ['joined', 'died'].includes(event.type) &&
      workingOf(event).some((step) => step.dice && step.type !== 'constitution'),
  );
  const ids = new Set(rolled.map(({ id }) => id));
  for (const { cells, draft } of applied) {
    const stated = cells.age && ids.has(draft.character.id) && parseAge(campaign.ruleset, draft.race, cells.age);
    if (stated && stated.least === stated.most) ids.delete(draft.character.id);
  }
  return ids;
}

/** Adds and updates characters from a roster. Every row is tried, so that one refusal can name all the bad ones. */
export function importRoster(campaign: Campaign, roster: Roster, settings: Omit<RowContext, 'builder'>): RosterChange {
  const builder = new ChangeBuilder(campaign);
  const match = createRowMatcher(campaign, roster);
  const rowsOf = new Map<string, number>();
  const faults = new Map<Row['number'], string>();
  const applied: AppliedRow[] = [];
  const attempt = (row: Row, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.set(row.number, describeFault(roster, row, error));
    }
  };
  const claim = ({ number }: Row, identity: string, name: string): void => {
    const earlier = rowsOf.get(identity);
    if (earlier)
      refuseField(
        'name',
        `is the same character as row ${earlier}. Keep one, or write a hidden namesake as ${quoted(labelOf({ name, hidden: true }))}.`,
      );
    rowsOf.set(identity, number);
  };

  for (const row of roster.rows) {
    attempt(row, () => {
      const { cells } = row;
      if (row.overflows)
        refuse('It has more cells than there are headings. Put quotes round any cell that holds the separator.');
      const { name, marked } = splitHiddenMark(cells.name ?? refuseField('name', 'is empty.'));
      const old = match(cells);
      claim(row, old?.id ?? `written ${marked}/${keyOf(name)}`, name);
      const draft = applyRow({ ...settings, builder }, cells, old);
      claim(row, `becomes ${draft.character.hidden}/${keyOf(name)}`, name);
      applied.push({ ...row, draft, old });
    });
  }
  const cast = [...campaign.characters, ...applied.map(({ draft }) => draft.character)];
  const badNames = roster.rows.flatMap(({ number, cells }) => (faults.has(number) && cells.name) || []);
  for (const row of applied) {
    // A link to a bad row would only repeat that row's fault.
    const family = `${row.cells.parents} ${row.cells.spouse}`;
    if (!badNames.some((name) => family.includes(name)))
      attempt(row, () => linkFamily(builder, cast, row, faults.size < MOST_HINTS));
  }

  if (faults.size > 0) {
    const head = `Nothing was imported, because of ${counted(faults.size, 'row')}. Mend the roster, and send it again.`;
    refuse([head, ...[...faults].sort(([a], [b]) => a - b).map(([, fault]) => fault), ...roster.remarks].join('\n'));
  }
  const all = oneForEachCharacter(builder.news).flatMap(({ id }) => builder.current(id) ?? []);
  return {
    ...builder.finish({ type: 'roster' }, !builder.news.some(isPublicNews)),
    added: all.filter(({ id }) => !characterById(campaign, id)),
    rolledAges: idsWithRolledAges(
      builder,
      applied.filter(({ old }) => !old),
    ),
    changed: all.filter(({ id }) => characterById(campaign, id)),
  };
}
