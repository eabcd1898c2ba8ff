import { randomBytes } from 'node:crypto';
import type { UserId } from '../campaign/character.js';
import type { Database } from './database.js';
import type { StoredQuestion } from './documents.js';
import { FORMAT_VERSION, packDocument, unpackDocument } from './upgrade.js';

const MAX_QUESTIONS_PER_USER = 10;
const MAX_BYTES_WITHOUT_FILE = 20_000;

/**
 * Stores a question and returns an unguessable id. A question that is large enough to hold a file replaces any other
 * large one that the user has in this campaign.
 */
export function saveQuestion(db: Database, campaign: number | null, user: UserId, question: StoredQuestion): string {
  const id = randomBytes(12).toString('hex');
  const data = packDocument(question);
  const own = 'FROM questions WHERE campaign IS ? AND user = ?';
  if (data.length > MAX_BYTES_WITHOUT_FILE)
    db.run(`DELETE ${own} AND length(data) > ?`, campaign, user, MAX_BYTES_WITHOUT_FILE);
  const sql = 'INSERT INTO questions (id, campaign, user, version, data, asked_at) VALUES (?, ?, ?, ?, ?, ?)';
  db.run(sql, id, campaign, user, FORMAT_VERSION, data, Date.now());
  const surplus = `SELECT rowid ${own} ORDER BY rowid DESC LIMIT -1 OFFSET ?`;
  db.run(`DELETE FROM questions WHERE rowid IN (${surplus})`, campaign, user, MAX_QUESTIONS_PER_USER);
  return id;
}

export function loadQuestion(db: Database, campaign: number, id: string): StoredQuestion | undefined {
  const sql = 'SELECT version, data FROM questions WHERE id = ? AND coalesce(campaign, 0) = ?';
  const row = db.get<{ version: number; data: Uint8Array }>(sql, id, campaign);
  return row && unpackDocument('question', row.version, row.data);
}

/**
 * Deletes old questions about creating a campaign. They may hold an export, and have no campaign to be deleted with.
 */
export async function expireQuestions(db: Database, askedBefore: number): Promise<void> {
  const old = 'FROM questions WHERE campaign IS NULL AND asked_at < ?';
  if (db.get(`SELECT 1 ${old}`, askedBefore)) await db.write(() => db.run(`DELETE ${old}`, askedBefore));
}

export function deleteQuestion(db: Database, id: string): void {
  db.run('DELETE FROM questions WHERE id = ?', id);
}

/** Checks whether a question may mention a user. Any question with a file may, because files are not searched. */
function mayMentionUser(user: UserId, { input }: StoredQuestion): boolean {
  const values = input.type === 'command' ? input.raw : input.values;
  return Object.values(values ?? {}).some((value) => value instanceof Uint8Array || String(value).includes(user));
}

/** Erases a user's questions, and those that may name them. */
export function forgetInQuestions(db: Database, campaign: number, user: UserId): void {
  db.run('DELETE FROM questions WHERE campaign = ? AND user = ?', campaign, user);
  for (const id of db.column<string>('SELECT id FROM questions WHERE campaign = ?', campaign)) {
    if (mayMentionUser(user, loadQuestion(db, campaign, id) as StoredQuestion)) deleteQuestion(db, id);
  }
}
