import { type Calendar, type Day, isSameDay } from '../calendar/calendar.js';
import { type PartDate, parseDate, parsePartDate, spanOf } from '../calendar/parse-date.js';
import { draftNewCharacter } from '../campaign/add.js';
import type { Campaign } from '../campaign/campaign.js';
import type { ChangeBuilder, Draft } from '../campaign/change.js';
import type { Character } from '../campaign/character.js';
import { clockOf, findClock } from '../campaign/clocks.js';
import { die } from '../campaign/death.js';
import { applyEdits, type Edits } from '../campaign/edit.js';
import { ageOn, birthDateOf, lifetimeBornOn } from '../campaign/lifetime.js';
import { setPendingCheck } from '../campaign/mortality/due-check.js';
import { deathDateOf } from '../campaign/mortality/fate.js';
import { checksOf } from '../campaign/mortality/fate-checks.js';
import { overrideFate } from '../campaign/mortality/set-fate.js';
import type { EnteredFate } from '../campaign/mortality/way.js';
import { moveToClock } from '../campaign/parties.js';
import { formatNumber } from '../format.js';
import { keyOf, userNamed, validateName } from '../input/normalise.js';
import { CHARACTER_OPTIONS, readCharacterFields, readDayOfYear } from '../options/character-fields.js';
import { dateOption } from '../options/dates.js';
import { lineOption } from '../options/rules.js';
import { SCORE_OPTIONS } from '../options/scores.js';
import { inField, readField, refuseField } from '../refusal.js';
import { type AgeRange, isWithin, parseAge } from '../rules/age-range.js';
import { ABILITIES } from '../rules/ruleset.js';
import { describeWay, hasFateChecks, hasSealedFate } from '../rules/way-of-dying.js';
import { type ArgumentsOf, readOptions, text } from '../toolkit/options.js';
import type { Cells } from './columns.js';

/** What the rows of one import share. */
export interface RowContext {
  readonly builder: ChangeBuilder;
  readonly knowsUsersByName: boolean;
  /** The values for a new character's empty cells. */
  readonly defaults: { readonly race?: string; readonly hidden?: boolean; readonly party: string };
}

const { name, race, livesas, birthday, kind, tags, note, hidden, potions, deathage, deathday } = CHARACTER_OPTIONS;
const OPTIONS = {
  name,
  race,
  livesas,
  class: CHARACTER_OPTIONS.class,
  born: birthday,
  ...SCORE_OPTIONS,
  kind,
  tags,
  note,
  hidden,
  potions,
  deathage,
  deathday,
  line: lineOption(''),
  check: dateOption(''),
  age: text(''),
  died: dateOption(''),
  cause: text('', { longest: 100 }),
  party: text(''),
  player: text(''),
};
const NUMBERS: readonly string[] = [...ABILITIES, 'potions', 'deathage', 'line'];

type RowValues = ArgumentsOf<typeof OPTIONS>;

/**
 * Reads each cell with its command option, after removing what only a spreadsheet writes, such as the ".0" of "16.0".
 */
function readCells(cells: Cells): RowValues {
  const filled = Object.entries(cells).filter(([, cell]) => cell !== undefined);
  const plain = filled.map(([column, cell]) => {
    if (column === 'hidden') return [column, cell.replace(/^[x✓✔]$|^1\.0$/i, 'true').replace(/^0\.0$/, 'false')];
    return [column, NUMBERS.includes(column) ? cell.replace(/[.,]00?$/, '') : cell];
  });
  return readOptions(OPTIONS, Object.fromEntries(plain));
}

function readPlayer(
  { knowsUsersByName }: RowContext,
  typed: string | undefined,
  old?: Character,
): Pick<Edits, 'player' | 'playerLabel'> {
  if (typed === undefined) return {};
  if (/^[\d.,]+e\+?\d+$/i.test(typed))
    refuseField('player', 'is an id that the spreadsheet has rounded. Write it as <@id>, or give a name.');
  const id = /^(?:<@!?)?(\d{15,20})>?$/.exec(typed)?.[1];
  if (id || knowsUsersByName) return { player: id ?? readField('player', typed, userNamed) };
  const label = readField('player', typed, validateName);
  if (!old?.playerLabel) return { playerLabel: label };
  return keyOf(typed) === keyOf(old.playerLabel) ? {} : { player: null, playerLabel: label };
}

function setCheckFrom(draft: Draft, { line, check }: RowValues): void {
  if (line === undefined && check === undefined) return;
  if (!hasFateChecks(draft.character)) {
    refuseField(line ? 'line' : 'check', `is for fate checks, and ${describeWay(draft.character)}. Empty it.`);
  }
  const old = checksOf(draft.character);
  const due = readField('check', check, (typed) => parseDate(draft.campaign.calendar, typed));
  if ((line ?? old.line) !== old.line || (due ?? old.due) !== old.due) setPendingCheck(draft, line, due);
}

function fateFrom(campaign: Campaign, { deathage: age, deathday: day }: RowValues): EnteredFate {
  if ((age ?? day) !== undefined && !hasSealedFate(campaign.ruleset)) {
    refuseField(age ? 'deathage' : 'deathday', `is for a death age, and ${describeWay(campaign.ruleset)}. Empty it.`);
  }
  return { age, day: readDayOfYear(campaign, 'deathday', day) };
}

function readDeath({ calendar, today }: Campaign, { died }: RowValues): PartDate | undefined {
  if (/^(no?|false|alive|living)$/i.test(died ?? '')) return undefined;
  if (/^(y|yes|x|true|dead|died|deceased)$/i.test(died ?? ''))
    refuseField('died', 'needs to say when. A year will do.');
  return readField('died', died, (typed) => parsePartDate(calendar, typed, today));
}

function updateDeath(draft: Draft, typed: RowValues): void {
  const { campaign, character } = draft;
  const { death } = character;
  const when = readDeath(campaign, typed);
  const cause = typed.cause ?? death?.cause ?? '';
  const span = when?.year === undefined ? undefined : spanOf(campaign.calendar, { ...when, year: when.year });
  if (when && !(death && span && death.day >= span.first && death.day <= span.last))
    inField('died', () => die(draft, cause, when));
  else if (death && cause !== death.cause) {
    draft.update({ death: { ...death, cause, hidden: character.hidden } });
    draft.record({ type: 'died', age: death.age, cause, on: death.day });
  } else if (!death && typed.cause) refuseField('cause', 'is given for someone who is alive. Fill in when they died.');
}

/** The years of magic in an exported age: what it has beyond the date of birth. */
function magicYearsIn(
  calendar: Calendar,
  today: Day,
  born: PartDate | undefined,
  age: AgeRange | undefined,
): number | undefined {
  if (born?.year === undefined || born.day === undefined || !age || age.least !== age.most) return undefined;
  return age.least - ageOn(calendar, lifetimeBornOn(calendar, today, { ...born, year: born.year }, 0), today).age;
}

export function addCharacterFromRow(reading: RowContext, cells: Cells): Draft {
  const { builder, defaults } = reading;
  const { campaign } = builder;
  const typed = readCells(cells);
  const fields = readCharacterFields(campaign, { ...typed, race: typed.race ?? defaults.race, birthday: typed.born });
  const race =
    fields.race ?? refuseField('race', 'is empty. Fill it in, or give race: to the command for all such rows.');
  const age = readField('age', typed.age, (text) => parseAge(campaign.ruleset, race.livesAs, text));
  const clock = typed.party === undefined ? clockOf(campaign, defaults.party) : findClock(campaign, typed.party);
  const when = readDeath(campaign, typed);
  if (typed.cause && !when) refuseField('cause', 'is given for someone who is alive. Fill in when they died.');
  const lastDay = when?.year === undefined ? clock.today : spanOf(campaign.calendar, { ...when, year: when.year }).last;
  const magicYears = cells.stamp ? magicYearsIn(campaign.calendar, lastDay, fields.birthday, age) : undefined;
  const { player = null, playerLabel } = readPlayer(reading, typed.player);
  const draft = draftNewCharacter(builder, {
    ...fields,
    name: typed.name ?? '',
    race,
    classes: fields.classes ?? [],
    age: magicYears === undefined ? age : undefined,
    magicYears,
    player,
    playerLabel,
    party: clock.id,
    kind: typed.kind,
    hidden: typed.hidden ?? defaults.hidden ?? false,
    potions: typed.potions,
    died: when && { when, cause: typed.cause ?? '' },
    fate: fateFrom(campaign, typed),
    rollsConstitution: true,
  });
  setCheckFrom(draft, typed);
  return draft;
}

/** An age or a date of birth that agrees with the character's own is no edit. */
function lifeEdits(
  { campaign, character, age: now, race }: Draft,
  typed: RowValues,
  born?: PartDate,
): Pick<Edits, 'age' | 'birthday'> {
  const present = character.death?.age ?? now;
  const range = readField('age', typed.age, (text) => parseAge(campaign.ruleset, race, text));
  const age = isWithin(present, range) ? undefined : range;
  if (age && age.least !== age.most)
    refuseField(
      'age',
      `${character.name} is ${formatNumber(present)}, and is never rolled again. Give an exact age, or empty it.`,
    );
  const old = birthDateOf(character);
  const isSame = (['year', 'month', 'day'] as const).every((part) => (born?.[part] ?? old[part]) === old[part]);
  return { age: age && age.least + now - present, birthday: isSame ? undefined : born };
}

/** `cells` holds only those that differ from what an export would write. */
export function updateCharacterFromRow(reading: RowContext, old: Character, cells: Cells): Draft {
  const draft = reading.builder.draft(old);
  const { campaign } = draft;
  const typed = readCells(cells);
  const { birthday: born, ...fields } = readCharacterFields(campaign, { ...typed, birthday: typed.born }, old);
  const { name, kind, hidden, potions } = typed;
  applyEdits(draft, {
    ...fields,
    ...lifeEdits(draft, typed, born),
    ...readPlayer(reading, typed.player, old),
    name,
    kind,
    hidden,
    potions,
  });
  setCheckFrom(draft, typed);
  const { age, day } = fateFrom(campaign, typed);
  const fate = (age ?? day) !== undefined && deathDateOf(draft.character);
  if (fate && !((age ?? fate.age) === fate.age && isSameDay(day ?? fate.day, fate.day)))
    overrideFate(draft, { age, day }, false);
  updateDeath(draft, typed);
  const clock = typed.party === undefined ? undefined : findClock(campaign, typed.party);
  if (clock && clock.id !== old.party) moveToClock(reading.builder, [draft], clock);
  return draft;
}
