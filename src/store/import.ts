import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { z } from 'zod';
import { CALENDAR_IDS, calendarFrom } from '../calendar/built-in.js';
import { tableSchema } from '../calendar/table-schema.js';
import type { NewCampaign } from '../campaign/campaign.js';
import { inNameOrder } from '../campaign/names.js';
import { readJson } from '../input/json-file.js';
import { hasKey, listOf, nameSchema, refuseAt, validated } from '../input/schema.js';
import { LIMITS } from '../limits.js';
import { Refusal, refuse } from '../refusal.js';
import { rulesetFrom } from '../rules/house-rules.js';
import { RULESET_IDS } from '../rules/ruleset.js';
import { EXPORT_FORMAT } from './export.js';
import type { HistoryRecord } from './history.js';
import { isCountable, validateWhole } from './import-validation.js';
import { characterId, day, dayOfYear, sha256, unread } from './schemas/parts.js';
import { formatV1 } from './schemas/version-1.js';
import { formatV2 } from './schemas/version-2.js';
import { FORMAT_VERSION, upgrade } from './upgrade.js';

export interface Imported {
  readonly campaign: NewCampaign;
  readonly history: readonly HistoryRecord[];
}

const FORMATS = { 1: formatV1, 2: formatV2 } as const;

const fileSchema = z.object({
  version: z.literal([1, 2]),
  name: nameSchema,
  key: sha256,
  today: day,
  calendar: z.unknown(),
  rules: z.enum(RULESET_IDS),
  houseRules: z.looseObject({}).nullable(),
  struck: listOf(dayOfYear, 10_000),
  retired: listOf(characterId, 100_000),
  characters: listOf(z.unknown(), 2 * LIMITS.characters),
  history: unread,
});
const recordSchema = z.object({
  character: characterId,
  actor: nameSchema.nullable(),
  undone: z.boolean().default(false),
  entries: unread,
});

/** Above what the largest export can hold. */
const MOST_VALUES = 8_000_000;
/** A file that never names the format is no export, and is not worth a long parse to say so. */
const MOST_FOREIGN_VALUES = 500_000;

async function unzipped(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: LIMITS.unzippedExportBytes });
  } catch (error) {
    if (error instanceof RangeError) refuse('That file is too large: unzipped, it is bigger than any export.');
    return refuse('That file is damaged: it cannot be unzipped. Download the export again.');
  }
}

async function readContents(json: unknown): Promise<Imported> {
  const { version, name, key, today, struck, retired, ...file } = validated(fileSchema, json);
  const calendar = calendarFrom(
    validated(typeof file.calendar === 'string' ? z.enum(CALENDAR_IDS) : tableSchema, file.calendar, ['calendar']),
  );
  const format = FORMATS[version](calendar);
  const characters = file.characters.map((each, index) =>
    upgrade('character', version, validated(format.character, each, ['characters', index])),
  );
  const campaign = {
    name,
    key,
    today,
    struck,
    retired,
    characters,
    calendar,
    ruleset: rulesetFrom(file.rules, file.houseRules),
  };
  validateWhole(campaign);

  const history: HistoryRecord[] = [];
  for (const [index, each] of file.history.entries()) {
    const { entries, ...record } = validated(recordSchema, each, ['history', index]);
    if (entries.length === 0) refuseAt(['history', index, 'entries'], 'must not be empty.');
    const events = entries.map((entry, at) => {
      const place = ['history', index, 'entries', at];
      const event = upgrade('event', version, validated(format.event, entry, place));
      return isCountable(calendar, event.day) ? event : refuseAt([...place, 'day'], 'is out of range.');
    });
    history.push({ ...record, events });
    await yieldToOthers();
  }
  return { campaign: { ...campaign, characters: inNameOrder(characters) }, history };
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
  if (hasKey(json, 'version') && Number(json.version) > FORMAT_VERSION) {
    refuse(`That export is from a newer Lifethread, and this one reads version ${FORMAT_VERSION}. Upgrade the bot.`);
  }
  await yieldToOthers();
  try {
    return await readContents(json);
  } catch (error) {
    if (error instanceof Refusal) refuse(`That export is damaged, so nothing was imported. ${error.message}`);
    throw error;
  }
}
