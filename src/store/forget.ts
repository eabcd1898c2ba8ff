import type { Campaign } from '../campaign/campaign.js';
import type { UserId } from '../campaign/character.js';
import { saveCharacter } from './campaigns.js';
import type { Before } from './changes.js';
import type { Database } from './database.js';

function forgetInUndoSteps(db: Database, campaign: number, user: UserId): void {
  // Parsing fifty steps of a thousand characters is slow. A quote inside a name is escaped, so only the key can match.
  db.run(
    `UPDATE changes SET before = replace(before, :theirs, '"player":null') WHERE campaign = :campaign AND instr(before, :theirs)`,
    { campaign, theirs: `"player":${JSON.stringify(user)}` },
  );
  const sql = `SELECT id, before FROM changes WHERE campaign = ? AND instr(before, '"gms":')`;
  for (const step of db.all<{ id: number; before: string }>(sql, campaign)) {
    const before: Before = JSON.parse(step.before);
    const others = before.gms?.filter((gm) => gm !== user);
    // An undo must never leave the campaign with no GM.
    const gms = others?.length ? others : undefined;
    db.run('UPDATE changes SET before = ? WHERE id = ?', JSON.stringify({ ...before, gms }), step.id);
  }
}

/** Erases a user's id from a campaign, its history and its undo steps. Their characters become the GM's. */
export function forgetUser(db: Database, { id, characters }: Campaign, user: UserId): void {
  for (const character of characters) {
    if (character.player === user) saveCharacter(db, id, character.id, { ...character, player: null });
  }
  db.run('DELETE FROM gms WHERE campaign = ? AND user = ?', id, user);
  db.run('DELETE FROM choices WHERE campaign = ? AND user = ?', id, user);
  db.run('UPDATE history SET actor = NULL WHERE campaign = ? AND actor = ?', id, user);
  db.run('UPDATE changes SET actor = NULL WHERE campaign = ? AND actor = ?', id, user);
  forgetInUndoSteps(db, id, user);
}
