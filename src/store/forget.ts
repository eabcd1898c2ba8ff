import { isDeepStrictEqual } from 'node:util';
import type { Campaign } from '../campaign/campaign.js';
import { inNameOrder } from '../campaign/cast.js';
import type { Character, UserId } from '../campaign/character.js';
import { mapValues, requireWorker } from '../common/index.js';
import { lookupKey } from '../input/normalise.js';
import { saveCampaign } from './campaigns.js';
import type { Database } from './database.js';
import { loadRecord, recordSizes, rewriteRecord } from './history.js';
import { isUserStored } from './members.js';
import { isMentionedIn, withoutMentions } from './mentions.js';
import { forgetInOutbox } from './outbox.js';
import { forgetInQuestions } from './questions.js';
import { type StoredSettings, settingsFromStored, storedSettingsOf } from './settings.js';
import { deleteChange, rewriteChange, storedChangesOf } from './undo.js';

interface UserToErase {
  readonly user: UserId;
  /** The names that rosters gave for this user as a character's player, normalised with `lookupKey`. */
  readonly labels: ReadonlySet<string>;
}

function labelsOfPlayer(db: Database, campaign: Campaign, user: UserId): Set<string> {
  const labels = new Set<string>();
  const collectLabels = (characters: readonly (Character | null)[]): void => {
    for (const each of characters)
      if (each?.player === user && each.playerLabel) labels.add(lookupKey(each.playerLabel));
  };
  collectLabels(campaign.characters);
  for (const { replaced } of storedChangesOf(db, campaign.id)) collectLabels(Object.values(replaced.characters));
  return labels;
}

function eraseInCharacter({ user, labels }: UserToErase, character: Character): Character {
  const player = character.player === user ? null : character.player;
  const playerLabel = labels.has(lookupKey(character.playerLabel ?? '')) ? null : character.playerLabel;
  return withoutMentions({ ...character, player, playerLabel }, user);
}

function eraseInSettings<Settings extends Partial<StoredSettings>>(user: UserId, settings: Settings): Settings {
  const lists = (['reminders', 'pastReminders'] as const)
    .filter((list) => list in settings)
    .map((list) => [list, settings[list]?.filter(({ by }) => by !== user)]);
  return withoutMentions({ ...settings, ...Object.fromEntries(lists) }, user);
}

/** Deletes a change and any take-back of it, because a take-back describes the change that it reverses. */
function deleteWithTakeBacks(db: Database, campaign: number, id: number): void {
  deleteChange(db, campaign, id);
  const sql =
    "SELECT id FROM changes WHERE campaign = ? AND action ->> 'type' = 'takeBack' AND before ->> '$.takenBack.change' = ?";
  for (const takeBack of db.column<number>(sql, campaign, id)) deleteWithTakeBacks(db, campaign, takeBack);
}

/** Erases the user from the stored changes. The user must already have been erased from `campaign`. */
function forgetInChanges(db: Database, campaign: Campaign, leaver: UserToErase): void {
  let remindersAfter = campaign.reminders;
  for (const { id, action, replaced } of storedChangesOf(db, campaign.id)) {
    const settings = eraseInSettings(leaver.user, replaced.settings);
    // With this user's reminders erased, a change that added or removed one of them no longer makes any difference.
    const isAboutTheirReminder =
      ['remind', 'unremind'].includes(action.type) && isDeepStrictEqual(settings.reminders, remindersAfter);
    remindersAfter = settings.reminders ?? remindersAfter;
    if (isAboutTheirReminder) {
      deleteWithTakeBacks(db, campaign.id, id);
      continue;
    }
    const characters = mapValues(replaced.characters, (old) => old && eraseInCharacter(leaver, old));
    const gms = replaced.gms?.filter((gm) => gm !== leaver.user);
    rewriteChange(db, campaign.id, id, {
      action: withoutMentions(action, leaver.user),
      replaced: { ...replaced, settings, gms, characters },
    });
  }
}

function forgetInHistory(db: Database, campaign: number, user: UserId): void {
  db.run('UPDATE history SET actor = NULL WHERE campaign = ? AND actor = ?', campaign, user);
  for (const { id } of recordSizes(db, campaign)) {
    const { events } = loadRecord(db, id);
    if (isMentionedIn(events, user)) rewriteRecord(db, id, withoutMentions(events, user));
  }
}

/**
 * Erases a user's id, name and reminders from a campaign, its history, its changes and its unsent messages. Their
 * characters become the GM's. It returns false if the campaign had nothing of theirs.
 */
export function forgetUser(db: Database, campaign: Campaign, user: UserId): boolean {
  const { id } = campaign;
  if (!isUserStored(db, id, user) && !isMentionedIn([campaign.reminders, campaign.pastReminders], user)) return false;
  requireWorker();
  const leaver = { user, labels: labelsOfPlayer(db, campaign, user) };
  const after = {
    ...campaign,
    ...settingsFromStored(eraseInSettings(user, storedSettingsOf(campaign))),
    gms: campaign.gms.filter((gm) => gm !== user),
    characters: inNameOrder(campaign.characters.map((character) => eraseInCharacter(leaver, character))),
  };
  saveCampaign(db, campaign, after);
  for (const table of ['choices', 'members']) db.run(`DELETE FROM ${table} WHERE campaign = ? AND user = ?`, id, user);
  db.run('UPDATE campaigns SET founder = NULL WHERE id = ? AND founder = ?', id, user);
  db.run('UPDATE changes SET actor = NULL WHERE campaign = ? AND actor = ?', id, user);
  forgetInQuestions(db, id, user);
  forgetInHistory(db, id, user);
  forgetInChanges(db, after, leaver);
  forgetInOutbox(db, id, user);
  return true;
}
