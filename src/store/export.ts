import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Campaign } from '../campaign/campaign.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { HistoryRecord } from './history.js';
import { FORMAT_VERSION } from './upgrade.js';

export const EXPORT_FORMAT = 'lifethread-campaign';

export interface ExportFile {
  readonly extension: 'json' | 'json.gz';
  readonly bytes: Uint8Array;
}

const GZIP_ABOVE_BYTES = 1024 * 1024;

function refuseTooLarge(): never {
  return refuse(
    'This campaign is too large to send as a file. Whoever hosts the bot can copy the whole database with: lifethread backup FILE',
  );
}

/** Everything that the campaign is, secrets too, as JSON with a line for each character and each record. */
export function exportText(campaign: Campaign, history: readonly HistoryRecord[]): string {
  const { name, key, today, calendar, ruleset, struck, retired, characters } = campaign;
  const head = {
    format: EXPORT_FORMAT,
    version: FORMAT_VERSION,
    name,
    key,
    today,
    calendar: calendar.source,
    rules: ruleset.id,
    houseRules: ruleset.houseRules,
    struck,
    retired,
  };
  const lines = (items: readonly object[]): string => `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  const records = history.map(({ character, actor, undone, events }) => ({
    character,
    actor,
    undone: undone || undefined,
    entries: events,
  }));
  return `${JSON.stringify(head).slice(0, -1)},\n"characters":${lines(characters)},\n"history":${lines(records)}}\n`;
}

/** Refuses whatever import would not read, or the front end could not send. */
export async function packExport(text: string, mostBytes: number): Promise<ExportFile> {
  const plain = Buffer.from(text);
  if (plain.length > LIMITS.unzippedExportBytes) refuseTooLarge();
  if (plain.length <= Math.min(GZIP_ABOVE_BYTES, mostBytes)) return { extension: 'json', bytes: plain };
  const bytes = await promisify(gzip)(plain);
  if (bytes.length > Math.min(LIMITS.uploadBytes, mostBytes)) refuseTooLarge();
  return { extension: 'json.gz', bytes };
}
