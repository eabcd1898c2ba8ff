import { isDeepStrictEqual } from 'node:util';
import { firstDueTime } from '../calendar/real-time.js';
import { type Campaign, isGm } from '../campaign/campaign.js';
import type { Change } from '../campaign/change.js';
import type { News } from '../campaign/events.js';
import {
  newContradictions,
  refuseIfImpossible,
  warningsAmong,
  withoutWeddingDates,
} from '../campaign/family/timeline.js';
import { todayOf } from '../campaign/lifetime.js';
import { clockOf } from '../campaign/time/clocks.js';
import { upcomingDeaths } from '../campaign/time/running-clock.js';
import { compact, formatNumber } from '../common/index.js';
import { createCampaign, deleteCampaign } from '../store/campaigns.js';
import { deleteProgress, loadProgress, saveProgress } from '../store/clock-progress.js';
import type { Database } from '../store/database.js';
import { forgetUser } from '../store/forget.js';
import { addNews, addRecords, limitHistory } from '../store/history.js';
import { chooseCampaign, nextChannelClaim } from '../store/listings.js';
import { recordStoredUser, saveNames } from '../store/members.js';
import type { ImportedCampaign } from '../store/transfer/import.js';
import { saveChange, saveUndo } from '../store/undo.js';
import type { Context, PendingWrite } from '../toolkit/context.js';
import type { CommandRequest } from '../toolkit/request.js';
import type { App } from './app.js';
import { ensureMayStart, ensureNameFree } from './directory.js';

const MAX_WARNINGS = 10;

/**
 * Checks the dates in a change before it is saved. A GM is refused an impossible date, and asked to confirm an unlikely
 * one. Advances and players' changes are not refused here, but a wedding date that they make impossible is removed.
 */
export function withTimelineChecked(
  context: Context,
  before: Campaign,
  write: PendingWrite | undefined,
): PendingWrite | undefined {
  if (write?.type === 'tick')
    return { ...write, change: withTimelineChecked(context, before, write.change) as Change | undefined };
  if (write?.type !== 'change') return write;
  const isAdvance = ['advance', 'advanceAll'].includes(write.action.type);
  const contradictions = newContradictions(before, write.campaign, isAdvance);
  if (isGm(before, context.caller.user) && !isAdvance) {
    refuseIfImpossible(contradictions);
    const warnings = warningsAmong(before, contradictions);
    const more =
      warnings.length > MAX_WARNINGS &&
      `There ${warnings.length === MAX_WARNINGS + 1 ? 'is' : 'are'} ${formatNumber(warnings.length - MAX_WARNINGS)} more like these.`;
    const text = compact([...warnings.slice(0, MAX_WARNINGS), more]).join('\n');
    if (text) context.confirm({ title: 'Are those dates right?', text, label: 'Go ahead', stakes: text });
  }
  return { ...write, campaign: withoutWeddingDates(write.campaign, contradictions) };
}

/**
 * Updates the running clocks' progress after a write. If a clock is started or its settings change, even by an undo,
 * its next move is scheduled from now. It keeps its `owed` days unless its date has gone back. Except after an undo,
 * its upcoming deaths are added to `warned`, because `/time auto` has already told the GMs of them.
 */
function syncClockProgress({ db, now }: App, before: Campaign, after: Campaign, isUndo: boolean): void {
  const { id, running } = after;
  for (const clock of new Set([...Object.keys(before.running), ...Object.keys(running)])) {
    const settings = running[clock];
    if (!settings) {
      deleteProgress(db, id, clock);
      continue;
    }
    const old = loadProgress(db, id, clock);
    if (!isDeepStrictEqual(settings, before.running[clock])) {
      const warned = isUndo ? [] : [...upcomingDeaths(after, settings, clock).keys()];
      const due = firstDueTime(settings, now());
      saveProgress(db, id, { clock, owed: 0, held: false, ...old, missed: 0, warned, due }, now());
    } else if (old && clockOf(after, clock).today < clockOf(before, clock).today) {
      saveProgress(db, id, { ...old, owed: 0, held: false }, now());
    }
  }
}

/** Saves a write. Returns true if it erased data, which must then be purged from SQLite's write-ahead log. */
export function applyWrite(
  app: App,
  { caller, names }: CommandRequest,
  before: Campaign,
  write: PendingWrite,
): boolean {
  const { db } = app;
  const { user } = caller;
  if (write.type === 'tick') {
    if (write.change) saveChange(db, before, write.change, user);
    saveProgress(db, before.id, write.progress, app.now());
    limitHistory(db, write.change?.campaign ?? before);
    return false;
  }
  if (write.type === 'leave') return forgetUser(db, before, user);
  if (write.type === 'delete') {
    deleteCampaign(db, before);
    return true;
  }
  const restored = write.type === 'undo' ? write.undoable.restored : before;
  const after = write.type === 'change' ? write.campaign : restored;
  if (after.name !== before.name) ensureNameFree(db, after.server, after.name, after.id);
  if (write.type === 'change') saveChange(db, before, write, user);
  else if (write.type === 'undo') saveUndo(db, before, write.undoable, user);
  else chooseCampaign(db, user, before);
  syncClockProgress(app, before, after, write.type === 'undo' || 'takenBack' in write);
  recordStoredUser(db, before.id, user);
  saveNames(db, before.id, names);
  limitHistory(db, after);
  return false;
}

export function createCampaignInChannel(
  db: Database,
  { caller, names, application }: CommandRequest,
  channel: string | null,
  { campaign, history }: ImportedCampaign,
): Campaign {
  const { user } = caller;
  const server = ensureMayStart(db, caller);
  ensureNameFree(db, server, campaign.name);
  const placed = { ...campaign, server, channel, claim: nextChannelClaim(db, server), gms: [user] };
  const created = createCampaign(db, placed, user, application);
  const imported = created.characters.map((character): News => {
    const day = todayOf(created, character);
    return { ...character, event: { type: 'imported', day, hidden: character.hidden || undefined } };
  });
  addRecords(db, created.id, null, history);
  addNews(db, created.id, null, user, imported);
  for (const actor of new Set(history.flatMap(({ actor }) => actor ?? []))) recordStoredUser(db, created.id, actor);
  saveNames(db, created.id, names);
  // A campaign with no channel would not be found by later commands, so it becomes the user's chosen one.
  if (channel === null) chooseCampaign(db, user, created);
  return created;
}
