import {
  dateJson,
  dayOfYearJson,
  formatCalendarDate,
  formatDate,
  formatDayOfYear,
  writtenYear,
} from '../calendar/format.js';
import type { Campaign } from '../campaign/campaign.js';
import { isGm, raceOf, type World } from '../campaign/campaign.js';
import { characterById, knownTo, labelOf } from '../campaign/cast.js';
import type { Kind, UserId } from '../campaign/character.js';
import { isAgeing, isAuto } from '../campaign/character.js';
import { clockOf } from '../campaign/clocks.js';
import type { Relation } from '../campaign/family.js';
import { relativesOf } from '../campaign/family.js';
import { ageOf, birthDateOf, daysToNextAge, yearsSinceBirth } from '../campaign/lifetime.js';
import type { DayRange } from '../campaign/milestones.js';
import { earlierBodyOn, lastAliveIn } from '../campaign/milestones.js';
import type { DeathDate, Seal } from '../campaign/mortality/fate.js';
import { type FateChecks, isDue, pendingCheck } from '../campaign/mortality/fate-checks.js';
import type { VisibleSheet } from '../campaign/table-view.js';
import { type Sheet, sealOn, type TableView } from '../campaign/table-view.js';
import { counted, formatNumber, signed, someNames } from '../format.js';
import {
  type Block,
  bold,
  factLines,
  type Line,
  labelled,
  notes,
  type PublicReply,
  type ReplyAbout,
  replyAbout,
  type SecretReply,
  type Span,
} from '../reply.js';
import { categoryAt, isChild } from '../rules/categories.js';
import { fateCheckRules } from '../rules/fate-checks.js';
import { namedRace } from '../rules/race-names.js';
import { ABILITIES, raceAndClassLabel } from '../rules/ruleset.js';
import { formatScores } from '../rules/scores.js';
import { proofBlocks } from './events.js';
import { publicReply, secretReply } from './frames.js';
import { describeDeath } from './sentences.js';

function standing(world: World, sheet: Sheet): { age: number; category: string } {
  const { age } = ageOf(world, sheet);
  const race = raceOf(world, sheet);
  return { age, category: isChild(race, age, sheet.classes) ? 'Child' : categoryAt(world.ruleset, race, age) };
}

export function nextCheckJson({ calendar }: World, sheet: Sheet): object | undefined {
  const check = pendingCheck(sheet);
  return check && { line: check.line, date: dateJson(calendar, check.due) };
}

/** What `--json` gives a user for one character. */
export function sheetJson(world: Campaign, sheet: Sheet, user: UserId): object {
  const names = (relation: Relation): string[] =>
    relativesOf(knownTo(world, user), sheet, relation).map((each) => each.name);
  const { calendar } = world;
  const { name, race, classes, player, hidden, kind, tags, scores } = sheet;
  // A GM knows the cause of a death that the table did not see.
  const { death } = (isGm(world, user) && characterById(world, sheet.id)) || sheet;
  const { age } = ageOf(world, sheet);
  return {
    name,
    age,
    category: categoryAt(world.ruleset, raceOf(world, sheet), age),
    child: isChild(raceOf(world, sheet), age, classes),
    alive: !death,
    scores: Object.fromEntries(ABILITIES.map((ability) => [ability, scores[ability]])),
    exceptionalStrength: scores.exceptional,
    race,
    classes,
    player,
    hidden,
    party: clockOf(world, sheet.party).name,
    kind,
    tags,
    auto: isAuto(sheet),
    paused: sheet.pausedOn !== null,
    parents: names('parents'),
    spouses: names('spouses'),
    livesAs: sheet.livesAs ?? undefined,
    playerLabel: sheet.playerLabel ?? undefined,
    born: { year: writtenYear(calendar, birthDateOf(sheet).year), ...dayOfYearJson(calendar, sheet.birthday) },
    birthday: dayOfYearJson(calendar, sheet.birthday),
    died: death ? { date: dateJson(calendar, death.day), age: death.age, cause: death.cause } : undefined,
    seal: sealOn(sheet),
    nextCheck: nextCheckJson(world, sheet),
  };
}

function checkLines(world: World, sheet: Sheet, { line, due }: FateChecks): Line[] {
  if (sheet.death) return [labelled('Fate checks', `they go on at line ${line} if raised`)];
  if (due !== null && sheet.pausedOn !== null)
    return [labelled('Next check', `${counted(due - sheet.pausedOn, 'day')} after resuming (line ${line})`)];
  if (due === null)
    return [labelled('Fate checks', `line ${line} is rolled at ${fateCheckRules(world.ruleset).firstAge}`)];
  return [
    labelled(
      'Next check',
      `${formatDate(world.calendar, due)} (line ${line})${isDue(world, sheet) ? ', due now' : ''}`,
    ),
  ];
}

function sealBlocks({ calendar }: World, { seal, revealed }: Seal): Block[] {
  if (!revealed) return proofBlocks(seal);
  const dies = ({ age, day }: DeathDate): string => `to die ${describeDeath(calendar, age, day)}`;
  const sealed = `sealed ${dies(revealed.rolled)}`;
  return [
    labelled('Revealed', revealed.set ? `set by the GM ${dies(revealed.set)}; first ${sealed}` : sealed),
    ...proofBlocks(seal, revealed.opening),
  ];
}

const KIND_NAMES: Readonly<Record<Kind, string>> = { pc: '', henchman: 'henchman', npc: 'NPC' };

export function playedBy({ player, playerLabel }: Sheet): Span {
  return player === null ? (playerLabel ?? 'the GM') : { user: player };
}

function describePause(table: TableView, sheet: Sheet): string | undefined {
  const { pausedOn, pauseReason, pauseHidden, hidden } = sheet;
  if (pausedOn === null) return undefined;
  const standing = `${counted(daysToNextAge(table, sheet), 'day')} short of ${formatNumber(ageOf(table, sheet).age + 1)}`;
  if (pauseHidden && !hidden) return standing;
  return `since ${formatDate(table.calendar, pausedOn)}${pauseReason && ` (${pauseReason})`}, ${standing}`;
}

export function sheetReply<Whose extends Sheet>(table: TableView, sheet: Whose): ReplyAbout<Whose> {
  const { calendar, ruleset } = table;
  const { age, category } = standing(table, sheet);
  const { death, magicYears, potions, mortality, ageing, pausedOn } = sheet;
  const names = (relation: Relation): string =>
    sheet[relation].length > 0 ? someNames(relativesOf(table.sheets, sheet, relation)) : '';
  const older = !isAgeing(sheet)
    ? ''
    : `; turns ${formatNumber(age + 1)} in ${counted(daysToNextAge(table, sheet), 'day')}`;
  const body = [
    [
      `${raceAndClassLabel(namedRace(ruleset, sheet.race, sheet.livesAs), sheet.classes)}${sheet.kind === 'pc' ? '' : `, ${KIND_NAMES[sheet.kind]}`}, played by `,
      playedBy(sheet),
    ],
    ...factLines([
      [
        'Died',
        death !== null &&
          `${formatDate(calendar, death.day)}${death.cause && ` (${death.cause})`}; would be ${formatNumber(age)} now`,
      ],
      ['Born', formatCalendarDate(calendar, birthDateOf(sheet)) + older],
      ['Ages on', ageing !== null && pausedOn === null && formatDayOfYear(calendar, ageing)],
      ['Paused', describePause(table, sheet)],
      ['Parents', names('parents')],
      ['Married to', names('spouses')],
      ['Magic', magicYears !== 0 && `${signed(magicYears)} on ${counted(age - magicYears, 'year')} lived`],
      ['Longevity potions', potions.drunk > 0 && formatNumber(potions.drunk)],
      ['Scores', formatScores(sheet.scores)],
      ['Party', table.parties.length > 0 && clockOf(table, sheet.party).name],
      ['Tags', sheet.tags.join(', ')],
      ['Auto', sheet.auto === true && 'the clock does not stop for them'],
    ]),
    ...(mortality.kind === 'deathAge' ? sealBlocks(table, mortality) : checkLines(table, sheet, mortality)),
  ];
  const state = death ? `dead at ${formatNumber(death.age)}` : `${formatNumber(age)}, ${category}`;
  return replyAbout(sheet, publicReply(table, `${labelOf(sheet)}, ${state}`, body, death ? 'death' : 'life'));
}

/** The years since someone's birth, on the last day of a period that they were alive. */
export function ageIn(world: World, sheet: Sheet, period: DayRange): number {
  return yearsSinceBirth(world.calendar, sheet, lastAliveIn(world, sheet, period) ?? period.last);
}

function listLines(world: World, sheets: readonly Sheet[], then?: DayRange): Line[] {
  return sheets.map((sheet) => {
    const { age, category } = standing(world, sheet);
    const state = sheet.death
      ? `dead at ${formatNumber(sheet.death.age)}`
      : `${formatNumber(age)}, ${category}${sheet.pausedOn === null ? '' : ', paused'}`;
    const body = then && earlierBodyOn(sheet, lastAliveIn(world, sheet, then) ?? then.last);
    return [
      bold(sheet.name),
      `: ${(body ?? sheet).race}, ${then ? `then ${formatNumber(ageIn(world, sheet, then))}` : state} · `,
      sheet.kind === 'npc' ? KIND_NAMES.npc : playedBy(sheet),
    ];
  });
}

/** `sheets` is one page of the `count`. */
export function listReply(
  table: TableView,
  sheets: readonly VisibleSheet[],
  count: number,
  then?: DayRange,
): PublicReply {
  const none =
    table.sheets.length > 0 ? 'Nobody fits that.' : 'Add one with /character add, or a whole cast with /roster import.';
  return publicReply(
    table,
    counted(count, 'character') + (then ? ' alive then' : ''),
    count > 0 ? listLines(table, sheets, then) : notes(none),
  );
}

export function hiddenListReply(world: World, sheets: readonly Sheet[], count: number, then?: DayRange): SecretReply {
  return secretReply(world, counted(count, 'hidden character'), listLines(world, sheets, then));
}
