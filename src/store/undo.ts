import type { Campaign } from '../campaign/campaign.js';
import { inNameOrder } from '../campaign/cast.js';
import type { Change } from '../campaign/change.js';
import type { Character, UserId } from '../campaign/character.js';
import type { Action, News } from '../campaign/events.js';
import type { ChangeArchive, ChangeHeader, PastChange, PastSettings } from '../campaign/log/past-change.js';
import { clocksOf } from '../campaign/time/clocks.js';
import { LIMITS, requireWorker } from '../common/index.js';
import { saveCampaign } from './campaigns.js';
import type { Database } from './database.js';
import type { ReplacedValues } from './documents.js';
import { addNews, markUndone, recordsOfChange, recordsSince, setUndoneStates } from './history.js';
import { settingsFromStored, storedSettingsOf } from './settings.js';
import { FORMAT_VERSION, upgradeDocument } from './upgrade.js';

interface ChangeRow {
  readonly id: number;
  readonly version: number;
  readonly actor: UserId | null;
  readonly made_at: number | null;
  readonly action: string;
  readonly secret: number;
  readonly before: string;
}

/** A stored change, which holds the action and the values that it replaced. */
interface StoredChange {
  readonly action: Action;
  readonly replaced: ReplacedValues;
}

type LoadedChange = StoredChange & Omit<ChangeHeader, 'takenBack'>;

function readChange({ id, version, actor, made_at: madeAt, secret, ...row }: ChangeRow): LoadedChange {
  const action = upgradeDocument('action', version, JSON.parse(row.action));
  const replaced = upgradeDocument('replaced', version, JSON.parse(row.before));
  return { id, actor, madeAt, secret: secret === 1, action, replaced };
}

function loadChange(db: Database, campaign: number, id: number): LoadedChange | undefined {
  const row = db.get<ChangeRow>('SELECT * FROM changes WHERE campaign = ? AND id = ?', campaign, id);
  return row && readChange(row);
}

/** Yields a campaign's changes, newest first. They are loaded one at a time, because together they may be huge. */
export function* storedChangesOf(db: Database, campaign: number): Generator<LoadedChange> {
  for (const id of db.column<number>('SELECT id FROM changes WHERE campaign = ? ORDER BY id DESC', campaign)) {
    const change = loadChange(db, campaign, id);
    if (change) yield change;
  }
}

export function rewriteChange(db: Database, campaign: number, id: number, { action, replaced }: StoredChange): void {
  const sql = 'UPDATE changes SET version = ?, action = ?, before = ? WHERE campaign = ? AND id = ?';
  db.run(sql, FORMAT_VERSION, JSON.stringify(action), JSON.stringify(replaced), campaign, id);
}

export function deleteChange(db: Database, campaign: number, id: number): void {
  db.run('DELETE FROM changes WHERE campaign = ? AND id = ?', campaign, id);
}

/** Deletes the oldest changes once the limits are exceeded. The latest change is kept whatever its size. */
function dropOldChanges(db: Database, campaign: number): void {
  const sql = 'SELECT id, octet_length(before) AS bytes FROM changes WHERE campaign = ? ORDER BY id DESC';
  let total = 0;
  db.all<{ id: number; bytes: number }>(sql, campaign).forEach(({ id, bytes }, newerCount) => {
    total += bytes;
    if (newerCount >= LIMITS.undoableChanges || (newerCount > 0 && total > LIMITS.undoBytes))
      deleteChange(db, campaign, id);
  });
}

type QuietDays = Extract<Action, { type: 'quietDays' }>;

/** Adds up the days for each clock. If `earlier` has no `daysByClock`, its days count for the clock in `later`. */
function mergeQuietDays(earlier: QuietDays, later: QuietDays): QuietDays {
  const daysByClock = { ...earlier.daysByClock };
  for (const [clock, days] of Object.entries(later.daysByClock ?? {})) {
    const before = earlier.daysByClock ? (daysByClock[clock] ?? 0) : earlier.days;
    daysByClock[clock] = before + days;
  }
  return { type: 'quietDays', days: Math.max(...Object.values(daysByClock)), daysByClock };
}

/**
 * Merges this change into the previous one if both are `quietDays`, in which a running clock moved with no news for the
 * table. Otherwise such days would push a GM's changes out of the undo log. Returns the merged change's id.
 */
function mergeIntoLastQuietDays(
  db: Database,
  campaign: number,
  action: Action,
  replaced: ReplacedValues,
): number | undefined {
  if (action.type !== 'quietDays') return undefined;
  const sql = `SELECT * FROM changes WHERE campaign = :campaign AND id = (SELECT max(id) FROM changes WHERE campaign = :campaign) AND action ->> 'type' = 'quietDays'`;
  const row = db.get<ChangeRow>(sql, { campaign });
  const last = row && readChange(row);
  if (last?.action.type !== 'quietDays') return undefined;
  const before: ReplacedValues = {
    settings: { ...replaced.settings, ...last.replaced.settings },
    characters: { ...replaced.characters, ...last.replaced.characters },
  };
  rewriteChange(db, campaign, last.id, { action: mergeQuietDays(last.action, action), replaced: before });
  return last.id;
}

/** Adds a change to the log, under a number that the campaign has never used. */
function insertChange(db: Database, campaign: number, actor: UserId, secret: boolean, change: StoredChange): number {
  const incrementSql = 'UPDATE campaigns SET last_change = last_change + 1 WHERE id = ? RETURNING last_change';
  const id = db.value(incrementSql, campaign) as number;
  const action = JSON.stringify(change.action);
  const before = JSON.stringify(change.replaced);
  const sql =
    'INSERT INTO changes (campaign, id, actor, made_at, version, action, secret, before) VALUES (?, ?, ?, ?, ?, ?, ?, ?)';
  db.run(sql, campaign, id, actor, Date.now(), FORMAT_VERSION, action, Number(secret), before);
  return id;
}

/** Saves a change, along with its history records and the values that are needed to undo it. */
export function saveChange(db: Database, old: Campaign, change: Change, actor: UserId): void {
  const { campaign, news, action, secret, takenBack, caughtUp, marks } = change;
  const saved = saveCampaign(db, old, campaign);
  const replaced = { ...saved, takenBack, caughtUp, marks: marks && setUndoneStates(db, marks) };
  const changeId =
    mergeIntoLastQuietDays(db, old.id, action, replaced) ??
    insertChange(db, old.id, actor, secret, { action, replaced });
  addNews(db, old.id, changeId, actor, news);
  dropOldChanges(db, old.id);
}

export function lastChange(db: Database, campaign: Campaign): UndoableChange | undefined {
  const row = db.get<ChangeRow>('SELECT * FROM changes WHERE campaign = ? ORDER BY id DESC LIMIT 1', campaign.id);
  if (!row) return undefined;
  if (row.before.length > LIMITS.lightBytes || campaign.characters.length > LIMITS.lightEvents) requireWorker();
  const { id, actor, action, secret, replaced } = readChange(row);
  const untouched = campaign.characters.filter((character) => !(character.id in replaced.characters));
  const restored = {
    ...campaign,
    ...settingsFromStored({ ...storedSettingsOf(campaign), ...replaced.settings }),
    gms: replaced.gms ?? campaign.gms,
    characters: inNameOrder([...untouched, ...Object.values(replaced.characters).filter((old) => old !== null)]),
  };
  return { id, actor, action, secret, restored, marks: replaced.marks };
}

/** Saves the restored campaign, and adds an event to the history of each character that the change affected. */
export function saveUndo(db: Database, old: Campaign, change: UndoableChange, actor: UserId): void {
  const { id, action, secret, restored, marks = [] } = change;
  deleteChange(db, old.id, id);
  const { settings } = saveCampaign(db, old, restored);
  setUndoneStates(db, marks);
  const touched = markUndone(db, old.id, id);
  const dates = new Map(clocksOf(restored).map(({ id: clock, today }) => [clock, today]));
  const rewound = new Set(clocksOf(old).flatMap(({ id: clock, today }) => (dates.get(clock) === today ? [] : [clock])));
  const everyone = new Map([...old.characters, ...restored.characters].map((character) => [character.id, character]));
  const news = [...everyone.values()]
    .filter((character) => 'rules' in settings || rewound.has(character.party) || touched.has(character.id))
    .map((character): News => {
      const day = dates.get(character.party) ?? restored.today;
      const hidden = character.hidden || secret || undefined;
      return { id: character.id, name: character.name, event: { type: 'undone', action, day, hidden } };
    });
  addNews(db, old.id, null, actor, news);
}

export interface UndoableChange extends Pick<LoadedChange, 'id' | 'actor' | 'action' | 'secret'> {
  /** The campaign as it was before the change. */
  readonly restored: Campaign;
  readonly marks: ReplacedValues['marks'];
}

/** Yields past changes, newest first. Each stores only what it replaced, so states are rebuilt from the present. */
function* pastChangesOf(db: Database, campaign: Campaign): Generator<PastChange> {
  const sizeSql = 'SELECT total(octet_length(before)) FROM changes WHERE campaign = ?';
  if ((db.value<number>(sizeSql, campaign.id) ?? 0) > LIMITS.lightBytes) requireWorker();
  const cast = new Map(campaign.characters.map((each): [string, Character | null] => [each.id, each]));
  let stored = storedSettingsOf(campaign);
  let after: PastSettings = campaign;
  for (const { replaced, ...header } of storedChangesOf(db, campaign.id)) {
    const { takenBack, caughtUp, gms = after.gms } = replaced;
    stored = { ...stored, ...replaced.settings };
    const before = { ...settingsFromStored(stored), gms };
    const characters = Object.entries(replaced.characters).map(([id, old]) => ({
      id,
      before: old,
      after: cast.get(id) ?? null,
    }));
    yield { ...header, takenBack, caughtUp, before, after, characters };
    for (const each of characters) cast.set(each.id, each.before);
    after = before;
  }
}

export function archiveOf(db: Database, campaign: Campaign): ChangeArchive {
  return {
    changes: () => pastChangesOf(db, campaign),
    recordsSince: (character, change) => recordsSince(db, campaign.id, character, change),
    recordsOf: (change) => recordsOfChange(db, campaign.id, change),
    marksBefore: (takeBack) => new Map(loadChange(db, campaign.id, takeBack)?.replaced.marks),
  };
}
