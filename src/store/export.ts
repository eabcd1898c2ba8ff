import { gzipSync } from 'node:zlib';
import type { Campaign } from '../campaign/campaign.js';
import type { HistoryRecord } from '../campaign/events.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import { requireWorker } from '../workload.js';
import type { Database } from './database.js';
import { partsOf, recordSizes } from './history.js';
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

function serializeRecord({ character, actor, undone, events }: HistoryRecord): string {
  return JSON.stringify({ character, actor, undone: undone || undefined, entries: events });
}

/**
 * The settings that go into an export. An import may be in another server, so channels stay behind and clocks start at
 * rest.
 */
function exportedSettings(campaign: Campaign): object {
  const { channel, claim, running, bound, rules, ...settings } = storedSettingsOf(campaign);
  const parties = settings.parties.map(({ channel: _channel, claim: _claim, ...party }) => party);
  return { ...settings, parties, rules: rules.id, houseRules: rules.houseRules };
}

/** Takes a text a piece at a time, and holds only its latest part unzipped. Gzip files may be joined end to end. */
class GzipWriter {
  size = 0;
  private readonly zipped: Buffer[] = [];
  private pending: string[] = [];
  private zippedUpTo = 0;

  write(text: string): void {
    this.pending.push(text);
    this.size += Buffer.byteLength(text);
    if (this.size - this.zippedUpTo > GZIP_ABOVE_BYTES) this.zip();
  }

  /** The whole text. It is left unzipped if it is small, and no larger than `mostBytes`. */
  finish(maxBytes: number): Omit<ExportFile, 'summed'> {
    if (this.size <= Math.min(GZIP_ABOVE_BYTES, maxBytes))
      return { extension: 'json', bytes: Buffer.from(this.pending.join('')) };
    this.zip();
    return { extension: 'json.gz', bytes: Buffer.concat(this.zipped) };
  }

  private zip(): void {
    this.zipped.push(gzipSync(this.pending.join('')));
    this.pending = [];
    this.zippedUpTo = this.size;
  }
}

/** Writes everything that the campaign is, secrets too, as JSON with a line for each character and each record. */
function writeCampaign(db: Database, campaign: Campaign, historyBytes: number, writer: GzipWriter): void {
  const { key, characters } = campaign;
  const head = { format: EXPORT_FORMAT, version: FORMAT_VERSION, key, ...exportedSettings(campaign) };
  let separator = '\n';
  const writeItem = (line: string): void => {
    writer.write(separator + line);
    separator = ',\n';
  };
  writer.write(`${JSON.stringify(head).slice(0, -1)},\n"characters":[`);
  for (const character of characters) writeItem(JSON.stringify(character));
  writer.write('\n],\n"history":[');
  separator = '\n';
  const sums = sumUpHistory(db, campaign, historyBytes, (_id, record) =>
    partsOf(record).map(serializeRecord).forEach(writeItem),
  );
  sums.map(serializeRecord).forEach(writeItem);
  writer.write('\n]}\n');
}

/** A file that the front end can send and an import can read. Only if it must does it keep less of the routine history. */
export function exportFile(db: Database, campaign: Campaign, maxBytes: number): ExportFile {
  requireWorker();
  const sizeLimit = Math.min(LIMITS.uploadBytes, maxBytes);
  const historySize = recordSizes(db, campaign.id).reduce((sum, { bytes }) => sum + bytes, 0);
  for (const share of [1, 0.6, 0.2, 0]) {
    const writer = new GzipWriter();
    db.read(() => writeCampaign(db, campaign, historySize * share, writer));
    const file = writer.finish(sizeLimit);
    if (file.bytes.length <= sizeLimit && writer.size <= LIMITS.unzippedExportBytes)
      return { ...file, summed: share < 1 };
  }
  return refuse(
    'Even without its routine history, this campaign is larger than a file may be here. Whoever hosts the bot can copy the whole database with: lifethread backup FILE',
  );
}
