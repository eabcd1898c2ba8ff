import { gzipSync } from 'node:zlib';
import type { Campaign } from '../../campaign/campaign.js';
import type { HistoryRecord } from '../../campaign/events.js';
import { LIMITS, refuse, requireWorker } from '../../common/index.js';
import type { Database } from '../database.js';
import { recordSizes, splitByUndone, totalBytes, visitTrimmedHistory } from '../history.js';
import { storedSettingsOf } from '../settings.js';
import { FORMAT_VERSION } from '../upgrade.js';

export const EXPORT_FORMAT = 'lifethread-campaign';

export interface ExportFile {
  readonly extension: 'json' | 'json.gz';
  readonly bytes: Uint8Array;
  /** True if some history events were replaced by counts to make the file small enough. */
  readonly isSummarized: boolean;
}

const GZIP_ABOVE_BYTES = 1024 * 1024;

function serializeRecord({ character, actor, undone, events }: HistoryRecord): string {
  return JSON.stringify({ character, actor, undone: undone || undefined, entries: events });
}

/** Returns the settings to export. Channels and running clocks are left out, as an import may be in another server. */
function exportedSettings(campaign: Campaign): object {
  const { channel, claim, running, bound, rules, ...settings } = storedSettingsOf(campaign);
  const parties = settings.parties.map(({ channel: _channel, claim: _claim, ...party }) => party);
  return { ...settings, parties, rules: rules.id, houseRules: rules.houseRules };
}

/** Compresses text in chunks as it is written, to save memory. Concatenated gzip chunks form a valid gzip file. */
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

  /** Returns everything written. It is left uncompressed if it is small and no larger than `maxBytes`. */
  finish(maxBytes: number): Pick<ExportFile, 'extension' | 'bytes'> {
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

/** Writes the whole campaign, including secrets, as JSON with one line for each character and history record. */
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
  const sums = visitTrimmedHistory(db, campaign, historyBytes, (record) =>
    splitByUndone(record).map(serializeRecord).forEach(writeItem),
  );
  sums.map(serializeRecord).forEach(writeItem);
  writer.write('\n]}\n');
}

/** Exports a campaign in a file small enough to send and import, dropping routine history only if necessary. */
export function exportFile(db: Database, campaign: Campaign, maxBytes: number): ExportFile {
  requireWorker();
  const sizeLimit = Math.min(LIMITS.uploadBytes, maxBytes);
  const historySize = totalBytes(recordSizes(db, campaign.id));
  for (const share of [1, 0.6, 0.2, 0]) {
    const writer = new GzipWriter();
    db.read(() => writeCampaign(db, campaign, historySize * share, writer));
    const file = writer.finish(sizeLimit);
    if (file.bytes.length <= sizeLimit && writer.size <= LIMITS.unzippedExportBytes)
      return { ...file, isSummarized: share < 1 };
  }
  return refuse(
    'Even without its routine history, this campaign is larger than a file may be here. Whoever hosts the bot can copy the whole database with: lifethread backup FILE',
  );
}
