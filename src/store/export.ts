import { gzipSync } from 'node:zlib';
import type { Campaign } from '../campaign/campaign.js';
import type { HistoryRecord } from '../campaign/events.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { requireWorker } from '../workload.js';
import type { Database } from './database.js';
import { partsOf } from './history.js';
import { sumUpHistory } from './history-limit.js';
import { storedSettingsOf } from './settings.js';
import { FORMAT_VERSION } from './upgrade.js';

export const EXPORT_FORMAT = 'lifethread-campaign';

export interface ExportFile {
  readonly extension: 'json' | 'json.gz';
  readonly bytes: Uint8Array;
  /** Some of the history had to be counted instead of listed, to fit the file. */
  readonly summed: boolean;
}

const GZIP_ABOVE_BYTES = 1024 * 1024;

function recordLine({ character, actor, undone, events }: HistoryRecord): string {
  return JSON.stringify({ character, actor, undone: undone || undefined, entries: events });
}

/**
 * The settings that go into an export. An import may be in another server, so channels stay behind and clocks start at
 * rest.
 */
function exportedSettings(campaign: Campaign): object {
  const {
    channel: _channel,
    claim: _claim,
    running: _running,
    bound: _bound,
    rules,
    ...settings
  } = storedSettingsOf(campaign);
  const parties = settings.parties.map(({ channel: _itsChannel, claim: _itsClaim, ...party }) => party);
  return { ...settings, parties, rules: rules.id, houseRules: rules.houseRules };
}

/** Everything that the campaign is, secrets too, as JSON with a line for each character and each record. */
function exportBytes(db: Database, campaign: Campaign, historyBytes: number): { plain: Buffer; summed: boolean } {
  const { key, characters } = campaign;
  const head = { format: EXPORT_FORMAT, version: FORMAT_VERSION, key, ...exportedSettings(campaign) };
  const history: string[] = [];
  let summed = false;
  const sums = sumUpHistory(db, campaign, historyBytes, (_id, record, changed) => {
    history.push(...partsOf(record).map(recordLine));
    summed ||= changed;
  });
  const list = (lines: readonly string[]): string => `[\n${lines.join(',\n')}\n]`;
  const cast = list(characters.map((character) => JSON.stringify(character)));
  const text = `${JSON.stringify(head).slice(0, -1)},\n"characters":${cast},\n"history":${list([...sums.map(recordLine), ...history])}}\n`;
  return { plain: Buffer.from(text), summed };
}

/** A file that the front end can send and an import can read. If it must, it keeps less and less of the old history. */
export function exportFile(db: Database, campaign: Campaign, mostBytes: number): ExportFile {
  requireWorker();
  const most = Math.min(LIMITS.uploadBytes, mostBytes);
  for (const share of [0.9, 0.6, 0.2, 0]) {
    const { plain, summed } = db.read(() => exportBytes(db, campaign, LIMITS.unzippedExportBytes * share));
    if (plain.length <= Math.min(GZIP_ABOVE_BYTES, most)) return { extension: 'json', bytes: plain, summed };
    const bytes = plain.length <= LIMITS.unzippedExportBytes && gzipSync(plain);
    if (bytes && bytes.length <= most) return { extension: 'json.gz', bytes, summed };
  }
  return refuse(
    'Even without its history, this campaign is larger than a file may be here. Whoever hosts the bot can copy the whole database with: lifethread backup FILE',
  );
}
