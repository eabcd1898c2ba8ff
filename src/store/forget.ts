import type { Campaign } from '../campaign/campaign.js';
import type { Character, UserId } from '../campaign/character.js';
import type { Reminder } from '../campaign/reminders.js';
import { mapValues } from '../records.js';
import { requireWorker } from '../workload.js';
import { saveCampaign } from './campaigns.js';
import type { Database } from './database.js';
import { isStored } from './members.js';
import { forgetInOutbox } from './outbox.js';
import { forgetInQuestions } from './questions.js';
import { readStep, rewriteStep, type StepRow } from './undo.js';

function without(user: UserId, character: Character): Character {
  return character.player === user ? { ...character, player: null, playerLabel: null } : character;
}

function unsigned(user: UserId, reminders: readonly Reminder[]): Reminder[] {
  return reminders.map((reminder) => (reminder.by === user ? { ...reminder, by: null } : reminder));
}

function forgetInUndoSteps(db: Database, campaign: number, user: UserId): void {
  // The search for the text only saves parsing the steps that cannot name the user.
  const sql = 'SELECT id FROM changes WHERE campaign = ? AND instr(before, ?)';
  for (const { id } of db.all<{ id: number }>(sql, campaign, JSON.stringify(user).slice(0, -1))) {
    const { action, replaced } = readStep(db.get('SELECT * FROM changes WHERE id = ?', id) as StepRow);
    const characters = mapValues(replaced.characters, (old) => old && without(user, old));
    const { reminders } = replaced.settings;
    const settings = { ...replaced.settings, reminders: reminders && unsigned(user, reminders) };
    const gms = replaced.gms?.filter((gm) => gm !== user);
    rewriteStep(db, id, { action, replaced: { settings, gms, characters } });
  }
}

/** Erases a user's id from a campaign, its history and its undo steps. Their characters become the GM's. False if it had none. */
export function forgetUser(db: Database, campaign: Campaign, user: UserId): boolean {
  const { id, gms, characters } = campaign;
  if (!isStored(db, id, user)) return false;
  requireWorker();
  saveCampaign(db, campaign, {
    ...campaign,
    reminders: unsigned(user, campaign.reminders),
    gms: gms.filter((gm) => gm !== user),
    characters: characters.map((character) => without(user, character)),
  });
  for (const table of ['choices', 'members']) db.run(`DELETE FROM ${table} WHERE campaign = ? AND user = ?`, id, user);
  db.run('UPDATE campaigns SET founder = NULL WHERE id = ? AND founder = ?', id, user);
  forgetInQuestions(db, id, user);
  db.run('UPDATE history SET actor = NULL WHERE campaign = ? AND actor = ?', id, user);
  db.run('UPDATE changes SET actor = NULL WHERE campaign = ? AND actor = ?', id, user);
  forgetInUndoSteps(db, id, user);
  forgetInOutbox(db, id, user);
  return true;
}
