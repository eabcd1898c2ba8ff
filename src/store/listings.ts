import type { UserId } from '../campaign/character.js';
import type { Database } from './database.js';

export interface CampaignListing {
  readonly id: number;
  readonly name: string;
  readonly server: string;
}

export function campaignsInServer(db: Database, server: string): CampaignListing[] {
  return db.all('SELECT id, name, server FROM campaigns WHERE server = ? ORDER BY id', server);
}

/** Lists the campaigns in which a user is a GM or plays a visible character. Hidden characters must not leak. */
export function campaignsOfUser(db: Database, user: UserId): CampaignListing[] {
  return db.all(
    `SELECT id, name, server FROM campaigns
     WHERE id IN (SELECT campaign FROM gms WHERE user = :user UNION SELECT campaign FROM characters WHERE seen_by = :user)
     ORDER BY id`,
    { user },
  );
}

/** Selects every campaign's and party's channel. If several share one, the latest (the highest `claim`) owns it. */
const CHANNEL_CLAIMS_SQL = 'SELECT id, server, channel, claim FROM campaigns UNION ALL SELECT * FROM party_channels';

export function campaignInChannel(db: Database, server: string | null, channel: string | null): number | undefined {
  if (server === null || channel === null) return undefined;
  const sql = `SELECT id, claim FROM (${CHANNEL_CLAIMS_SQL}) WHERE server = ? AND channel = ?`;
  const claims = db.all<{ id: number; claim: number }>(sql, server, channel);
  // Every command runs this, and there is rarely a second row, so sorting here is faster than sorting in SQL.
  return claims.sort((a, b) => b.claim - a.claim || b.id - a.id)[0]?.id;
}

export function nextChannelClaim(db: Database, server: string): number {
  return (db.value<number | null>(`SELECT max(claim) FROM (${CHANNEL_CLAIMS_SQL}) WHERE server = ?`, server) ?? 0) + 1;
}

/** Returns the campaign that a user chose in a server, or their latest choice anywhere if `server` is null. */
export function chosenCampaign(db: Database, user: UserId, server: string | null): number | undefined {
  const sql =
    'SELECT campaign FROM choices WHERE user = :user AND (:server IS NULL OR server = :server) ORDER BY id DESC LIMIT 1';
  return db.value(sql, { user, server });
}

export function latestChoiceIn(db: Database, server: string): number | undefined {
  const sql = `SELECT campaign FROM campaigns JOIN choices ON campaign = campaigns.id
               WHERE campaigns.server = ? ORDER BY choices.id DESC LIMIT 1`;
  return db.value(sql, server);
}

export function chooseCampaign(db: Database, user: UserId, { id, server }: CampaignListing): void {
  db.run('INSERT OR REPLACE INTO choices (user, server, campaign) VALUES (?, ?, ?)', user, server, id);
}

export function campaignsStoringUser(db: Database, user: UserId): CampaignListing[] {
  const sql =
    'SELECT id, campaigns.name, server FROM campaigns JOIN members ON campaign = id WHERE user = ? AND known ORDER BY id';
  return db.all(sql, user);
}

export function countCampaignsFoundedBy(db: Database, server: string, user: UserId): number {
  return db.all('SELECT id FROM campaigns WHERE server = ? AND founder = ?', server, user).length;
}
