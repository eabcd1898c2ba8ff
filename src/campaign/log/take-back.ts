import { compact, itemsMissingFrom, LIMITS, refuse, requireWorker } from '../../common/index.js';
import type { Campaign } from '../campaign.js';
import { characterById, ensureCapacity, labelOf } from '../cast.js';
import { type Change, ChangeBuilder } from '../change.js';
import { isNpc } from '../character.js';
import { isPublicNews } from '../event-types.js';
import type { Action, News } from '../events.js';
import { todayOf } from '../lifetime.js';
import { tableView } from '../table-view.js';
import { clocksOf } from '../time/clocks.js';
import { refuseTooManyParties } from '../time/parties.js';
import { clockIdOf, fireReminders, isPublicFiring, rewindReminders } from '../time/reminders.js';
import { correctionsBetween } from './corrections.js';
import { isChangeOfClocks, type LogEntry } from './entry.js';
import {
  activeEntries,
  firstChangeToReplayForEach,
  isClockRewound,
  planTakeBack,
  readLog,
  type TakeBackPlan,
} from './log.js';
import {
  ensureNoLaterChangeConflicts,
  ensureRevertedStateIsValid,
  type Obstacle,
  TakeBackBlocked,
} from './obstacles.js';
import type { ChangeArchive } from './past-change.js';
import { type PastState, readPastState } from './past-state.js';
import { type ReplayResults, replay } from './replay.js';
import { revertChange } from './revert.js';
import { type HistoryRevision, reviseHistory } from './revise-history.js';

/** A later change that is lost when an earlier one is taken back. */
interface LostChange {
  readonly entry: LogEntry;
  /** If the change is lost for only some of the characters or parties that it affected, these are their names. */
  readonly onlyFor?: readonly string[];
}

export interface TakeBack extends Change {
  readonly plan: TakeBackPlan;
  /** The later changes that are lost with this one. Both this list and `redone` are oldest first. */
  readonly lost: readonly LostChange[];
  readonly redone: readonly LogEntry[];
  /** Whether the replay rolled any fate check, even one that came out as it did before. */
  readonly rollsChecks: boolean;
}

type TakeBackResult =
  TakeBack | { readonly type: 'obstacle'; readonly plan: TakeBackPlan; readonly obstacle: Obstacle };

/** Lists the changes to replay, oldest first. The one taken back stays only for any party that caught up after it. */
function changesToReplay(log: readonly LogEntry[], plan: TakeBackPlan): LogEntry[] {
  const { target } = plan;
  return activeEntries(target.takenBack ? log.filter(({ id }) => id !== target.id) : log)
    .filter(({ takenBack }) => !takenBack)
    .map((entry) => (entry.id === target.id ? { ...entry, effects: [], settingKeys: [] } : entry))
    .map((entry) =>
      entry.id < target.id ? entry : { ...entry, clocks: entry.clocks.filter(({ id }) => !isClockRewound(plan, id)) },
    )
    .reverse();
}

/** Blocks the replay of an NPC in a house, because other members' weddings and births depend on how their life went. */
function ensureNoHouseReplay(now: Campaign, restored: Campaign, { later }: TakeBackPlan, { bodies }: PastState): void {
  const member = restored.characters.find((each) => {
    const body = bodies.get(each.id);
    const versions = [body?.character, each, characterById(now, each.id)];
    return body && body.day < todayOf(restored, each) && versions.some((one) => one?.house && isNpc(one));
  });
  if (!member) return;
  const entry = later.find(({ clocks }) => clocks.some(({ id }) => id === member.party));
  throw new TakeBackBlocked({ entry, why: `moved the clock of ${labelOf(member)}, whose house has lived on since` });
}

/** Rewinds the reminders of the replayed characters and the rewound clocks, and then fires any that are due. */
function replayReminders(builder: ChangeBuilder, plan: TakeBackPlan): void {
  rewindReminders(
    builder,
    (reminder) =>
      plan.bodies.has(reminder.character ?? '') || isClockRewound(plan, clockIdOf(builder.campaign, reminder)),
  );
  for (const clock of clocksOf(builder.campaign)) {
    fireReminders(builder, clock);
  }
}

/** Lists the later changes that are lost: advances of clocks that go back, and whatever no longer applies. */
function lostChangesOf(
  before: Campaign,
  { later }: TakeBackPlan,
  clocks: readonly string[],
  replayed: ReplayResults,
): LostChange[] {
  return later.toReversed().flatMap((entry): LostChange | [] => {
    const isOfClocks = isChangeOfClocks(entry);
    const all = isOfClocks ? entry.clocks : entry.effects.filter(({ body }) => body === 'hand');
    const lost = all.filter(({ id }) =>
      isOfClocks ? clocks.includes(id) : replayed.get(id)?.lost.some((each) => each.id === entry.id),
    );
    if (lost.length === 0) return [];
    const names = lost.map(({ id }) => {
      const character = characterById(before, id);
      return character ? labelOf(character) : clocksOf(before).find((clock) => clock.id === id)?.name;
    });
    return { entry, onlyFor: lost.length < all.length ? compact(names) : undefined };
  });
}

/** The players may be told which change this was, unless it was secret or is about someone now hidden. */
function mayDescribeToPlayers(campaign: Campaign, target: LogEntry): boolean {
  if (target.secret) return false;
  if (isChangeOfClocks(target)) return true;
  return !target.effects.some(({ id, to }) => to?.hidden === false && characterById(campaign, id)?.hidden);
}

/** Adds an `undone` event for each character who loses an event. It is public only if a lost event was. */
function createUndoneEvents(before: Campaign, after: Campaign, { revised }: HistoryRevision, action?: Action): News[] {
  return [...revised].flatMap(([id, wasPublic]): News[] => {
    const character = characterById(after, id) ?? characterById(before, id);
    if (!character) return [];
    const day = todayOf(characterById(after, id) ? after : before, character);
    const hidden = character.hidden || !wasPublic || undefined;
    return [{ id, name: character.name, event: { type: 'undone', action, day, hidden } }];
  });
}

function withTakeBackNews(before: Campaign, change: Change, target: LogEntry, revision: HistoryRevision): Change {
  const { campaign, fired } = change;
  const mayDescribe = mayDescribeToPlayers(before, target);
  const news = [
    ...createUndoneEvents(before, campaign, revision, mayDescribe ? target.action : undefined),
    ...revision.news,
  ];
  const isSeen =
    mayDescribe ||
    news.some((item) => isPublicNews(item) && !characterById(campaign, item.id)?.hidden) ||
    fired.some(isPublicFiring) ||
    correctionsBetween(tableView(before), tableView(campaign)).length > 0;
  const named = (mayDescribe || !isSeen) && target.action.type !== 'takeBack' ? target.action : undefined;
  return { ...change, news, action: { type: 'takeBack', of: named }, secret: !isSeen, marks: revision.marks };
}

function applyTakeBack(
  campaign: Campaign,
  archive: ChangeArchive,
  log: readonly LogEntry[],
  plan: TakeBackPlan,
): TakeBack {
  const { target, bodies, leaving, later } = plan;
  ensureNoLaterChangeConflicts(campaign, plan);
  if (bodies.size > LIMITS.lightHistories) requireWorker();
  const past = readPastState(campaign, archive, plan, firstChangeToReplayForEach(log, target, bodies));
  const restored = revertChange(campaign, plan, past);
  ensureRevertedStateIsValid(campaign, restored, plan);
  ensureNoHouseReplay(campaign, restored, plan, past);
  ensureCapacity(campaign.characters, restored.characters);
  if (restored.parties.length > LIMITS.parties) refuseTooManyParties();

  const builder = new ChangeBuilder(restored);
  const replayed = replay(builder, archive, plan, past, changesToReplay(log, plan));
  replayReminders(builder, plan);
  const change = builder.finish({ type: 'takeBack' }, false);

  const starts = firstChangeToReplayForEach(log, target, leaving);
  for (const [id, { start }] of past.bodies) starts.set(id, start);
  const clocks = [...plan.clocks, ...itemsMissingFrom(campaign.parties, restored.parties)].map(({ id }) => id);
  const redone = [...replayed]
    .filter(([, life]) => life.redone.length > 0)
    .map(([id, life]) => [id, life.redone] as const);
  const redoneIds = new Set(redone.flatMap(([, ids]) => ids));
  return {
    ...withTakeBackNews(campaign, change, target, reviseHistory(archive, target, starts, change.news)),
    takenBack: { change: target.id, bodies: [...starts.keys()], redone: Object.fromEntries(redone), clocks },
    plan,
    lost: lostChangesOf(campaign, plan, clocks, replayed),
    redone: later.filter(({ id }) => redoneIds.has(id)).reverse(),
    rollsChecks: change.news.some(({ event }) => event.type === 'checked'),
  };
}

/**
 * Takes back one old change and keeps the rest, or says which later change is in the way. It restores what the change
 * altered, and then replays the affected characters through everything that has happened to them since.
 *
 * Example: a ghost ages Ann from 30 to 50, two years pass, and she is hasted and renamed Anna. Taking back the ghost
 * restores her to 30, keeps the new name, and replays the two years and the haste. Anna is then 33.
 */
export function takeBack(campaign: Campaign, archive: ChangeArchive, number: number): TakeBackResult {
  const log = readLog(archive);
  const active = activeEntries(log);
  const target = active.find(({ id }) => id === number);
  if (!target && log.some(({ id }) => id === number)) refuse(`Change ${number} has been taken back already.`);
  if (!target) refuse(`There is no change ${number} to take back. /campaign log lists those that can be.`);
  const plan = planTakeBack(campaign, active, target);
  try {
    return applyTakeBack(campaign, archive, log, plan);
  } catch (error) {
    if (error instanceof TakeBackBlocked) return { type: 'obstacle', plan, obstacle: error.obstacle };
    throw error;
  }
}
