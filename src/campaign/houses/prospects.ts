import { isDeepStrictEqual } from 'node:util';
import type { Calendar, Day } from '../../calendar/calendar.js';
import type { Roller } from '../../dice/roller.js';
import { memoizeByObject } from '../../memoize.js';
import { compact } from '../../records.js';
import {
  isOfAgeToWed,
  type Peril,
  type Prospect,
  pacesetterOf,
  rollBeats,
  rollPeril,
  type Tempo,
  tempoOf,
} from '../../rules/houses.js';
import type { Step } from '../../rules/working.js';
import { raceOf, type World } from '../campaign.js';
import { characterById } from '../cast.js';
import type { Draft } from '../change.js';
import type { Character } from '../character.js';
import { raceOfChild } from '../heredity.js';
import { keyedRoller } from '../keyed-dice.js';
import { ageOn, birthdayAt, byBirth } from '../lifetime.js';
import { NO_PROSPECTS, type Prospects } from './membership.js';
import { agedOf, hearthmateOf, knownRelatives, knowsOf, partnerOf, takesPart } from './standing.js';

const YEARS_IN_SAMPLE = 400;

const daysInYear = memoizeByObject((calendar: Calendar) => ({
  mean: (calendar.year(YEARS_IN_SAMPLE + 1).start - calendar.year(1).start) / YEARS_IN_SAMPLE,
}));

export function prospectsOf({ prospects }: Character): Prospects {
  return prospects ?? NO_PROSPECTS;
}

export function updateProspects(draft: Draft, changed: Partial<Prospects>): void {
  const prospects = { ...prospectsOf(draft.character), ...changed };
  if (!isDeepStrictEqual(prospects, draft.character.prospects)) draft.update({ prospects });
}

function rollDay(draft: Draft, roller: Roller, of: Prospect, from: Day, { beat }: Tempo): { on: Day; working: Step[] } {
  const daysInBeat = Math.max(1, Math.round(beat * daysInYear(draft.campaign.calendar).mean));
  const { days, working } = rollBeats(roller, of, daysInBeat);
  return { on: from + days, working };
}

/** Rolls the day of a match or a child, counted from today. */
function foresee(draft: Draft, of: 'match' | 'child', tempo: Tempo): void {
  const { on, working } = rollDay(draft, draft.nextRoller(of), of, draft.today, tempo);
  updateProspects(draft, { [of]: on });
  draft.record({ type: 'foreseen', of, on, working });
}

/** Drops a pending day that went by while the member took no part in the house. */
function unlessPassed<Pending extends Prospects['match']>(day: Pending, today: Day): Pending | null {
  return typeof day === 'number' && day < today ? null : day;
}

/** Rolls whether the member dies young. The dice count from a birthday and never vary, so rejoining is not a reroll. */
function foreseePerils(draft: Draft, peril: Peril): void {
  const { campaign, character, today } = draft;
  const { age, tempo } = agedOf(campaign, character);
  const isInTime = (day: Day): boolean => day >= today && ageOn(campaign.calendar, character, day).age < tempo.old;
  const pending = prospectsOf(character).peril;
  if (pending !== null && !isInTime(pending)) updateProspects(draft, { peril: null });
  if (peril === 'none' || age >= tempo.old) return;

  for (const at of ['ofAge', 'settled'] as const) {
    const { perilsRolled, peril: earlier } = prospectsOf(draft.character);
    if (age < tempo[at] || perilsRolled.includes(at)) continue;
    const roller = keyedRoller(campaign, character.id, `peril/${at}`);
    const { strikes, step } = rollPeril(roller, peril, at);
    const from = birthdayAt(campaign.calendar, character, tempo[at]);
    const rolled = strikes ? rollDay(draft, roller, 'peril', from, tempo) : undefined;
    const on = rolled && rolled.on > today && isInTime(rolled.on) ? rolled.on : undefined;
    updateProspects(draft, { perilsRolled: [...perilsRolled, at], peril: earlier ?? on ?? null });
    draft.record({ type: 'foreseen', of: 'peril', on, working: [step, ...(rolled?.working ?? [])] });
  }
}

function foreseeMatch(draft: Draft, partner: Character | undefined): void {
  const match = partner ? null : unlessPassed(prospectsOf(draft.character).match, draft.today);
  updateProspects(draft, { match });
  const aged = agedOf(draft.campaign, draft.character);
  if (!partner && match === null && isOfAgeToWed(aged)) foresee(draft, 'match', aged.tempo);
}

/** If both spouses are blood members, the elder rolls for their children. */
function rollsForCouple({ campaign, character }: Draft, mate: Character): boolean {
  return !mate.house?.isOfBlood || byBirth(campaign.calendar)(character, mate) < 0;
}

/** Rolls the day of the couple's next child. A pending child waits while the partner is paused. */
function foreseeChild(draft: Draft, partner: Character | undefined): void {
  const { campaign, character, today } = draft;
  const before = prospectsOf(character);
  const isSameCouple = before.partner === partner?.id;
  updateProspects(draft, { partner: partner?.id ?? null });
  if (isSameCouple && partner.pausedOn !== null) return;

  const mate = hearthmateOf(draft);
  const bears = mate && rollsForCouple(draft, mate) && raceOfChild(campaign, [character, mate]);
  const child = bears && isSameCouple ? unlessPassed(before.child, today) : null;
  updateProspects(draft, { child });
  if (bears && child === null)
    foresee(draft, 'child', pacesetterOf(agedOf(campaign, character), agedOf(campaign, mate)).tempo);
}

/**
 * Updates a member's pending events: it drops those that can no longer happen, and rolls those that are missing. Doing
 * this twice changes nothing. Every advance begins with it, so no command has to tell a house about a death, an edit or
 * a link.
 */
export function reviewProspects(draft: Draft): void {
  const { house } = draft.character;
  if (!house || !takesPart(draft.builder, draft.character)) return;
  foreseePerils(draft, house.peril);
  if (!house.isOfBlood) return;
  const partner = partnerOf(draft);
  foreseeMatch(draft, partner);
  foreseeChild(draft, partner);
}

/** The future birthdays on which a character becomes old enough, or too old, to marry or have children. */
function turningDays({ calendar, ruleset }: World, character: Character, today: Day): Day[] {
  const { ofAge, settled, old } = tempoOf(raceOf({ ruleset }, character));
  const days = [ofAge, settled, old].filter(Number.isFinite).map((age) => birthdayAt(calendar, character, age));
  return days.filter((day) => day > today);
}

/** The next day on which a member has an event, or on which their pending events must be reviewed. */
export function nextDayOfHouse(draft: Draft): Day {
  const { builder, campaign, character, today } = draft;
  if (!takesPart(builder, character)) return Number.POSITIVE_INFINITY;
  const { match, child, peril, partner } = prospectsOf(character);
  const pending = [match, hearthmateOf(draft) && child, peril].filter((day) => typeof day === 'number');
  const couple = compact([character, partner !== null && builder.current(partner)]);
  return Math.min(...pending, ...couple.flatMap((each) => turningDays(campaign, each, today)));
}

/** Moves a member's pending events later by the length of a pause that has just ended. */
export function postponeProspects(draft: Draft, days: number): void {
  const { prospects } = draft.character;
  if (!prospects) return;
  const later = <Pending extends Prospects['match']>(day: Pending): Pending | Day =>
    typeof day === 'number' ? day + days : day;
  updateProspects(draft, {
    match: later(prospects.match),
    child: later(prospects.child),
    peril: later(prospects.peril),
  });
}

/** Moves a couple's pending child later too, if it is stored on the spouse who was not paused. */
export function postponeChildOfPartner({ builder, character }: Draft, days: number): void {
  for (const spouse of knownRelatives(builder, character, 'spouses')) {
    const { partner, child } = prospectsOf(spouse);
    const wasPaused = characterById(builder.campaign, spouse.id)?.pausedOn !== null;
    if (partner === character.id && child !== null && !wasPaused && knowsOf(spouse, character)) {
      updateProspects(builder.draft(spouse), { child: child + days });
    }
  }
}
