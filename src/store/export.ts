import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Campaign } from '../campaign/campaign.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { Database } from './database.js';
import { EXPORT_FORMAT, EXPORT_VERSION } from './export-schema.js';
import { historyBytes, wholeHistory } from './history.js';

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

/** Everything that the campaign is, secrets too, as JSON. Call it inside one read of the database. */
export function exportText(db: Database, campaign: Campaign): string {
  if (historyBytes(db, campaign.id) > LIMITS.unzippedExportBytes) refuseTooLarge();
  const { name, key, today, calendar, ruleset, struck, retired } = campaign;
  const head = {
    format: EXPORT_FORMAT,
    version: EXPORT_VERSION,
    name,
    key,
    today,
    calendar: calendar.source,
    rules: ruleset.id,
    houseRules: ruleset.houseRules,
    struck,
    retired,
  };
  const lines = (items: readonly string[]): string => `[\n${items.join(',\n')}\n]`;
  const history = wholeHistory(db, campaign.id).map(
    ({ character, actor, entries }) =>
      `{"character":"${character}","actor":${JSON.stringify(actor)},"entries":${entries}}`,
  );
  const characters = campaign.characters.map((character) => JSON.stringify(character));
  return `${JSON.stringify(head).slice(0, -1)},\n"characters":${lines(characters)},\n"history":${lines(history)}}\n`;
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
