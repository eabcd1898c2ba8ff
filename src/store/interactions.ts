import type { Database } from './database.js';

const MAX_REMEMBERED_INTERACTIONS = 100_000;

export function wasHandled(db: Database, interaction: string): boolean {
  return db.get('SELECT 1 FROM handled WHERE interaction = ?', interaction) !== undefined;
}

/** Records that an interaction has been handled. Returns false if it had been handled already. */
export function claimInteraction(db: Database, interaction: string): boolean {
  if (wasHandled(db, interaction)) return false;
  const id = db.run('INSERT INTO handled (interaction) VALUES (?)', interaction);
  db.run('DELETE FROM handled WHERE id <= ?', id - MAX_REMEMBERED_INTERACTIONS);
  return true;
}

export function releaseInteraction(db: Database, interaction: string): void {
  db.run('DELETE FROM handled WHERE interaction = ?', interaction);
}
