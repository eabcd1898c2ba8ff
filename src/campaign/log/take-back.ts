import { LIMITS } from '../../limits.js';
import { groupBy } from '../../records.js';
import { refuse } from '../../refusal.js';
import { requireWorker } from '../../workload.js';
import type { Campaign } from '../campaign.js';
import { characterById, labelOf } from '../cast.js';
import { type Change, ChangeBuilder } from '../change.js';
import { isNpc } from '../character.js';
import { clocksOf } from '../clocks.js';
import { type Action, isPublicNews, type News } from '../events.js';
import { todayOf } from '../lifetime.js';
import { refuseTooManyParties } from '../parties.js';
import { clockIdOf, fireReminders, isPublicFiring, remindersOfClock, rewindReminders } from '../reminders.js';
import { ensureRoomFor } from '../room.js';
import { tableView } from '../table-view.js';
import { clashIn } from './clashes.js';
import { correctionsBetween } from './corrections.js';
import { isChangeOfClocks, type LogEntry } from './entry.js';
import { liveForward } from './live-forward.js';
import { ChangeLog } from './log.js';
import { type Obstacle, obstacleTo } from './obstacles.js';
import type { Archive } from './past-change.js';
import { isJourney, type Plan, planTakeBack } from './plan.js';
import { putBack, type Recollection, recall } from './put-back.js';
import { type Revision, reviseHistory } from './revise-history.js';

export interface TakeBack extends Change {
  readonly plan: Plan;
  /** Whether living forward rolled any check, even one that came out as it did before. */
  readonly rollsChecks: boolean;
}

export type Attempt = TakeBack | { readonly type: 'obstacle'; readonly target: LogEntry; readonly obstacle: Obstacle };

function findTarget(log: ChangeLog, number: number): LogEntry {
  const target = log.standing.find(({ id }) => id === number);
  if (target) return target;
  if (log.all.some(({ id }) => id === number)) refuse(`Change ${number} has been taken back already.`);
  return refuse(`There is no change ${number} to take back. /campaign log lists those that can be.`);
}

/** Each body lives from where it was read to its clock's date, and the reminders follow the clocks. */
function bringUpToDate(builder: ChangeBuilder, plan: Plan, { bodies }: Recollection, since: readonly LogEntry[]): void {
  const effects = groupBy(
    since.flatMap((entry) => entry.effects),
    ({ id }) => id,
  );
  for (const character of builder.campaign.characters) {
    const body = bodies.get(character.id);
    if (body) liveForward(builder.draft(character), body.day, effects.get(character.id) ?? []);
  }
  rewindReminders(builder, (reminder) => {
    const clock = clockIdOf(builder.campaign, reminder);
    return bodies.has(reminder.character ?? '') || plan.clocks.some(({ id }) => id === clock);
  });
  for (const { id, today } of clocksOf(builder.campaign)) {
    fireReminders(builder, remindersOfClock(builder.campaign, id), id, today);
  }
}

/** One of the dead may have moved to a clock that is behind the day which they would return to. */
function obstacleInDates(restored: Campaign, { later }: Plan, { bodies }: Recollection): Obstacle | undefined {
  const ahead = restored.characters.find((each) => (bodies.get(each.id)?.day ?? -Infinity) > todayOf(restored, each));
  const entry = later.find(({ effects }) => effects.some((effect) => effect.id === ahead?.id && isJourney(effect)));
  return ahead && { entry, why: `left ${labelOf(ahead)} on a clock that is behind that day` };
}

/** An NPC of a house cannot live any days again alone, since the weddings and births of others hang on their life. */
function obstacleInHouses(
  now: Campaign,
  restored: Campaign,
  { later }: Plan,
  { bodies }: Recollection,
): Obstacle | undefined {
  const member = restored.characters.find((each) => {
    const body = bodies.get(each.id);
    const versions = [body?.character, each, characterById(now, each.id)];
    return body && body.day < todayOf(restored, each) && versions.some((one) => one?.house && isNpc(one));
  });
  const entry = later.find(({ clocks }) => clocks.some(({ id }) => id === member?.party));
  return member && { entry, why: `moved the clock of ${labelOf(member)}, whose house has lived on since` };
}

/** Whether the table may be reminded of what a change was. It may not if someone in it has been hidden since. */
function isNameable(campaign: Campaign, target: LogEntry): boolean {
  if (target.secret) return false;
  if (isChangeOfClocks(target)) return true;
  return !target.effects.some(({ id, to }) => to?.hidden === false && characterById(campaign, id)?.hidden);
}

/** A line in the history of each character who loses an event, which the table sees if it knew of one. */
function newsOfUndoing(before: Campaign, after: Campaign, { revised }: Revision, action: Action): News[] {
  return [...revised].flatMap(([id, wasPublic]): News[] => {
    const character = characterById(after, id) ?? characterById(before, id);
    if (!character) return [];
    const day = todayOf(characterById(after, id) ? after : before, character);
    const hidden = character.hidden || !wasPublic || undefined;
    return [{ id, name: character.name, event: { type: 'undone', action, day, hidden } }];
  });
}

function describeResult(before: Campaign, lived: Change, plan: Plan, revision: Revision): TakeBack {
  const { target, bodies, clocks } = plan;
  const { campaign, fired } = lived;
  const nameable = isNameable(before, target);
  const unnamed: Action = { type: 'legacy', text: 'an earlier change' };
  const news = [...newsOfUndoing(before, campaign, revision, nameable ? target.action : unnamed), ...revision.news];
  const isSeen =
    nameable ||
    news.some((item) => isPublicNews(item) && !characterById(campaign, item.id)?.hidden) ||
    fired.some(isPublicFiring) ||
    correctionsBetween(tableView(before), tableView(campaign)).length > 0;
  const named = (nameable || !isSeen) && target.action.type !== 'takeBack' ? target.action : undefined;
  return {
    ...lived,
    news,
    action: { type: 'takeBack', of: named },
    secret: !isSeen,
    takenBack: { change: target.id, bodies: [...bodies], clocks: clocks.map(({ id }) => id) },
    marks: revision.marks,
    plan,
    rollsChecks: lived.news.some(({ event }) => event.type === 'checked'),
  };
}

/**
 * Takes back one old change and leaves the rest, or says which later change is in the way. What it altered is put back,
 * and any bodies in it live forward again with the same keyed dice.
 *
 * Example: a ghost ages Ann from 30 to 50, two years pass, and she is renamed Anna. Taking back the ghost reads her
 * body from before it, keeps the new name, and has her live those two years: Anna is 32.
 */
export function takeBack(campaign: Campaign, archive: Archive, number: number): Attempt {
  const log = new ChangeLog(archive);
  const target = findTarget(log, number);
  const plan = planTakeBack(campaign, log, target);
  const inLog = obstacleTo(campaign, plan);
  if (inLog) return { type: 'obstacle', target, obstacle: inLog };
  if (plan.bodies.size > LIMITS.lightHistories) requireWorker();

  const starts = log.startsFor(target, [...plan.bodies]);
  const past = recall(campaign, archive, plan, new Map([...starts].filter(([id]) => !plan.newcomers.has(id))));
  const restored = putBack(campaign, plan, past);
  const inResult =
    clashIn(campaign, restored, plan) ??
    obstacleInDates(restored, plan, past) ??
    obstacleInHouses(campaign, restored, plan, past);
  if (inResult) return { type: 'obstacle', target, obstacle: inResult };
  ensureRoomFor(campaign.characters, restored.characters);
  if (restored.parties.length > LIMITS.parties) refuseTooManyParties();

  const earliest = Math.min(target.id, ...starts.values());
  const since = log.standing.filter((each) => each !== target && each.id > earliest && !each.takenBack).reverse();
  const builder = new ChangeBuilder(restored);
  bringUpToDate(builder, plan, past, since);
  const lived = builder.finish({ type: 'takeBack' }, false);
  return describeResult(campaign, lived, plan, reviseHistory(archive, target, starts, lived.news));
}
