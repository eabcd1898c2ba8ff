import type { Campaign, Change, Entry } from '../campaign/campaign.js';
import type { Character, UserId } from '../campaign/character.js';
import { LIMITS } from '../limits.js';
import { type Settings, saveCharacter, saveGms, saveSettings, settingsOf } from './campaigns.js';
import type { Database } from './database.js';
import { addHappenings, addRecord, takeBackRecords } from './history.js';

/** Only what a change replaced. A null character is one that did not exist. */
export interface Before {
  readonly settings: Partial<Settings>;
  readonly gms?: readonly UserId[];
  readonly characters: Readonly<Record<string, Character | null>>;
}

export interface UndoStep {
  readonly id: number;
  readonly actor: UserId | null;
  readonly summary: string;
  readonly secret: boolean;
}

const REMEMBERED_INTERACTIONS = 100_000;

/** False if this interaction has already made its change. */
export function claimInteraction(db: Database, interaction: string): boolean {
  if (db.get('SELECT 1 FROM handled WHERE interaction = ?', interaction)) return false;
  const id = db.run('INSERT INTO handled (interaction) VALUES (?)', interaction);
  db.run('DELETE FROM handled WHERE id <= ?', id - REMEMBERED_INTERACTIONS);
  return true;
}

function saveCharacters(db: Database, old: Campaign, now: Campaign): Before['characters'] {
  const before: Record<string, Character | null> = {};
  const left = new Map(old.characters.map((character) => [character.id, character]));
  for (const character of now.characters) {
    const was = left.get(character.id) ?? null;
    left.delete(character.id);
    if (was === character || JSON.stringify(was) === JSON.stringify(character)) continue;
    before[character.id] = was;
    saveCharacter(db, old.id, character.id, character);
  }
  for (const [id, removed] of left) {
    before[id] = removed;
    saveCharacter(db, old.id, id, null);
  }
  return before;
}

/** Writes what differs, with its history and its undo step. */
export function saveChange(
  db: Database,
  old: Campaign,
  { campaign, happenings, summary, secret }: Change,
  actor: UserId,
): void {
  const settings = settingsOf(campaign);
  const replaced = Object.entries(settingsOf(old)).filter(
    ([column, value]) => settings[column as keyof Settings] !== value,
  );
  if (replaced.length > 0) saveSettings(db, old.id, settings);
  if (campaign.gms !== old.gms) saveGms(db, old.id, campaign.gms);
  const before: Before = {
    settings: Object.fromEntries(replaced),
    gms: campaign.gms === old.gms ? undefined : old.gms,
    characters: saveCharacters(db, old, campaign),
  };
  const change = db.run(
    'INSERT INTO changes (campaign, actor, summary, secret, before) VALUES (?, ?, ?, ?, ?)',
    old.id,
    actor,
    summary,
    Number(secret),
    JSON.stringify(before),
  );
  addHappenings(db, old.id, change, actor, happenings);
  db.run(
    `DELETE FROM changes WHERE campaign = :id
     AND id <= (SELECT id FROM changes WHERE campaign = :id ORDER BY id DESC LIMIT 1 OFFSET :kept)`,
    { id: old.id, kept: LIMITS.undoSteps },
  );
}

export function lastStep(db: Database, campaign: number): UndoStep | undefined {
  const sql = 'SELECT id, actor, summary, secret FROM changes WHERE campaign = ? ORDER BY id DESC LIMIT 1';
  const row = db.get<Omit<UndoStep, 'secret'> & { secret: number }>(sql, campaign);
  return row && { ...row, secret: row.secret === 1 };
}

/** Puts back what a change replaced, and leaves a line in the history of each character that it touched. */
export function undoStep(db: Database, campaign: Campaign, step: UndoStep, actor: UserId): void {
  const row = db.get<{ before: string }>('DELETE FROM changes WHERE id = ? RETURNING before', step.id);
  const before: Before = JSON.parse(row?.before ?? '');
  const settings = { ...settingsOf(campaign), ...before.settings };
  saveSettings(db, campaign.id, settings);
  if (before.gms) saveGms(db, campaign.id, before.gms);
  for (const [id, character] of Object.entries(before.characters)) saveCharacter(db, campaign.id, id, character);

  const touched = takeBackRecords(db, step.id);
  const touchedAll = before.settings.today !== undefined || before.settings.rules !== undefined;
  const removed = Object.values(before.characters).filter((character) => character !== null);
  const characters = new Map([...campaign.characters, ...removed].map((character) => [character.id, character]));
  for (const { id, hidden } of characters.values()) {
    if (!touchedAll && !touched.has(id)) continue;
    const entry: Entry = {
      day: settings.today,
      kind: 'undone',
      text: `undo of ${step.summary}`,
      hidden: hidden || step.secret,
    };
    addRecord(db, campaign.id, null, { character: id, actor, entries: JSON.stringify([entry]) });
  }
}
