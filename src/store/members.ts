import type { UserId } from '../campaign/character.js';
import type { Database } from './database.js';

/**
 * Records that a campaign stores a user's id. `known` is false if they only play a hidden character, which keeps the
 * campaign out of the list that `campaignsStoringUser` gives them.
 */
export function recordStoredUser(db: Database, campaign: number, user: UserId, known: boolean = true): void {
  const sql =
    'INSERT INTO members (campaign, user, known) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET known = 1 WHERE excluded.known > known';
  db.run(sql, campaign, user, Number(known));
}

export function isUserStored(db: Database, campaign: number, user: UserId): boolean {
  return db.get('SELECT 1 FROM members WHERE campaign = ? AND user = ?', campaign, user) !== undefined;
}

export function saveNames(db: Database, campaign: number, names: Readonly<Record<UserId, string>> = {}): void {
  const sql = 'UPDATE members SET name = :name WHERE campaign = :campaign AND user = :user AND name IS NOT :name';
  for (const [user, name] of Object.entries(names)) db.run(sql, { campaign, user, name });
}

export function storedName(db: Database, campaign: number, user: UserId): string | undefined {
  return db.value('SELECT name FROM members WHERE campaign = ? AND user = ? AND name IS NOT NULL', campaign, user);
}
