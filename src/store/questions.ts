import { randomBytes } from 'node:crypto';
import type { UserId } from '../campaign/character.js';
import type { Database } from './database.js';

const KEPT_FOR_A_USER = 10;

/** Keeps what a user was asked to confirm, and returns an id that cannot be guessed. */
export function saveQuestion(db: Database, campaign: number, user: UserId, data: object): string {
  const id = randomBytes(12).toString('hex');
  db.run('INSERT INTO questions VALUES (?, ?, ?, ?)', id, campaign, user, JSON.stringify(data));
  db.run(
    `DELETE FROM questions WHERE rowid IN
       (SELECT rowid FROM questions WHERE campaign = ? AND user = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
    campaign,
    user,
    KEPT_FOR_A_USER,
  );
  return id;
}

export function loadQuestion<Data>(db: Database, campaign: number, id: string): Data | undefined {
  const row = db.get<{ data: string }>('SELECT data FROM questions WHERE id = ? AND campaign = ?', id, campaign);
  return row && JSON.parse(row.data);
}

export function deleteQuestion(db: Database, id: string): void {
  db.run('DELETE FROM questions WHERE id = ?', id);
}
