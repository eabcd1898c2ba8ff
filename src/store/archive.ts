import type { Campaign } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import type { Archive, PastChange, PastSettings } from '../campaign/log/past-change.js';
import { LIMITS } from '../limits.js';
import { requireWorker } from '../workload.js';
import type { Database } from './database.js';
import { recordsOfChange, recordsSince } from './history.js';
import { settingsFromStored, storedSettingsOf } from './settings.js';
import { loadChange, storedChangesOf } from './undo.js';

/** Yields past changes, newest first. Each stores only what it replaced, so states are rebuilt from the present. */
function* pastChangesOf(db: Database, campaign: Campaign): Generator<PastChange> {
  const sizeSql = 'SELECT total(octet_length(before)) AS bytes FROM changes WHERE campaign = ?';
  if ((db.get<{ bytes: number }>(sizeSql, campaign.id)?.bytes ?? 0) > LIMITS.lightBytes) requireWorker();
  const cast = new Map(campaign.characters.map((each): [string, Character | null] => [each.id, each]));
  let stored = storedSettingsOf(campaign);
  let after: PastSettings = campaign;
  for (const { replaced, ...heading } of storedChangesOf(db, campaign.id)) {
    const { takenBack, caughtUp, gms = after.gms } = replaced;
    stored = { ...stored, ...replaced.settings };
    const before = { ...settingsFromStored(stored), gms };
    const characters = Object.entries(replaced.characters).map(([id, old]) => ({
      id,
      before: old,
      after: cast.get(id) ?? null,
    }));
    yield { ...heading, takenBack, caughtUp, before, after, characters };
    for (const each of characters) cast.set(each.id, each.before);
    after = before;
  }
}

export function archiveOf(db: Database, campaign: Campaign): Archive {
  return {
    changes: () => pastChangesOf(db, campaign),
    recordsSince: (character, change) => recordsSince(db, campaign.id, character, change),
    recordsOf: (change) => recordsOfChange(db, campaign.id, change),
    marksBefore: (takeBack) => new Map(loadChange(db, campaign.id, takeBack)?.replaced.marks),
  };
}
