import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { CALENDAR_IDS, calendarFrom } from '../../calendar/built-in.js';
import { definitionSchema } from '../../calendar/definition-schema.js';
import type { NewCampaign } from '../../campaign/campaign.js';
import { inNameOrder } from '../../campaign/cast.js';
import { catchRefusal, hasKey, LIMITS, refuse, unlessRefused } from '../../common/index.js';
import { readJson, splitOffList } from '../../input/json-file.js';
import { hasNewerVersion, type JsonPath, listOf, nameSchema, refuseAtPath, validate } from '../../input/schema.js';
import { rulesetFrom, validateHouseRulesSize } from '../../rules/house-rules.js';
import { RULESET_IDS } from '../../rules/ruleset.js';
import { type PackedRecord, packRecord } from '../history.js';
import { characterId, type ExportFormat, sha256, unvalidatedList } from '../schemas/parts.js';
import { formatV1 } from '../schemas/version-1.js';
import { formatV2 } from '../schemas/version-2.js';
import { formatV3, settingsV3 } from '../schemas/version-3.js';
import { formatV4 } from '../schemas/version-4.js';
import type { StoredSettings } from '../settings.js';
import { type Documents, FORMAT_VERSION, upgradeDocument } from '../upgrade.js';
import { EXPORT_FORMAT } from './export.js';
import { isInCalendarRange, validateConsistency } from './import-validation.js';

export interface ImportedCampaign {
  readonly campaign: NewCampaign;
  readonly history: readonly PackedRecord[];
}

const FORMATS = { 1: formatV1, 2: formatV2, 3: formatV3, 4: formatV4 };

const fileSchema = z.object({
  version: z.literal(Object.keys(FORMATS).map(Number) as (keyof typeof FORMATS)[]),
  key: sha256,
  calendar: z.unknown(),
  rules: z.enum(RULESET_IDS),
  houseRules: z.looseObject({}).nullable(),
  characters: listOf(z.unknown(), LIMITS.visibleCharacters + LIMITS.hiddenCharacters),
  // This list is empty by now, because `readExport` has split off the records to read them one at a time.
  history: listOf(z.unknown(), 0),
});
const recordSchema = z.object({
  character: characterId,
  actor: nameSchema.nullable(),
  undone: z.boolean().default(false),
  entries: unvalidatedList,
});

const TOO_LARGE = 'That file is too large: unzipped, it is bigger than any export.';

function gunzipIfNeeded(bytes: Uint8Array): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return Buffer.from(bytes);
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.unzippedExportBytes });
  } catch (error) {
    if (error instanceof RangeError) refuse(TOO_LARGE);
    return refuse('That file is damaged: it cannot be unzipped. Download the export again.');
  }
}

/** Reads an export's settings. The imported campaign starts with no party channels and no running clocks. */
function readSettings(
  version: number,
  json: unknown,
): Omit<NewCampaign, 'key' | 'calendar' | 'ruleset' | 'characters'> {
  const exported = validate(settingsV3, json);
  const parties = exported.parties.map((party) => ({ ...party, channel: null, claim: 0 }));
  const settings = { ...exported, parties, running: {}, unreachedTargets: {} };
  return upgradeDocument('settings', version, settings) as typeof settings;
}

function readContents(json: unknown, records: Iterable<Uint8Array>): ImportedCampaign {
  const { version, key, ...file } = validate(fileSchema, json);
  const settings = readSettings(version, json);
  const calendar = calendarFrom(
    validate(typeof file.calendar === 'string' ? z.enum(CALENDAR_IDS) : definitionSchema, file.calendar, ['calendar']),
  );
  const format: ExportFormat = FORMATS[version](calendar);
  // A document is validated in the format of the file's own version, and only then upgraded.
  const readDocument = <Kind extends keyof ExportFormat>(
    kind: Kind,
    value: unknown,
    place: JsonPath,
  ): Documents[Kind] => upgradeDocument(kind, version, validate(format[kind], value, place));
  const characters = file.characters.map((each, index) => readDocument('character', each, ['characters', index]));
  // An upgrade may have made stored house rules larger than an upload can be.
  const houseRules = file.houseRules && validateHouseRulesSize(file.houseRules, 2 * LIMITS.houseRulesBytes);
  const { rules } = upgradeDocument('settings', version, { rules: { id: file.rules, houseRules } }) as StoredSettings;
  const ruleset = rulesetFrom(rules.id, rules.houseRules);
  const campaign = { ...settings, key, calendar, ruleset, characters };
  validateConsistency(campaign);

  const history: PackedRecord[] = [];
  for (const bytes of records) {
    const index = history.length;
    const item = unlessRefused(() => readJson(bytes));
    if (item === undefined) refuseAtPath(['history', index], 'is not valid JSON.');
    const { entries, ...record } = validate(recordSchema, item, ['history', index]);
    if (entries.length === 0) refuseAtPath(['history', index, 'entries'], 'must not be empty.');
    const events = entries.map((entry, entryIndex) => {
      const place = ['history', index, 'entries', entryIndex];
      const event = readDocument('event', entry, place);
      return isInCalendarRange(calendar, event.day) ? event : refuseAtPath([...place, 'day'], 'is out of range.');
    });
    history.push(packRecord({ ...record, events }));
  }
  return { campaign: { ...campaign, characters: inNameOrder(characters) }, history };
}

/** Reads and checks a whole export, gzipped or not, without touching the database. */
export function readExport(bytes: Uint8Array): ImportedCampaign {
  const { rest, items } = splitOffList(gunzipIfNeeded(bytes), 'history');
  if (rest.length > LIMITS.unzippedBytes) refuse(TOO_LARGE);
  const json = readJson(rest);
  if (!hasKey(json, 'format') || json.format !== EXPORT_FORMAT) {
    refuse(
      'That file is not a Lifethread campaign export. Make one with /campaign export; a calendar goes to /campaign start.',
    );
  }
  if (hasNewerVersion(json, FORMAT_VERSION)) {
    refuse(`That export is from a newer Lifethread, and this one reads version ${FORMAT_VERSION}. Upgrade the bot.`);
  }
  return catchRefusal(
    () => readContents(json, items()),
    ({ message }) => refuse(`That export is damaged, so nothing was imported. ${message}`),
  );
}

/** Returns the reason why an import would refuse a file, or undefined if it would accept it. */
export function problemWithExport(bytes: Uint8Array): string | undefined {
  return catchRefusal(
    () => void readExport(bytes),
    ({ message }) => message,
  );
}
