import { addYears } from '../../calendar/arithmetic.js';
import type { Calendar, Day } from '../../calendar/calendar.js';
import { displayYearOn, formatDate, missingEraHint, validateYear } from '../../calendar/format.js';
import { nextOccurrence } from '../../calendar/repeats.js';
import { formatNumber, LIMITS, refuse } from '../../common/index.js';
import type { Campaign, Clock } from '../campaign.js';
import { type Change, ChangeBuilder } from '../change.js';
import { type Character, isAgeing, stopsClock } from '../character.js';
import { isCheckDue } from '../mortality/fate-checks.js';
import type { StoppingPolicy } from '../mortality/way-of-dying.js';
import { clockOf, MAIN_CLOCK, settingsWithToday, withEntry } from './clocks.js';
import { type DayReached, liveThrough } from './live-through.js';
import { fireReminders, isSecretReminder, remindersOfClock } from './reminders.js';

export interface ClockAdvance {
  readonly clock: string;
  readonly from: Day;
  readonly target: Day;
  /** Why the clock stopped where it did. The players are not told when a `secret` reminder stopped it. */
  readonly stop?: DayReached['stop'] | 'reminder' | 'secret';
  /** The clock is a party's, and moved only to keep up with the main clock. */
  readonly isCatchUp?: boolean;
}

export function refuseTooFar(): never {
  return refuse(`One advance covers at most ${formatNumber(LIMITS.yearsAtOnce)} years. Advance in smaller steps.`);
}

export function validateTarget(calendar: Calendar, today: Day, target: Day): void {
  if (target <= today) {
    refuse(
      `Time only moves forward, and today is ${formatDate(calendar, today)}. To go back, use /time back or /campaign undo.${missingEraHint(calendar, today)}`,
    );
  }
  if (target > addYears(calendar, today, LIMITS.yearsAtOnce)) refuseTooFar();
  validateYear(displayYearOn(calendar, target));
}

/** Moves one clock, with its characters and its reminders, towards a day. Only a character can stop it short. */
function moveClock(builder: ChangeBuilder, clock: string, to: Day, stopPolicy: StoppingPolicy): DayReached {
  const { campaign } = builder;
  const drafts = builder
    .everyone()
    .filter((each) => each.party === clock && (isAgeing(each) || each.house))
    .map((each) => builder.draft(each));
  const arrival = liveThrough(drafts, clockOf(campaign, clock).today, to, stopPolicy);
  builder.updateSettings(settingsWithToday(campaign, clock, arrival.day));
  fireReminders(builder, clockOf(builder.campaign, clock));
  return arrival;
}

/** Moves one clock until it reaches its target, or a character or a reminder stops it. */
function advanceClock(builder: ChangeBuilder, clock: string, target: Day, stopPolicy: StoppingPolicy): ClockAdvance {
  const { campaign } = builder;
  const { calendar } = campaign;
  const from = clockOf(campaign, clock).today;
  validateTarget(calendar, from, target);
  const stopping = remindersOfClock(campaign, clock).filter(({ stops }) => stops && stopPolicy !== 'nonstop');
  const end = Math.min(target, ...stopping.map((reminder) => nextOccurrence(calendar, reminder)));
  const arrival = moveClock(builder, clock, end, stopPolicy);
  const stoppedBy = stopping.filter((reminder) => nextOccurrence(calendar, reminder) === end);
  if (arrival.stop || stoppedBy.length === 0) return { clock, from, target, stop: arrival.stop };
  const isSecret = stoppedBy.every((reminder) => isSecretReminder(campaign, reminder));
  return { clock, from, target, stop: isSecret ? 'secret' : 'reminder' };
}

/** Brings these parties up to the main clock's date, and returns an entry for each one that moved. */
function catchUp(builder: ChangeBuilder, parties: readonly Clock[], stopPolicy: StoppingPolicy): ClockAdvance[] {
  const { calendar, today } = builder.campaign;
  const moves: ClockAdvance[] = [];
  for (const { id: clock, today: from } of parties.filter((party) => party.today < today)) {
    const furthest = Math.min(today, addYears(calendar, from, LIMITS.yearsAtOnce));
    const { day, stop } = moveClock(builder, clock, furthest, stopPolicy === 'stopping' ? 'catchingUp' : stopPolicy);
    if (day > from) moves.push({ clock, from, target: day, stop, isCatchUp: true });
  }
  return moves;
}

/** Returns one entry for each clock, merging the two of a party that was advanced and then also had to catch up. */
function mergeMovesByClock(advanced: readonly ClockAdvance[], caughtUp: readonly ClockAdvance[]): ClockAdvance[] {
  const moves = new Map(advanced.map((move) => [move.clock, move]));
  for (const move of caughtUp) moves.set(move.clock, { ...move, from: moves.get(move.clock)?.from ?? move.from });
  return [...moves.values()];
}

export function charactersBlocking(campaign: Campaign, clock: string): Character[] {
  return campaign.characters.filter((each) => each.party === clock && stopsClock(each) && isCheckDue(campaign, each));
}

export interface Advance extends Change {
  readonly moves: readonly ClockAdvance[];
}

/** Moves each clock towards its target, as one change. With `together`, the parties then catch up. */
export function advanceClocks(
  campaign: Campaign,
  targets: readonly Pick<ClockAdvance, 'clock' | 'target'>[],
  stopPolicy: StoppingPolicy,
): Advance {
  const builder = new ChangeBuilder(campaign);
  const advanced = targets.map(({ clock, target }) => advanceClock(builder, clock, target, stopPolicy));
  const hasMainClockMoved = campaign.together && builder.campaign.today > campaign.today;
  const moves = mergeMovesByClock(
    advanced,
    hasMainClockMoved ? catchUp(builder, builder.campaign.parties, stopPolicy) : [],
  );
  // The target of an advance that stopped short is saved, so that a Continue button can offer the rest.
  for (const { clock, target, stop } of advanced) {
    const isShort = clockOf(builder.campaign, clock).today < target && stop !== 'secret' && stopPolicy !== 'running';
    const unreachedTargets = withEntry(builder.campaign.unreachedTargets, clock, isShort ? target : undefined);
    builder.updateSettings({ unreachedTargets });
  }
  const [only, another] = advanced;
  if (!only || another) return { ...builder.finish({ type: 'advanceAll' }, false), moves };
  const { name, today } = clockOf(builder.campaign, only.clock);
  const party = only.clock === MAIN_CLOCK ? undefined : name;
  return { ...builder.finish({ type: 'advance', from: only.from, to: today, party }, false), moves };
}

/** Sets whether the parties move with the main clock. If they do, the parties' own running clocks are removed. */
export function settingsWithTogether(campaign: Campaign, together: boolean): Pick<Campaign, 'together' | 'running'> {
  const { running } = campaign;
  return { together, running: together ? withEntry({}, MAIN_CLOCK, running[MAIN_CLOCK]) : running };
}

export function isPartyFreeToCatchUp(campaign: Campaign, clock: string): boolean {
  const party = campaign.parties.find(({ id }) => id === clock);
  return party !== undefined && party.today < campaign.today && charactersBlocking(campaign, clock).length === 0;
}

/** Advances the parties that a change has left behind the main clock, unless the GM put them there on purpose. */
export function catchUpAfter(before: Campaign, { campaign, action }: Change): Advance | undefined {
  if (!campaign.together || action.type === 'back' || action.type === 'addParty') return undefined;
  const freed = campaign.parties.filter(
    ({ id }) => isPartyFreeToCatchUp(campaign, id) && !isPartyFreeToCatchUp(before, id),
  );
  const builder = new ChangeBuilder(campaign);
  const moves = catchUp(builder, freed, 'catchingUp');
  return moves.length > 0 ? { ...builder.finish(action, false), moves } : undefined;
}

export function withCatchUp(change: Change, { campaign, news, fired, moves }: Advance): Change {
  const inNews = new Set(change.news.map(({ id }) => id));
  const caughtUp = campaign.characters
    .filter(({ id, party }) => !inNews.has(id) && moves.some(({ clock }) => clock === party))
    .map(({ id }) => id);
  return { ...change, campaign, news: [...change.news, ...news], fired: [...change.fired, ...fired], caughtUp };
}
