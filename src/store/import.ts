import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { z } from 'zod';
import { CALENDAR_IDS, calendarFrom } from '../calendar/built-in.js';
import type { Calendar } from '../calendar/calendar.js';
import { tableSchema } from '../calendar/table-schema.js';
import type { Unplaced } from '../campaign/campaign.js';
import { inNameOrder } from '../campaign/roster.js';
import { readJson } from '../input/json-file.js';
import { hasKey, refuseAt, validated } from '../input/schema.js';
import { LIMITS } from '../limits.js';
import { Refusal, refuse } from '../refusal.js';
import { rulesetFrom } from '../rules/house-rules.js';
import { EXPORT_FORMAT, EXPORT_VERSION, entrySchema, exportSchema, recordSchema } from './export-schema.js';
import type { StoredRecord } from './history.js';
import { checkWhole, isCountable } from './import-checks.js';

export interface Imported {
  readonly campaign: Unplaced;
  readonly history: readonly StoredRecord[];
}

/** Above what the largest export can hold. */
const MOST_VALUES = 8_000_000;
/** A file that never names the format is no export, and is not worth a long parse to say so. */
const MOST_FOREIGN_VALUES = 500_000;
const ENTRIES_BETWEEN_YIELDS = 2000;

async function unzipped(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: LIMITS.unzippedExportBytes });
  } catch (error) {
    if (error instanceof RangeError) refuse('That file is too large: unzipped, it is bigger than any export.');
    return refuse('That file is damaged: it cannot be unzipped. Download the export again.');
  }
}

async function readHistory(calendar: Calendar, records: readonly unknown[]): Promise<StoredRecord[]> {
  const history: StoredRecord[] = [];
  let read = 0;
  for (const [index, unread] of records.entries()) {
    const { character, actor, entries } = validated(recordSchema, unread, ['history', index]);
    const texts: string[] = [];
    for (const [at, each] of entries.entries()) {
      const place = ['history', index, 'entries', at];
      const entry = validated(entrySchema, each, place);
      if (!isCountable(calendar, entry.day)) refuseAt([...place, 'day'], 'is out of range.');
      texts.push(JSON.stringify(entry));
      if (++read % ENTRIES_BETWEEN_YIELDS === 0) await yieldToOthers();
    }
    if (texts.length === 0) refuseAt(['history', index, 'entries'], 'must not be empty.');
    history.push({ character, actor, entries: `[${texts.join(',')}]` });
  }
  return history;
}

async function readContents(json: unknown): Promise<Imported> {
  const { name, key, today, struck, retired, characters, ...file } = validated(exportSchema, json);
  const source = validated(typeof file.calendar === 'string' ? z.enum(CALENDAR_IDS) : tableSchema, file.calendar, [
    'calendar',
  ]);
  const campaign: Unplaced = {
    name,
    key,
    today,
    struck,
    retired,
    characters,
    calendar: calendarFrom(source),
    ruleset: rulesetFrom(file.rules, file.houseRules),
  };
  checkWhole(campaign);
  return {
    campaign: { ...campaign, characters: inNameOrder(characters) },
    history: await readHistory(campaign.calendar, file.history),
  };
}

/** Reads and checks a whole export, gzipped or not, without touching the database. */
export async function readExport(bytes: Uint8Array): Promise<Imported> {
  const plain = await unzipped(bytes);
  const namesFormat = Buffer.from(plain.buffer, plain.byteOffset, plain.length).includes(EXPORT_FORMAT);
  const json = readJson(plain, namesFormat ? MOST_VALUES : MOST_FOREIGN_VALUES);
  if (!hasKey(json, 'format') || json.format !== EXPORT_FORMAT) {
    refuse(
      'That file is not a Lifethread campaign export. Make one with /campaign export; a calendar goes to /campaign start.',
    );
  }
  if (hasKey(json, 'version') && Number(json.version) > EXPORT_VERSION) {
    refuse(`That export is from a newer Lifethread, and this one reads version ${EXPORT_VERSION}. Upgrade the bot.`);
  }
  await yieldToOthers();
  try {
    return await readContents(json);
  } catch (error) {
    if (error instanceof Refusal) refuse(`That export is damaged, so nothing was imported. ${error.message}`);
    throw error;
  }
}
