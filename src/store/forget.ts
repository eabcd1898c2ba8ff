import type { Campaign } from '../campaign/campaign.js';
import type { Character, UserId } from '../campaign/character.js';
import { saveCharacter } from './campaigns.js';
import type { Before } from './changes.js';
import type { Database } from './database.js';

function withoutUser({ settings, gms, characters }: Before, user: UserId): Before {
  const others = gms?.filter((gm) => gm !== user);
  const released = (character: Character | null): Character | null =>
    character?.player === user ? { ...character, player: null } : character;
  return {
    settings,
    // An undo must never leave the campaign with no GM.
    gms: others?.length ? others : undefined,
    characters: Object.fromEntries(Object.entries(characters).map(([id, character]) => [id, released(character)])),
  };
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
  const sql = 'SELECT id, before FROM changes WHERE campaign = ? AND instr(before, ?)';
  for (const step of db.all<{ id: number; before: string }>(sql, id, JSON.stringify(user))) {
    db.run(
      'UPDATE changes SET before = ? WHERE id = ?',
      JSON.stringify(withoutUser(JSON.parse(step.before), user)),
      step.id,
    );
  }
}
