import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { addYears } from '../calendar/arithmetic.js';
import type { Day } from '../calendar/calendar.js';
import { formatDate, validateYear, writtenYear } from '../calendar/format.js';
import { clipped, counted, formatNumber, listed } from '../format.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { categoryAt } from '../rules/categories.js';
import type { Campaign, Change } from './campaign.js';
import { type Character, isDue } from './character.js';
import { makeCheck, needsLine, scheduleFrom } from './checks.js';
import { deathDay, dieOfAge, isSecret } from './fate.js';
import { notableBirthdays, settleAge } from './growth.js';
import { ageNow, beginScene, type Draft, draftOf, endScene, raceOf, record, type Scene } from './scene.js';

export interface Advance extends Change {
  readonly from: Day;
  readonly target: Day;
  /** Why the clock stopped where it did, if a visible character stopped it. */
  readonly stop?: 'check' | 'death' | 'limit';
  /** The visible characters whose secret fates this makes public. */
  readonly spoiled: readonly string[];
}

/** A character, and what is still to come for them. */
interface Thread {
  readonly draft: Draft;
  /** The place in name order, which settles ties. */
  readonly order: number;
  readonly birthdays: Day[];
  readonly fated: Day | undefined;
  next: Day;
}

const EVENTS_BETWEEN_YIELDS = 1000;

export function refuseTooFar(): never {
  return refuse(`One advance covers at most ${formatNumber(LIMITS.yearsAtOnce)} years. Go in shorter strides.`);
}

function checkTarget({ calendar, today }: Campaign, target: Day): void {
  if (target <= today) {
    refuse(
      `Time only moves forward, and today is ${formatDate(calendar, today)}. To take an advance back, use /campaign undo.`,
    );
  }
  if (target > addYears(calendar, today, LIMITS.yearsAtOnce)) refuseTooFar();
  validateYear(writtenYear(calendar, calendar.yearOn(target).year));
}

function checkNothingDue({ characters, today }: Campaign): void {
  const waiting = characters.filter((character) => !character.hidden && isDue(character, today));
  if (waiting.length === 0) return;
  const names = clipped(listed(waiting.map(({ name }) => name)), 500);
  refuse(`Time waits for a fate check: ${names}. Roll it with /fatecheck, or advance with nonstop:true.`);
}

function nextEvent({ draft, birthdays, fated }: Omit<Thread, 'next'>): Day {
  const never = Number.POSITIVE_INFINITY;
  return draft.death ? never : Math.min(birthdays[0] ?? never, fated ?? never, draft.checks?.due ?? never);
}

/** The queue is kept latest first, so that the next event comes off its end. */
function enqueue(queue: Thread[], thread: Thread): void {
  let low = 0;
  let high = queue.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const other = queue[middle] ?? thread;
    if ((other.next - thread.next || other.order - thread.order) > 0) low = middle + 1;
    else high = middle;
  }
  queue.splice(low, 0, thread);
}

function threadOf(scene: Scene, character: Character, order: number, target: Day): Thread {
  const { campaign, today } = scene;
  const birthdays = notableBirthdays(campaign, character).filter((day) => day > today);
  const thread = { draft: character, order, birthdays, fated: deathDay(campaign, character, today) };
  const next = nextEvent(thread);
  return { ...thread, draft: next <= target ? draftOf(scene, character) : character, next };
}

function keepBirthday(scene: Scene, { draft, birthdays }: Thread): void {
  if (birthdays[0] !== scene.today) return;
  while (birthdays[0] === scene.today) birthdays.shift();
  const { ruleset } = scene.campaign;
  settleAge(scene, draft, categoryAt(ruleset, raceOf(scene.campaign, draft), ageNow(scene, draft).age - 1));
  if (needsLine(scene, draft)) scheduleFrom(scene, draft, scene.today);
}

/** What an advance has come to so far. */
interface Progress {
  readonly nonstop: boolean;
  readonly spoiled: string[];
  /** The survived checks of each hidden character that were too many to list. */
  readonly unlisted: Map<Draft, number>;
  visibleChecks: number;
  hiddenChecks: number;
  stop?: Advance['stop'];
}

function checkInHiding(scene: Scene, draft: Draft, progress: Progress): void {
  const before = scene.happenings.length;
  if (makeCheck(scene, draft).survived && ++progress.hiddenChecks > LIMITS.hiddenChecksListed) {
    scene.happenings.length = before;
    progress.unlisted.set(draft, (progress.unlisted.get(draft) ?? 0) + 1);
  }
}

function meetFate(scene: Scene, { draft, fated }: Thread, progress: Progress): void {
  if (fated === scene.today) {
    if (!draft.hidden && isSecret(draft)) progress.spoiled.push(draft.name);
    if (!draft.hidden && !progress.nonstop) progress.stop = 'death';
    dieOfAge(scene, draft);
  } else if (isDue(draft, scene.today)) {
    if (draft.hidden) checkInHiding(scene, draft, progress);
    else if (progress.nonstop) {
      makeCheck(scene, draft);
      progress.visibleChecks++;
    } else progress.stop = 'check';
  }
}

/** Settles everything up to a day, in date order. It goes from event to event, so empty years cost nothing. */
export async function advanceClock(campaign: Campaign, target: Day, nonstop: boolean): Promise<Advance> {
  checkTarget(campaign, target);
  if (!nonstop) checkNothingDue(campaign);
  const scene = beginScene(campaign);
  const progress: Progress = { nonstop, spoiled: [], unlisted: new Map(), visibleChecks: 0, hiddenChecks: 0 };
  const queue: Thread[] = [];
  campaign.characters.forEach((character, order) => {
    if (!character.death) enqueue(queue, threadOf(scene, character, order, target));
  });

  let events = 0;
  for (let first = queue.at(-1); first && first.next <= target && !progress.stop; first = queue.at(-1)) {
    scene.today = Math.max(first.next, scene.today);
    const todays = queue.splice(queue.findLastIndex(({ next }) => next > scene.today) + 1).reverse();
    for (const thread of todays) keepBirthday(scene, thread);
    for (const thread of todays) {
      meetFate(scene, thread, progress);
      thread.next = nextEvent(thread);
      if (thread.next <= target) enqueue(queue, thread);
      if (++events % EVENTS_BETWEEN_YIELDS === 0) await yieldToOthers();
    }
    if (progress.visibleChecks >= LIMITS.checksPerAdvance && scene.today < target) progress.stop = 'limit';
  }

  const { stop, spoiled, unlisted } = progress;
  if (!stop) scene.today = target;
  for (const [draft, count] of unlisted) {
    record(scene, draft, { kind: 'check', text: `also survived ${counted(count, 'check')}, too many to list` });
  }
  const [start, end] = [campaign.today, scene.today].map((day) => formatDate(campaign.calendar, day));
  const change = endScene(scene, `the advance from ${start} to ${end}`, false);
  return { ...change, from: campaign.today, target, stop, spoiled };
}
