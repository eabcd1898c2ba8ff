import type { Day } from '../../calendar/calendar.js';
import { formatDate } from '../../calendar/format.js';
import { LIMITS, refuse, refuseField } from '../../common/index.js';
import { deathAgeRules } from '../../rules/death-age.js';
import {
  type CheckInterval,
  type CheckResult,
  fateCheckRules,
  isReconstructedLine,
  lineAfterBeingRaised,
  lineAfterSurviving,
  nextCheckDay,
  requireConstitution,
  rollCheck,
  rollCheckInterval,
} from '../../rules/fate-checks.js';
import { constitutionByAge, fateCheckOdds } from '../../rules/odds/fate-check-odds.js';
import type { FateCheckRules } from '../../rules/ruleset.js';
import { describeMortality } from '../../rules/way-of-dying.js';
import { type Campaign, raceOf, type World } from '../campaign.js';
import { type Change, ChangeBuilder, type Draft } from '../change.js';
import { type Character, isAgeing, type Lifetime, stopsClock } from '../character.js';
import type { Sheet } from '../character-fields.js';
import { ageOf, ageOn, birthdayAt, todayOf, withoutMagic, yearAndDayOfAgeZero } from '../lifetime.js';
import type { FateChecks } from './state.js';
import { dieOfAge, type WayOfDying } from './way-of-dying.js';

export function fateChecksOf(character: Character | Sheet): FateChecks {
  const { name, mortality } = character;
  if (mortality.kind === 'fateChecks') return mortality;
  return refuse(`${name} makes no fate checks, because ${describeMortality(character)}.`);
}

export function pendingCheck(character: Character | Sheet): { line: number; due: Day } | undefined {
  const { mortality } = character;
  if (!isAgeing(character) || mortality.kind !== 'fateChecks' || mortality.due === null) return undefined;
  return { line: mortality.line, due: mortality.due };
}

export function isCheckDue(world: World, character: Character | Sheet): boolean {
  const pending = pendingCheck(character);
  return pending !== undefined && pending.due <= todayOf(world, character);
}

function setNextCheck(draft: Draft, line: number, due: Day | null, more?: Pick<FateChecks, 'isInPlay'>): void {
  draft.update({ mortality: { ...fateChecksOf(draft.character), line, due, ...more } });
}

function checkRulesOf({ campaign }: Draft): FateCheckRules {
  return fateCheckRules(campaign.ruleset);
}

function rollNextInterval(draft: Draft): CheckInterval {
  return rollCheckInterval(draft.nextRoller('line'), checkRulesOf(draft), fateChecksOf(draft.character).line);
}

function scheduleCheck(
  draft: Draft,
  { line, working }: CheckInterval,
  due: Day,
  remark?: 'passed' | 'fromRaising',
): void {
  setNextCheck(draft, line, due);
  draft.record({
    type: 'scheduled',
    line,
    due,
    reconstructed: isReconstructedLine(checkRulesOf(draft), line),
    remark,
    working,
  });
}

function scheduleCheckFrom(draft: Draft, from: Day): void {
  const wait = rollNextInterval(draft);
  scheduleCheck(draft, wait, nextCheckDay(draft.campaign.calendar, from, wait));
}

/** Schedules the checks of a character who is already old. We rule that any dated up to today count as passed. */
export function backfillPastChecks(draft: Draft, lifetime: Lifetime = draft.character): void {
  const isListed = draft.builder.countPassedChecks(draft.character, 0) < LIMITS.checksPerAdvance;
  let count = 0;
  // Someone who grew very old while death by old age was off could have thousands of checks, so skip the earliest.
  const { calendar } = draft.campaign;
  const earliestAge = ageOn(calendar, lifetime, draft.lastAgeingDay).age - LIMITS.ageUnderFateChecks;
  const first = birthdayAt(calendar, lifetime, Math.max(checkRulesOf(draft).firstAge, earliestAge));
  for (let due = first; due <= draft.lastAgeingDay; ) {
    const wait = rollNextInterval(draft);
    due = nextCheckDay(calendar, due, wait);
    if (due > draft.lastAgeingDay) {
      if (!isListed && count > 0) draft.record({ type: 'survivedMore', count });
      scheduleCheck(draft, wait, due);
    } else {
      count++;
      if (isListed) scheduleCheck(draft, wait, due, 'passed');
      setNextCheck(draft, lineAfterSurviving(checkRulesOf(draft), wait.line), null);
    }
  }
  draft.builder.countPassedChecks(draft.character, count);
}

/** Schedules a raised character's next check, counted from the failed one, or from today if it would be overdue. */
function scheduleAfterFailure(draft: Draft, failed: Day): void {
  const { calendar } = draft.campaign;
  const wait = rollNextInterval(draft);
  const due = nextCheckDay(calendar, failed, wait);
  if (due > draft.lastAgeingDay) scheduleCheck(draft, wait, due);
  else scheduleCheck(draft, wait, nextCheckDay(calendar, draft.lastAgeingDay, wait), 'fromRaising');
}

function needsNextCheck(draft: Draft): boolean {
  return fateChecksOf(draft.character).due === null && draft.age >= checkRulesOf(draft).firstAge;
}

/** Drops the pending check of someone now too young for checks. They roll the same line again when old enough. */
function dropCheckIfTooYoung(draft: Draft, ageBefore: number): void {
  const { line, due } = fateChecksOf(draft.character);
  const { firstAge } = checkRulesOf(draft);
  if (due === null || draft.age >= Math.min(firstAge, ageBefore)) return;
  setNextCheck(draft, line, null);
  draft.record({ type: 'checkDropped', line, firstAge });
}

/** A check whose date passed while it could not be rolled is due today. */
function makeMissedCheckDue(draft: Draft): void {
  const { line, due } = fateChecksOf(draft.character);
  if (due === null || due > draft.lastAgeingDay) return;
  setNextCheck(draft, line, draft.lastAgeingDay);
  if (isAgeing(draft.character)) draft.record({ type: 'checkDue', line });
}

export function resolveFateCheck(draft: Draft, label?: string): CheckResult {
  const rules = checkRulesOf(draft);
  const { line } = fateChecksOf(draft.character);
  const check = rollCheck(draft.nextRoller('check'), rules, requireConstitution(draft.character.scores));
  const { survived, step } = check;
  draft.record({ type: 'checked', line, survived, label, working: [step] });
  const next = survived ? lineAfterSurviving(rules, line) : lineAfterBeingRaised(rules, line);
  setNextCheck(draft, next, null, { isInPlay: true });
  if (survived) scheduleCheckFrom(draft, draft.today);
  else dieOfAge(draft, { lineIfRaised: next });
  return check;
}

/** From a set age, the character rolls a d100 against their Constitution, at shorter and shorter intervals. */
export const BY_FATE_CHECKS: WayOfDying = {
  initialState: ({ ruleset }, { scores }, { age, day }) => {
    if (age !== undefined || day) deathAgeRules(ruleset);
    requireConstitution(scores);
    return { kind: 'fateChecks', line: 1, due: null };
  },
  onJoin: backfillPastChecks,
  onAgeChange: (draft, { cause, from }) => {
    dropCheckIfTooYoung(draft, from);
    if (!needsNextCheck(draft)) return;
    if (cause === 'correction' && !fateChecksOf(draft.character).isInPlay)
      backfillPastChecks(draft, withoutMagic(draft.character));
    // Someone who is old enough only by magic has passed no checks.
    if (needsNextCheck(draft)) scheduleCheckFrom(draft, draft.lastAgeingDay);
  },
  onRaising: (draft, death) => {
    dropCheckIfTooYoung(draft, death.age);
    if (needsNextCheck(draft) && death.ofAge) scheduleAfterFailure(draft, death.day);
    else if (needsNextCheck(draft))
      scheduleCheckFrom(draft, birthdayAt(draft.campaign.calendar, draft.character, checkRulesOf(draft).firstAge));
    makeMissedCheckDue(draft);
  },

  onBecomingMortal: (draft) => {
    if (draft.character.death) return;
    dropCheckIfTooYoung(draft, Number.POSITIVE_INFINITY);
    if (needsNextCheck(draft) && fateChecksOf(draft.character).line === 1) backfillPastChecks(draft);
    else if (needsNextCheck(draft)) scheduleCheckFrom(draft, draft.lastAgeingDay);
    makeMissedCheckDue(draft);
  },

  onResuming: (draft, days) => {
    const { line, due } = fateChecksOf(draft.character);
    if (due !== null) setNextCheck(draft, line, due + days);
  },
  notableAges: (ruleset) => [fateCheckRules(ruleset).firstAge],
  nextEvent: (_campaign, character) => pendingCheck(character)?.due,
  settle: (draft, stopPolicy) => {
    if (stopsClock(draft.character) && stopPolicy !== 'nonstop') return 'check';
    resolveFateCheck(draft);
    return undefined;
  },
  publicPart: fateChecksOf,
  odds: (world, sheet) =>
    fateCheckOdds(world.calendar, fateCheckRules(world.ruleset), {
      ...fateChecksOf(sheet),
      ...yearAndDayOfAgeZero(sheet),
      age: ageOf(world, sheet).age,
      constitutionAt: constitutionByAge(world.ruleset, raceOf(world, sheet), sheet, sheet.magicYears),
    }),
};

export function rollDueCheck(
  campaign: Campaign,
  character: Character,
  dice?: string,
  label?: string,
): Change & { readonly check: CheckResult } {
  const { firstAge } = fateCheckRules(campaign.ruleset);
  const { name, death, hidden } = character;
  if (death) refuse(`${name} is dead, and makes no checks until raised.`);
  if (character.pausedOn !== null) refuse(`${name} is paused, and makes no checks until resumed.`);
  fateChecksOf(character);
  const { due } = pendingCheck(character) ?? refuse(`${name} has no check yet: they begin at ${firstAge}.`);
  if (!isCheckDue(campaign, character))
    refuse(`${name} has no check due. The next is on ${formatDate(campaign.calendar, due)}.`);
  const builder = new ChangeBuilder(campaign, dice);
  const check = resolveFateCheck(builder.draft(character), label);
  return { ...builder.finish({ type: 'check', name }, hidden), check };
}

/** Sets the pending check's line number or date, for example for a character who survived checks in another game. */
export function setPendingCheck(draft: Draft, line?: number, date?: Day): void {
  const { campaign, character } = draft;
  const { firstAge, lines } = fateCheckRules(campaign.ruleset);
  if (line !== undefined && line > lines.length) {
    refuseField('line', `There is no check number ${line}. They run from 1 to ${lines.length}.`);
  }
  if (date !== undefined && character.pausedOn !== null)
    refuseField('date', `${character.name} is paused. Resume them first.`);
  if (date !== undefined && date < draft.today) {
    refuseField('date', `has passed. Give today, ${formatDate(campaign.calendar, draft.today)}, or a later one.`);
  }
  if (date !== undefined && draft.age < firstAge) {
    refuseField(
      'date',
      `${character.name} is under ${firstAge}, so a check cannot have a date yet. Give only line:, or edit the age first.`,
    );
  }
  const old = fateChecksOf(character);
  const set = { line: line ?? old.line, due: date ?? old.due };
  setNextCheck(draft, set.line, set.due, { isInPlay: true });
  draft.record({ type: 'checkSet', ...set });
}
