import { isDeepStrictEqual } from 'node:util';
import type { Calendar, Day } from '../../calendar/calendar.js';
import { compact, memoizeByObject } from '../../common/index.js';
import type { Roller } from '../../dice/roller.js';
import {
  type FamilyPace,
  familyPaceOf,
  isMarriageable,
  type PendingEventKind,
  type Peril,
  rollPeril,
  rollWaitInBeats,
  shorterLivedPartner,
} from '../../rules/houses.js';
import type { RollStep } from '../../rules/roll-steps.js';
import { type Campaign, raceOf, type World } from '../campaign.js';
import { characterById } from '../cast.js';
import { ChangeBuilder, type Draft } from '../change.js';
import { type Character, NOTHING_PENDING, type PendingEvents } from '../character.js';
import { raceOfChild } from '../family/heredity.js';
import { keyedRoller } from '../keyed-dice.js';
import { birthdayAt, byBirth } from '../lifetime.js';
import {
  ageAndFamilyPace,
  heirSpouseOf,
  isSimulatedByHouse,
  knownRelatives,
  mayBeAffectedBy,
  membersInHouseholds,
  partnerOf,
} from './members.js';

const YEARS_IN_SAMPLE = 400;

const meanDaysInYear = memoizeByObject(
  (calendar: Calendar) => (calendar.year(YEARS_IN_SAMPLE + 1).start - calendar.year(1).start) / YEARS_IN_SAMPLE,
);

export function pendingEventsOf({ prospects }: Character): PendingEvents {
  return prospects ?? NOTHING_PENDING;
}

export function updatePending(draft: Draft, changed: Partial<PendingEvents>): void {
  const prospects = { ...pendingEventsOf(draft.character), ...changed };
  if (!isDeepStrictEqual(prospects, draft.character.prospects)) draft.update({ prospects });
}

function rollDay(
  draft: Draft,
  roller: Roller,
  of: PendingEventKind,
  from: Day,
  { beat }: FamilyPace,
): { on: Day; working: RollStep[] } {
  const daysInBeat = Math.max(1, Math.round(beat * meanDaysInYear(draft.campaign.calendar)));
  const { days, working } = rollWaitInBeats(roller, of, daysInBeat);
  return { on: from + days, working };
}

/** Rolls the day of a member's wedding (`match`) or of their next child's birth, counting the wait from today. */
function rollEventDay(draft: Draft, of: 'match' | 'child', pace: FamilyPace): void {
  const { on, working } = rollDay(draft, draft.nextRoller(of), of, draft.today, pace);
  updatePending(draft, { [of]: on });
  draft.record({ type: 'foreseen', of, on, working });
}

/** Returns null for a day that has passed. That can happen while the house's dice do not apply to the member. */
function dropIfInThePast<Pending extends PendingEvents['match']>(day: Pending, today: Day): Pending | null {
  return typeof day === 'number' && day < today ? null : day;
}

/** Rolls whether and when the member dies young. The seed and the start day are fixed, so rejoining is no reroll. */
function rollPerils(draft: Draft, peril: Peril): void {
  const { campaign, character, today } = draft;
  const { age, pace } = ageAndFamilyPace(campaign, character);
  const isInTime = (day: Day): boolean => day >= today && draft.ageOn(day).age < pace.old;
  const pending = pendingEventsOf(character).peril;
  if (pending !== null && !isInTime(pending)) updatePending(draft, { peril: null });
  if (peril === 'none' || age >= pace.old) return;

  for (const at of ['ofAge', 'settled'] as const) {
    const { perilsRolled, peril: earlier } = pendingEventsOf(draft.character);
    if (age < pace[at] || perilsRolled.includes(at)) continue;
    const roller = keyedRoller(campaign, character.id, `peril/${at}`);
    const { strikes, step } = rollPeril(roller, peril, at);
    const from = birthdayAt(campaign.calendar, character, pace[at]);
    const rolled = strikes ? rollDay(draft, roller, 'peril', from, pace) : undefined;
    const on = rolled && rolled.on > today && isInTime(rolled.on) ? rolled.on : undefined;
    updatePending(draft, { perilsRolled: [...perilsRolled, at], peril: earlier ?? on ?? null });
    draft.record({ type: 'foreseen', of: 'peril', on, working: [step, ...(rolled?.working ?? [])] });
  }
}

function rollWeddingDay(draft: Draft, partner: Character | undefined): void {
  const match = partner ? null : dropIfInThePast(pendingEventsOf(draft.character).match, draft.today);
  updatePending(draft, { match });
  const ageAndPace = ageAndFamilyPace(draft.campaign, draft.character);
  if (!partner && match === null && isMarriageable(ageAndPace)) rollEventDay(draft, 'match', ageAndPace.pace);
}

/** If both spouses are blood members, the elder rolls for their children. */
function rollsForCouple({ campaign, character }: Draft, heirSpouse: Character): boolean {
  return !heirSpouse.house?.isOfBlood || byBirth(campaign.calendar)(character, heirSpouse) < 0;
}

/** Rolls the day of the couple's next child. A pending child waits while the partner is paused. */
function rollNextChildDay(draft: Draft, partner: Character | undefined): void {
  const { campaign, character, today } = draft;
  const before = pendingEventsOf(character);
  const isSameCouple = before.partner === partner?.id;
  updatePending(draft, { partner: partner?.id ?? null });
  if (isSameCouple && partner.pausedOn !== null) return;

  const heirSpouse = heirSpouseOf(draft);
  const canHaveChild =
    heirSpouse && rollsForCouple(draft, heirSpouse) && raceOfChild(campaign, [character, heirSpouse]);
  const child = canHaveChild && isSameCouple ? dropIfInThePast(before.child, today) : null;
  updatePending(draft, { child });
  if (!canHaveChild || child !== null) return;
  const { pace } = shorterLivedPartner(ageAndFamilyPace(campaign, character), ageAndFamilyPace(campaign, heirSpouse));
  rollEventDay(draft, 'child', pace);
}

/**
 * Updates a member's pending events: it drops those that can no longer happen, and rolls those that are missing. Doing
 * this twice changes nothing. Every advance begins with it, so no command has to tell a house about a death, an edit or
 * a link.
 */
export function reviewPending(draft: Draft): void {
  const { house } = draft.character;
  if (!house || !isSimulatedByHouse(draft.builder, draft.character)) return;
  rollPerils(draft, house.peril);
  if (!house.isOfBlood) return;
  const partner = partnerOf(draft);
  rollWeddingDay(draft, partner);
  rollNextChildDay(draft, partner);
}

/** The future birthdays on which a character becomes old enough, or too old, to marry or have children. */
function birthdaysAtFamilyAges(world: World, character: Character, today: Day): Day[] {
  const { ofAge, settled, old } = familyPaceOf(raceOf(world, character));
  const days = [ofAge, settled, old].filter(Number.isFinite).map((age) => birthdayAt(world.calendar, character, age));
  return days.filter((day) => day > today);
}

/** The next day on which a member has an event, or on which their pending events must be reviewed. */
export function nextHouseEventDay(draft: Draft): Day {
  const { builder, campaign, character, today } = draft;
  if (!isSimulatedByHouse(builder, character)) return Number.POSITIVE_INFINITY;
  const { match, child, peril, partner } = pendingEventsOf(character);
  const pending = [match, heirSpouseOf(draft) && child, peril].filter((day) => typeof day === 'number');
  const couple = compact([character, partner !== null && builder.current(partner)]);
  return Math.min(...pending, ...couple.flatMap((each) => birthdaysAtFamilyAges(campaign, each, today)));
}

/** Moves a member's pending events later by the length of a pause that has just ended. */
export function postponePending(draft: Draft, days: number): void {
  const { prospects } = draft.character;
  if (!prospects) return;
  const later = <Pending extends PendingEvents['match']>(day: Pending): Pending | Day =>
    typeof day === 'number' ? day + days : day;
  updatePending(draft, {
    match: later(prospects.match),
    child: later(prospects.child),
    peril: later(prospects.peril),
  });
}

/** Moves a couple's pending child later too, if it is stored on the spouse who was not paused. */
export function postponeChildOfPartner({ builder, character }: Draft, days: number): void {
  for (const spouse of knownRelatives(builder, character, 'spouses')) {
    const { partner, child } = pendingEventsOf(spouse);
    const wasPaused = characterById(builder.campaign, spouse.id)?.pausedOn !== null;
    if (partner === character.id && child !== null && !wasPaused && mayBeAffectedBy(spouse, character)) {
      updatePending(builder.draft(spouse), { child: child + days });
    }
  }
}

/** A wedding, a birth or a death that a house's dice have rolled for a future day. */
export interface HouseEvent {
  readonly character: Character;
  readonly of: PendingEventKind;
  readonly day: Day;
}

/** Lists the houses' future events, soonest first, as the next advance would find them. */
export function pendingInHouses(campaign: Campaign): HouseEvent[] {
  const builder = new ChangeBuilder(campaign);
  const members = membersInHouseholds(builder).filter(({ character }) => isSimulatedByHouse(builder, character));
  return members
    .flatMap((draft): HouseEvent[] => {
      reviewPending(draft);
      const { character } = draft;
      const prospects = pendingEventsOf(character);
      const isInTime = (day: Day): boolean => draft.onDay(day, () => heirSpouseOf(draft) !== undefined);
      return (['match', 'child', 'peril'] as const).flatMap((of) => {
        const day = prospects[of];
        return typeof day === 'number' && (of !== 'child' || isInTime(day)) ? { character, of, day } : [];
      });
    })
    .sort((a, b) => a.day - b.day);
}
