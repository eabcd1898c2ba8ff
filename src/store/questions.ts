import { randomBytes } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { UserId } from '../campaign/character.js';
import type { Database } from './database.js';

const KEPT_FOR_A_USER = 10;
/** A question larger than this holds a file. */
const LARGE_BYTES = 20_000;

/** Keeps what a user was asked to confirm, and returns an id that cannot be guessed. Only their latest file is kept. */
export function saveQuestion(db: Database, campaign: number, user: UserId, question: object): string {
  const [id, data] = [randomBytes(12).toString('hex'), serialize(question)];
  if (data.length > LARGE_BYTES) {
    db.run('DELETE FROM questions WHERE campaign = ? AND user = ? AND length(data) > ?', campaign, user, LARGE_BYTES);
  }
  db.run('INSERT INTO questions VALUES (?, ?, ?, ?)', id, campaign, user, data);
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
  const row = db.get<{ data: Buffer }>('SELECT data FROM questions WHERE id = ? AND campaign = ?', id, campaign);
  return row && deserialize(row.data);
}

export function deleteQuestion(db: Database, id: string): void {
  db.run('DELETE FROM questions WHERE id = ?', id);
}

/** Erases a user's questions, those that name them, and those with a workbook, which cannot be searched. */
export function forgetInQuestions(db: Database, campaign: number, user: UserId): void {
  db.run(
    `DELETE FROM questions WHERE campaign = :campaign
     AND (user = :user OR instr(data, CAST(:user AS BLOB)) OR instr(data, x'504b0304'))`,
    { campaign, user },
  );
}
