import { type Calendar, type Day, dateOf } from '../calendar/calendar.js';
import { parseDate } from '../calendar/parse-date.js';
import { dayRangeOf, type PartialDate, parsePartialDate } from '../calendar/partial-dates.js';
import type { Campaign, Clock } from '../campaign/campaign.js';
import type { ChangeBuilder, Draft } from '../campaign/change.js';
import type { Character, Kind } from '../campaign/character.js';
import { draftNewCharacter } from '../campaign/characters/add.js';
import type { Edits } from '../campaign/characters/edit.js';
import type { KnownBirth } from '../campaign/characters/roll-dates.js';
import { ageOn, lifetimeFromBirth } from '../campaign/lifetime.js';
import { fateChecksOf, setPendingCheck } from '../campaign/mortality/fate-checks.js';
import type { EnteredFate } from '../campaign/mortality/way-of-dying.js';
import { clockOf, findClock } from '../campaign/time/clocks.js';
import { readField, refuseField } from '../common/index.js';
import { lookupKey, normaliseUserName, quoted, validateName } from '../input/normalise.js';
import { CHARACTER_OPTIONS, readCharacterFields, readDayOfYear, SCORE_OPTIONS } from '../options/character-fields.js';
import { dateOption } from '../options/dates.js';
import { checkLineOption } from '../options/rules.js';
import { type AgeRange, parseAge } from '../rules/age-range.js';
import type { RollStep } from '../rules/roll-steps.js';
import { ABILITIES, type Race } from '../rules/ruleset.js';
import { describeMortality, hasFateChecks, hasSealedFate } from '../rules/way-of-dying.js';
import { type ArgumentsOf, readOptions, text } from '../toolkit/options.js';
import type { Cells } from './columns.js';
import { saysAlive, saysDeadWithNoDate } from './status.js';

/** The default values for a new character's empty cells. */
export interface RowDefaults {
  readonly race?: string;
  readonly livesas?: string;
  readonly age?: string;
  readonly hidden?: boolean;
  /** The kind for characters who have no player. */
  readonly kind?: Kind;
  /** The id of a clock. */
  readonly party: string;
}

export interface RowContext {
  readonly builder: ChangeBuilder;
  readonly knowsUsersByName: boolean;
  readonly defaults: RowDefaults;
}

/** The dates that were rolled for a new character. They take the place of the row's cells. */
export interface RolledDates {
  readonly born?: PartialDate;
  readonly age?: AgeRange;
  readonly died?: PartialDate;
  readonly cause?: string;
  readonly birthSteps?: readonly RollStep[];
  readonly deathSteps?: readonly RollStep[];
}

export const MISSING_RACE = 'is empty. Fill it in, or give race: to the command for all such rows.';
export const CAUSE_WITHOUT_DEATH = 'is given for someone who is alive. Fill in when they died.';

const { birthday, ...sameAsCommands } = CHARACTER_OPTIONS;
const CELL_OPTIONS = {
  ...sameAsCommands,
  ...SCORE_OPTIONS,
  born: birthday,
  line: checkLineOption(''),
  check: dateOption(''),
  age: text(''),
  died: dateOption(''),
  cause: text('', { maxLength: 100 }),
  party: text(''),
  player: text(''),
};
const NUMERIC_COLUMNS: readonly string[] = [...ABILITIES, 'potions', 'deathage', 'line'];

/** Matches the ".0" in "16.0" and the modifier in "15 (+1)". */
const NUMBER_SUFFIX = /[.,]00?$| ?\(([-+−–]\d\d?|0)\)$/;

const NO_PLAYER = /^(the )?(dm|gm|npc|dungeon master|game ?master|referee|nobody|none|tbd|tba)$/i;

export function hasPlayer({ player }: Cells): boolean {
  return player !== undefined && !NO_PLAYER.test(player);
}

export type RowValues = ArgumentsOf<typeof CELL_OPTIONS>;

/** Parses each cell as the matching command option, after removing spreadsheet formatting. */
export function readCells(cells: Cells): RowValues {
  const filled = Object.entries(cells).filter(([, cell]) => cell !== undefined);
  const plain = filled.map(([column, cell]) => {
    if (column === 'hidden') return [column, cell.replace(/^[x✓✔]$|^1\.0$/i, 'true').replace(/^0\.0$/, 'false')];
    return [column, NUMERIC_COLUMNS.includes(column) ? cell.normalize('NFKC').replace(NUMBER_SUFFIX, '') : cell];
  });
  return readOptions(CELL_OPTIONS, Object.fromEntries(plain));
}

export function readPlayer(
  { knowsUsersByName }: RowContext,
  typed: string | undefined,
  old?: Character,
): Pick<Edits, 'player' | 'playerLabel'> {
  if (typed === undefined) return {};
  if (!hasPlayer({ player: typed })) return { player: null, playerLabel: null };
  if (/^[\d.,]+e\+?\d+$/i.test(typed))
    refuseField('player', 'is an id that the spreadsheet has rounded. Write it as <@id>, or give a name.');
  const id = /^(?:<@!?)?(\d{15,20})>?$/.exec(typed)?.[1];
  if (id || knowsUsersByName) return { player: id ?? readField('player', typed, normaliseUserName) };
  const label = readField('player', typed, validateName);
  if (!old?.playerLabel) return { playerLabel: label };
  return lookupKey(typed) === lookupKey(old.playerLabel) ? {} : { player: null, playerLabel: label };
}

export function readAgeCell({ ruleset }: Campaign, race: Race, cell: string | undefined): AgeRange | undefined {
  return readField('age', cell, (typed) => parseAge(ruleset, race, typed));
}

export function applyCheckCells(draft: Draft, { line, check }: RowValues): void {
  if (line === undefined && check === undefined) return;
  if (!hasFateChecks(draft.character)) {
    refuseField(line ? 'line' : 'check', `is for fate checks, and ${describeMortality(draft.character)}. Empty it.`);
  }
  const old = fateChecksOf(draft.character);
  const due = readField('check', check, (typed) => parseDate(draft.campaign.calendar, typed));
  if ((line ?? old.line) !== old.line || (due ?? old.due) !== old.due) setPendingCheck(draft, line, due);
}

export function readFateCells(campaign: Campaign, { deathage: age, deathday: day }: RowValues): EnteredFate {
  if ((age ?? day) !== undefined && !hasSealedFate(campaign.ruleset)) {
    refuseField(
      age ? 'deathage' : 'deathday',
      `is for a death age, and ${describeMortality(campaign.ruleset)}. Empty it.`,
    );
  }
  return { age, day: readDayOfYear(campaign, 'deathday', day) };
}

export function readDeath({ calendar, today }: Campaign, { died }: RowValues, day: Day): PartialDate | undefined {
  if (saysAlive(died)) return undefined;
  if (saysDeadWithNoDate(died)) return dateOf(calendar, day);
  if (/^unk(nown|\.)?$/i.test(died ?? ''))
    refuseField('died', `${quoted(died ?? '')} does not say whether they are dead. Write x if they are, or empty it.`);
  return readField('died', died, (typed) => parsePartialDate(calendar, typed, today));
}

/** Returns the years of magical ageing in an exported row: its age minus the age implied by its date of birth. */
function magicYearsIn(
  calendar: Calendar,
  today: Day,
  born: PartialDate | undefined,
  age: AgeRange | undefined,
): number | undefined {
  if (born?.year === undefined || born.day === undefined || !age || age.min !== age.max) return undefined;
  return age.min - ageOn(calendar, lifetimeFromBirth(calendar, today, { ...born, year: born.year }, 0), today).age;
}

export function clockOfRow({ builder: { campaign }, defaults }: RowContext, { party }: Cells): Clock {
  return party === undefined ? clockOf(campaign, defaults.party) : findClock(campaign, party);
}

export function readRaceAndClasses(campaign: Campaign, cells: Cells): Pick<KnownBirth, 'race' | 'classes'> {
  const typed = readCells({ race: cells.race, livesas: cells.livesas, class: cells.class });
  const { race, classes = [] } = readCharacterFields(campaign, typed);
  return { race: race ?? refuseField('race', MISSING_RACE), classes };
}

export function addCharacterFromRow(context: RowContext, cells: Cells, rolled: RolledDates): Draft {
  const { builder } = context;
  const { campaign } = builder;
  const typed = readCells(cells);
  const fields = readCharacterFields(campaign, { ...typed, birthday: rolled.born ? undefined : typed.born });
  const race = fields.race ?? refuseField('race', MISSING_RACE);
  const age = rolled.age ?? readAgeCell(campaign, race.livesAs, typed.age);
  const clock = clockOfRow(context, cells);
  const when = rolled.died ?? readDeath(campaign, typed, clock.today);
  if (typed.cause && !when) refuseField('cause', CAUSE_WITHOUT_DEATH);
  const lastDay =
    when?.year === undefined ? clock.today : dayRangeOf(campaign.calendar, { ...when, year: when.year }).last;
  const magicYears = cells.stamp ? magicYearsIn(campaign.calendar, lastDay, fields.birthday, age) : undefined;
  const { player = null, playerLabel } = readPlayer(context, typed.player);
  const draft = draftNewCharacter(builder, {
    ...fields,
    name: typed.name ?? '',
    race,
    birthday: rolled.born ?? fields.birthday,
    classes: fields.classes ?? [],
    age: magicYears === undefined ? age : undefined,
    magicYears,
    player,
    playerLabel,
    party: clock.id,
    kind: typed.kind,
    hidden: typed.hidden ?? false,
    potions: typed.potions,
    died: when && { when, cause: typed.cause ?? rolled.cause ?? '' },
    rolled: { birth: rolled.birthSteps ?? [], death: rolled.deathSteps ?? [] },
    fate: readFateCells(campaign, typed),
    rollsConstitution: true,
  });
  applyCheckCells(draft, typed);
  return draft;
}
