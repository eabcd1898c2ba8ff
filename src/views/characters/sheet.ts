import {
  dateJson,
  dayOfYearJson,
  displayYear,
  formatCalendarDate,
  formatDate,
  formatDayOfYear,
} from '../../calendar/format.js';
import { type Campaign, isGm, raceOf, type World } from '../../campaign/campaign.js';
import { characterById, charactersVisibleTo, labelOf } from '../../campaign/cast.js';
import { isAgeing, isAuto, type Kind, type Relation, type UserId } from '../../campaign/character.js';
import type { Sheet } from '../../campaign/character-fields.js';
import { relativesOf } from '../../campaign/family/links.js';
import { ageOf, birthDateOf, daysToNextAge } from '../../campaign/lifetime.js';
import { isCheckDue, pendingCheck } from '../../campaign/mortality/fate-checks.js';
import type { DeathDate, FateChecks, PublicMortality, Seal } from '../../campaign/mortality/state.js';
import { sealOfSheet, type TableView } from '../../campaign/table-view.js';
import { clockOf } from '../../campaign/time/clocks.js';
import { compact, formatNumber, formatSigned, namesOf, pick, pluralise, shortNameList } from '../../common/index.js';
import { type Block, factLines, labelled, type TextSpan } from '../../reply.js';
import { categoryNameAt, isChild } from '../../rules/categories.js';
import { fateCheckRules } from '../../rules/fate-checks.js';
import { namedRace } from '../../rules/race-names.js';
import { ABILITIES, raceAndClassLabel } from '../../rules/ruleset.js';
import { formatScores } from '../../rules/scores.js';
import { byWayOfDying } from '../../rules/way-of-dying.js';
import { sealAndOpeningBlocks } from '../news/seals.js';
import { describeDeath } from '../news/sentences.js';
import { publicReply, type ReplyAbout, replyAbout } from '../replies.js';
import { rollBlocks } from '../roll-steps.js';
import { describePartyDate } from '../time/party-dates.js';

export function categoryOnSheet(world: World, sheet: Sheet, age: number): string {
  const race = raceOf(world, sheet);
  return isChild(race, age, sheet.classes) ? 'Child' : categoryNameAt(world.ruleset, race, age);
}

/** Describes a character as "32, Mature" or "dead at 71". */
export function describeState(world: World, sheet: Sheet, age: number = ageOf(world, sheet).age): string {
  if (sheet.death) return `dead at ${formatNumber(sheet.death.age)}`;
  return `${formatNumber(age)}, ${categoryOnSheet(world, sheet, age)}${sheet.pausedOn === null ? '' : ', paused'}`;
}

function describeNextCheck(world: World, sheet: Sheet, { due }: FateChecks): string {
  if (sheet.death) return 'only if they are raised';
  if (due === null) return `some time after they turn ${fateCheckRules(world.ruleset).firstAge}`;
  if (sheet.pausedOn !== null) return `${pluralise(due - sheet.pausedOn, 'day')} after the pause ends`;
  return isCheckDue(world, sheet) ? 'due now' : formatDate(world.calendar, due);
}

function sealBlocks(world: World, { seal, revealed }: Seal): Block[] {
  if (!revealed) return sealAndOpeningBlocks(seal);
  const dies = ({ age, day }: DeathDate): string => `to die ${describeDeath(world.calendar, age, day)}`;
  const sealed = dies(revealed.rolled);
  return [
    labelled('Fate', revealed.set ? `set by the GM ${dies(revealed.set)}. The sealed fate was ${sealed}` : sealed),
    ...rollBlocks(world, revealed.rolled.working),
    ...sealAndOpeningBlocks(seal, revealed.opening),
  ];
}

export const KIND_NAMES: Readonly<Record<Kind, string>> = { pc: '', henchman: 'henchman', npc: 'NPC' };

export function playedBy({ player, playerLabel }: Pick<Sheet, 'player' | 'playerLabel'>): TextSpan {
  return player === null ? (playerLabel ?? 'the GM') : { user: player };
}

function describePause(table: TableView, sheet: Sheet): string | undefined {
  const { pausedOn, pauseReason, pauseHidden, hidden } = sheet;
  if (pausedOn === null) return undefined;
  const untilBirthday = `${pluralise(daysToNextAge(table, sheet), 'day')} short of ${formatNumber(ageOf(table, sheet).age + 1)}`;
  if (pauseHidden && !hidden) return untilBirthday;
  return `since ${formatDate(table.calendar, pausedOn)}${pauseReason && ` (${pauseReason})`}, ${untilBirthday}`;
}

export function sheetReply<AnySheet extends Sheet>(table: TableView, sheet: AnySheet): ReplyAbout<AnySheet> {
  const { calendar, ruleset } = table;
  const { age, lived } = ageOf(table, sheet);
  const { death, magicYears, potions, ageing, pausedOn, house } = sheet;
  const names = (relation: Relation): string =>
    sheet[relation].length > 0 ? shortNameList(relativesOf(table.sheets, sheet, relation)) : '';
  const nextBirthday = !isAgeing(sheet)
    ? ''
    : `; turns ${formatNumber(age + 1)} in ${pluralise(daysToNextAge(table, sheet), 'day')}`;
  const raceAndClass = raceAndClassLabel(namedRace(ruleset, sheet.race, sheet.livesAs), sheet.classes);
  const wouldBe = age === death?.age ? '' : `; would be ${formatNumber(age)} now`;
  const party = clockOf(table, sheet.party);
  const kind = sheet.kind === 'pc' ? '' : `, ${KIND_NAMES[sheet.kind]}`;
  const body = [
    [`${raceAndClass}${kind}, played by `, playedBy(sheet)],
    ...factLines([
      ['Died', death !== null && `${formatDate(calendar, death.day)}${death.cause && ` (${death.cause})`}${wouldBe}`],
      ['Born', formatCalendarDate(calendar, birthDateOf(sheet)) + nextBirthday],
      ['Turns a year older on', ageing !== null && pausedOn === null && formatDayOfYear(calendar, ageing)],
      ['Paused', describePause(table, sheet)],
      ['Parents', names('parents')],
      ['Married to', names('spouses')],
      ['House', house !== null && `${house.name}, ${house.isOfBlood ? 'by blood' : 'by marriage'}`],
      ['Magical years', magicYears !== 0 && `${formatSigned(magicYears)} (has lived ${formatNumber(lived)})`],
      ['Longevity potions', potions.drunk > 0 && formatNumber(potions.drunk)],
      ['Scores', formatScores(sheet.scores)],
      ['Party', table.parties.length > 0 && compact([party.name, describePartyDate(table, party)]).join(', ')],
      ['Tags', sheet.tags.join(', ')],
      ['Auto', sheet.auto === true && 'the bot rolls their checks, and time does not stop for them'],
    ]),
    ...byWayOfDying<PublicMortality, Block[]>(sheet, {
      deathAge: (seal) => sealBlocks(table, seal),
      fateChecks: (checks) => [
        labelled('Next fate check', `${describeNextCheck(table, sheet, checks)} (check number ${checks.line})`),
      ],
      never: () => [labelled('Old age', raceOf(table, sheet).ageless ? 'never comes' : 'is off in this campaign')],
    }),
  ];
  const state = describeState(table, { ...sheet, pausedOn: null }, age);
  return replyAbout(sheet, publicReply(table, `${labelOf(sheet)}, ${state}`, body, death ? 'death' : 'life'));
}

export function nextCheckJson({ calendar }: World, sheet: Sheet): object | undefined {
  const check = pendingCheck(sheet);
  return check && { line: check.line, date: dateJson(calendar, check.due) };
}

export function sheetJson(world: Campaign, sheet: Sheet, user: UserId): object {
  const names = (relation: Relation): string[] =>
    namesOf(relativesOf(charactersVisibleTo(world, user), sheet, relation));
  const { calendar } = world;
  const { name, race, classes, player, hidden, kind, tags, scores } = sheet;
  // A GM knows the cause of a death that the table did not see.
  const { death } = (isGm(world, user) && characterById(world, sheet.id)) || sheet;
  const { age } = ageOf(world, sheet);
  return {
    name,
    age,
    category: categoryNameAt(world.ruleset, raceOf(world, sheet), age),
    child: isChild(raceOf(world, sheet), age, classes),
    alive: !death,
    scores: pick(scores, ABILITIES),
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
    house: sheet.house?.name ?? null,
    livesAs: sheet.livesAs ?? undefined,
    playerLabel: sheet.playerLabel ?? undefined,
    born: { year: displayYear(calendar, sheet.birthYear), ...dayOfYearJson(calendar, sheet.birthday) },
    birthday: dayOfYearJson(calendar, sheet.birthday),
    died: death ? { date: dateJson(calendar, death.day), age: death.age, cause: death.cause } : undefined,
    seal: sealOfSheet(sheet),
    nextCheck: nextCheckJson(world, sheet),
  };
}

export function charactersJson(campaign: Campaign, sheets: readonly Sheet[], user: UserId): object {
  const characters = sheets.map((sheet) => sheetJson(campaign, sheet, user));
  return (characters.length === 1 && characters[0]) || { characters };
}
