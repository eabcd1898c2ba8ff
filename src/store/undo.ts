import { todayOf } from '../campaign/age.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Change } from '../campaign/change.js';
import type { UserId } from '../campaign/character.js';
import type { Action, News } from '../campaign/events.js';
import { inNameOrder } from '../campaign/names.js';
import { LIMITS } from '../limits.js';
import { requireWorker } from '../workload.js';
import { type Replaced, saveCampaign, settingsFrom, settingsRowOf } from './campaigns.js';
import type { Database } from './database.js';
import { addNews, markUndone } from './history.js';
import { FORMAT_VERSION, upgrade } from './upgrade.js';

export interface UndoStep {
  readonly id: number;
  readonly actor: UserId | null;
  readonly action: Action;
  readonly secret: boolean;
  /** The campaign with all that the change replaced put back. */
  readonly restored: Campaign;
}

export interface StepRow {
  readonly id: number;
  readonly version: number;
  readonly actor: UserId | null;
  readonly action: string;
  readonly secret: number;
  readonly before: string;
}

export function readStep({ version, action, before }: StepRow): { action: Action; replaced: Replaced } {
  const stored: Replaced = JSON.parse(before);
  const characters = Object.entries(stored.characters).map(([id, old]) => [
    id,
    old && upgrade('character', version, old),
  ]);
  return {
    action: upgrade('action', version, JSON.parse(action)),
    replaced: { ...stored, characters: Object.fromEntries(characters) },
  };
}

/** The latest step is kept whatever its size. */
function dropOldSteps(db: Database, campaign: number): void {
  const sql = 'SELECT id, octet_length(before) AS bytes FROM changes WHERE campaign = ? ORDER BY id DESC';
  let total = 0;
  db.all<{ id: number; bytes: number }>(sql, campaign).forEach(({ id, bytes }, newer) => {
    total += bytes;
    if (newer >= LIMITS.undoSteps || (newer > 0 && total > LIMITS.undoBytes))
      db.run('DELETE FROM changes WHERE id = ?', id);
  });
}

/** Writes a change, with its history and its undo step. */
export function saveChange(
  db: Database,
  old: Campaign,
  { campaign, news, action, secret }: Change,
  actor: UserId,
): void {
  const step = db.run(
    'INSERT INTO changes (campaign, actor, version, action, secret, before) VALUES (?, ?, ?, ?, ?, ?)',
    old.id,
    actor,
    FORMAT_VERSION,
    JSON.stringify(action),
    Number(secret),
    JSON.stringify(saveCampaign(db, old, campaign)),
  );
  addNews(db, old.id, step, actor, news);
  dropOldSteps(db, old.id);
}

export function lastStep(db: Database, campaign: Campaign): UndoStep | undefined {
  const row = db.get<StepRow>('SELECT * FROM changes WHERE campaign = ? ORDER BY id DESC LIMIT 1', campaign.id);
  if (!row) return undefined;
  if (row.before.length > LIMITS.lightBytes || campaign.characters.length > LIMITS.lightEvents) requireWorker();
  const { action, replaced } = readStep(row);
  const untouched = campaign.characters.filter(({ id }) => !(id in replaced.characters));
  const restored = {
    ...campaign,
    ...settingsFrom({ ...settingsRowOf(campaign), ...replaced.settings }),
    gms: replaced.gms ?? campaign.gms,
    characters: inNameOrder([...untouched, ...Object.values(replaced.characters).filter((old) => old !== null)]),
  };
  return { id: row.id, actor: row.actor, action, secret: row.secret === 1, restored };
}

/** Writes the restored campaign, and leaves a line in the history of each character that the change touched. */
export function saveUndo(db: Database, old: Campaign, { id, action, secret, restored }: UndoStep, actor: UserId): void {
  db.run('DELETE FROM changes WHERE id = ?', id);
  const { settings } = saveCampaign(db, old, restored);
  const touched = markUndone(db, id);
  const touchedAll = 'today' in settings || 'rules' in settings;
  const everyone = new Map([...old.characters, ...restored.characters].map((character) => [character.id, character]));
  const news = [...everyone.values()]
    .filter((character) => touchedAll || touched.has(character.id))
    .map(
      (character): News => ({
        id: character.id,
        name: character.name,
        event: {
          type: 'undone',
          action,
          day: todayOf(restored, character),
          hidden: character.hidden || secret || undefined,
        },
      }),
    );
  addNews(db, old.id, null, actor, news);
}
