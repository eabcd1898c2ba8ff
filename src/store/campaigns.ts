import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Campaign, World } from '../campaign/campaign.js';
import { type Cast, inNameOrder } from '../campaign/cast.js';
import type { Character, UserId } from '../campaign/character.js';
import { memoizeByObject, requireWorker } from '../common/index.js';
import type { Database } from './database.js';
import type { ReplacedValues } from './documents.js';
import { recordStoredUser } from './members.js';
import { dropEntriesForFormerGms } from './outbox.js';
import { markPanelsStale, retirePanels } from './panels.js';
import {
  calendarFromStored,
  replacedSettings,
  rulesetFromStored,
  type StoredSettings,
  settingsFromStored,
  storedSettingsOf,
} from './settings.js';
import { FORMAT_VERSION, upgradeDocument } from './upgrade.js';

/** The settings are stored as JSON, except `name`, `channel` and `claim`, which queries use to find a campaign. */
interface CampaignRow extends Pick<Campaign, 'id' | 'revision' | 'server' | 'key' | 'name' | 'channel' | 'claim'> {
  readonly version: number;
  readonly settings: string;
}

const MAX_CACHE_BYTES = 30_000_000;

/** A campaign's characters, and their size as they are stored. */
type CachedCast = { readonly characters: Cast; readonly bytes: number };

/** Caches casts by campaign id and `revision`, so that a command need not read every character from the database. */
const castCacheOf = memoizeByObject(
  (_db: Database) =>
    new LRUCache<string, CachedCast>({
      max: 1000,
      maxSize: MAX_CACHE_BYTES,
      sizeCalculation: ({ bytes }) => bytes + 1,
    }),
);

/** Loads a campaign's dates, calendar and rules, which is all that a roll needs if it is not for a stored character. */
export function loadWorld(db: Database, id: number): World | undefined {
  // This runs for every such roll, so it reads and builds no more than it needs.
  const sql = 'SELECT name, version, settings FROM campaigns WHERE id = ?';
  const row = db.get<Pick<CampaignRow, 'name' | 'version' | 'settings'>>(sql, id);
  if (!row) return undefined;
  const stored = upgradeDocument('settings', row.version, JSON.parse(row.settings)) as StoredSettings;
  const calendar = calendarFromStored(stored.calendar);
  const ruleset = rulesetFromStored(stored.rules);
  return { id, name: row.name, today: stored.today, parties: stored.parties, calendar, ruleset };
}

export function loadGms(db: Database, id: number): UserId[] {
  return db.column('SELECT user FROM gms WHERE campaign = ? ORDER BY user', id);
}

function loadCast(db: Database, id: number, revision: string): Cast {
  const cached = castCacheOf(db).get(`${id}/${revision}`);
  if (cached) return cached.characters;
  const rows = db.all<{ version: number; data: string }>('SELECT version, data FROM characters WHERE campaign = ?', id);
  const cast = inNameOrder(rows.map(({ version, data }) => upgradeDocument('character', version, JSON.parse(data))));
  const bytes = rows.reduce((sum, { data }) => sum + data.length, 0);
  castCacheOf(db).set(`${id}/${revision}`, { characters: cast, bytes });
  return cast;
}

export function loadCampaign(db: Database, id: number): Campaign | undefined {
  return db.read(() => {
    const row = db.get<CampaignRow>('SELECT * FROM campaigns WHERE id = ?', id);
    if (!row) return undefined;
    const { revision, server, key, name, channel, claim } = row;
    const gms = loadGms(db, id);
    const characters = loadCast(db, id, revision);
    const stored = upgradeDocument('settings', row.version, { ...JSON.parse(row.settings), name, channel, claim });
    return { id, revision, server, key, ...settingsFromStored(stored as StoredSettings), gms, characters };
  });
}

export function isLatestRevision(db: Database, { id, revision }: Campaign): boolean {
  return db.get('SELECT 1 FROM campaigns WHERE id = ? AND revision = ?', id, revision) !== undefined;
}

function saveGms(db: Database, { id, gms }: Campaign): void {
  db.run('DELETE FROM gms WHERE campaign = ?', id);
  for (const user of gms) {
    db.run('INSERT INTO gms VALUES (?, ?)', id, user);
    recordStoredUser(db, id, user);
  }
  dropEntriesForFormerGms(db, id);
}

function savePartyChannels(db: Database, { id, server, parties }: Campaign): void {
  db.run('DELETE FROM party_channels WHERE campaign = ?', id);
  for (const { channel, claim } of parties) {
    if (channel !== null) db.run('INSERT INTO party_channels VALUES (?, ?, ?, ?)', id, server, channel, claim);
  }
}

/** Saves the characters that changed. Returns their old values, and the number of bytes by which the cast grew. */
function saveCast(db: Database, campaign: number, old: Cast, updated: Cast): [ReplacedValues['characters'], number] {
  let growth = 0;
  const replaced: Record<string, Character | null> = {};
  const removed = new Map(
    old.filter((character, index) => character !== updated[index]).map((each) => [each.id, each]),
  );
  for (const character of updated.filter((each, index) => each !== old[index])) {
    const { id, hidden, player } = character;
    const previous = removed.get(id) ?? null;
    removed.delete(id);
    if (previous === character) continue;
    const data = JSON.stringify(character);
    const oldData = previous ? JSON.stringify(previous) : '';
    if (data === oldData) continue;
    if (player !== null) recordStoredUser(db, campaign, player, !hidden);
    growth += data.length - oldData.length;
    replaced[id] = previous;
    const sql = 'INSERT OR REPLACE INTO characters (campaign, id, seen_by, version, data) VALUES (?, ?, ?, ?, ?)';
    db.run(sql, campaign, id, hidden ? null : player, FORMAT_VERSION, data);
  }
  for (const [id, character] of removed) {
    replaced[id] = character;
    db.run('DELETE FROM characters WHERE campaign = ? AND id = ?', campaign, id);
  }
  return [replaced, growth];
}

/** Saves what changed, and returns the old values. Each `revision` is random, so a rolled-back one is never reused. */
export function saveCampaign(db: Database, old: Campaign, updated: Campaign): ReplacedValues {
  const { id } = old;
  const revision = randomBytes(8).toString('hex');
  const settings = storedSettingsOf(updated);
  const { name, channel, claim, ...document } = settings;
  db.run(
    `UPDATE campaigns SET name = :name, channel = :channel, claim = :claim, version = :version, settings = :settings,
       revision = :revision WHERE id = :id`,
    { name, channel, claim, version: FORMAT_VERSION, settings: JSON.stringify(document), revision, id },
  );
  const replaced = replacedSettings(storedSettingsOf(old), settings);
  if ('parties' in replaced) savePartyChannels(db, updated);
  for (const list of ['reminders', 'pastReminders'] as const) {
    if (list in replaced) for (const { by } of updated[list]) if (by !== null) recordStoredUser(db, id, by);
  }
  markPanelsStale(db, id);
  const sameGms = updated.gms.join() === old.gms.join();
  if (!sameGms) saveGms(db, updated);
  const [characters, growth] = saveCast(db, id, old.characters, updated.characters);
  const cache = castCacheOf(db);
  const cached = cache.get(`${id}/${old.revision}`);
  cache.delete(`${id}/${old.revision}`);
  if (cached) cache.set(`${id}/${revision}`, { characters: updated.characters, bytes: cached.bytes + growth });
  return { settings: replaced, gms: sameGms ? undefined : old.gms, characters };
}

export function createCampaign(
  db: Database,
  fresh: Omit<Campaign, 'id' | 'revision'>,
  founder: UserId,
  application?: string,
): Campaign {
  const { server, name, claim, key } = fresh;
  const sql = 'INSERT INTO campaigns (server, name, claim, key, founder, application) VALUES (?, ?, ?, ?, ?, ?)';
  const id = db.run(sql, server, name, claim, key, founder, application ?? null);
  const campaign = { ...fresh, id, revision: '' };
  saveCampaign(db, { ...campaign, gms: [], characters: [], parties: [], reminders: [], pastReminders: [] }, campaign);
  return campaign;
}

/** Deletes a campaign without reading it, so that even a damaged one can be deleted. */
export function eraseCampaignRows(db: Database, id: number): void {
  retirePanels(db, id);
  db.run('DELETE FROM campaigns WHERE id = ?', id);
}

export function deleteCampaign(db: Database, { id, revision }: Campaign): void {
  requireWorker();
  eraseCampaignRows(db, id);
  castCacheOf(db).delete(`${id}/${revision}`);
}
