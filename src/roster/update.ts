import { isSameDayOfYear } from '../calendar/calendar.js';
import { dayRangeOf, type PartialDate } from '../calendar/partial-dates.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Draft } from '../campaign/change.js';
import type { Character } from '../campaign/character.js';
import { die } from '../campaign/characters/death.js';
import { applyEdits, type Edits } from '../campaign/characters/edit.js';
import { birthDateOf } from '../campaign/lifetime.js';
import { overrideFate } from '../campaign/mortality/death-age.js';
import { deathDateOf } from '../campaign/mortality/fate.js';
import { findClock } from '../campaign/time/clocks.js';
import { moveToClock } from '../campaign/time/parties.js';
import { formatNumber, Refusal, readField, refuseField, withRefusalsInField } from '../common/index.js';
import { readCharacterFields } from '../options/character-fields.js';
import { isAgeInRange } from '../rules/age-range.js';
import type { Cells, Column } from './columns.js';
import { parseRange } from './date-cells.js';
import { overlapOf } from './day-ranges.js';
import { ensureRowIsUpToDate, exportedCells } from './export.js';
import { lifeDatesOf } from './life-dates.js';
import {
  applyCheckCells,
  CAUSE_WITHOUT_DEATH,
  type RowContext,
  type RowValues,
  readAgeCell,
  readCells,
  readDeath,
  readFateCells,
  readPlayer,
} from './row.js';

function updateDeath(draft: Draft, typed: RowValues): void {
  const { campaign, character } = draft;
  const { death } = character;
  const when = readDeath(campaign, typed, death?.day ?? draft.today);
  const cause = typed.cause ?? death?.cause ?? '';
  const span = when?.year === undefined ? undefined : dayRangeOf(campaign.calendar, { ...when, year: when.year });
  if (when && !(death && span && death.day >= span.first && death.day <= span.last))
    withRefusalsInField('died', () => die(draft, cause, when));
  else if (death && cause !== death.cause) {
    draft.update({ death: { ...death, cause, hidden: character.hidden } });
    draft.record({ type: 'died', age: death.age, cause, on: death.day });
  } else if (!death && typed.cause) refuseField('cause', CAUSE_WITHOUT_DEATH);
}

/** Returns the edits to age and date of birth, leaving out values that already match the character. */
function ageAndBirthEdits(
  { campaign, character, age: currentAge, race }: Draft,
  typed: RowValues,
  born?: PartialDate,
): Pick<Edits, 'age' | 'birthday'> {
  const present = character.death?.age ?? currentAge;
  const range = readAgeCell(campaign, race, typed.age);
  const age = isAgeInRange(present, range) ? undefined : range;
  if (age && age.min !== age.max)
    refuseField(
      'age',
      `${character.name} is ${formatNumber(present)}, and is never rolled again. Give an exact age, or empty it.`,
    );
  const old = birthDateOf(character);
  const isSame = (['year', 'month', 'day'] as const).every((part) => (born?.[part] ?? old[part]) === old[part]);
  return { age: age?.min, birthday: isSame ? undefined : born };
}

/** Applies `cells`, which must hold only the cells that differ from the character's exported row. */
function applyCells(context: RowContext, old: Character, cells: Cells): Draft {
  const draft = context.builder.draft(old);
  const { campaign } = draft;
  const typed = readCells(cells);
  const { birthday: born, ...fields } = readCharacterFields(campaign, { ...typed, birthday: typed.born }, old);
  const { name, kind, hidden, potions } = typed;
  const life = ageAndBirthEdits(draft, typed, born);
  const player = readPlayer(context, typed.player, old);
  applyEdits(draft, { ...fields, ...life, ...player, name, kind, hidden, potions });
  applyCheckCells(draft, typed);
  const { age, day } = readFateCells(campaign, typed);
  const fate = (age ?? day) !== undefined && deathDateOf(draft.character);
  if (fate && !((age ?? fate.age) === fate.age && isSameDayOfYear(day ?? fate.day, fate.day)))
    overrideFate(draft, { age, day }, false);
  updateDeath(draft, typed);
  const clock = typed.party === undefined ? undefined : findClock(campaign, typed.party);
  if (clock && clock.id !== old.party) moveToClock(context.builder, [draft.character], clock);
  return draft;
}

/** Checks whether a cell is a range that contains the character's own date. Any other range is refused. */
function isRangeContainingOwnDate(campaign: Campaign, old: Character, column: string, cell: string): boolean {
  if (column !== 'born' && column !== 'died') return false;
  const range = readField(column, cell, (typed) => parseRange(campaign, typed));
  if (!range) return false;
  const own = lifeDatesOf(campaign, old)[column];
  if (own && overlapOf(own, range)) return true;
  return refuseField(column, `is a range, and ${old.name} is in the campaign already. Give a year or a date.`);
}

/** Updates a character from the cells of their row that differ from what an export would write. */
export function updateCharacterFromRow(context: RowContext, old: Character, row: Cells): Draft {
  const { campaign, news } = context.builder;
  const exported = exportedCells(campaign, old);
  const newsCountBefore = news.length;
  try {
    const differing = Object.entries(row).filter(
      ([column, cell]) =>
        cell !== exported[column as Column]?.normalize() && !isRangeContainingOwnDate(campaign, old, column, cell),
    );
    // Only a row with a stamp can rename. Without one, "ann" is just another spelling of Ann.
    const cells = differing.filter(([column]) => column !== 'name' || row.stamp);
    // An NPC who is given a player becomes a PC unless a kind is given too, so we pass the kind even if unchanged.
    if (row.kind) cells.push(['kind', row.kind]);
    const draft = applyCells(context, old, Object.fromEntries(cells));
    if (news.length > newsCountBefore) ensureRowIsUpToDate(campaign, row, old);
    return draft;
  } catch (error) {
    // An outdated row may be the real cause of the refusal, so report that first.
    if (error instanceof Refusal) ensureRowIsUpToDate(campaign, row, old);
    throw error;
  }
}
