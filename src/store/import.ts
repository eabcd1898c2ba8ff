import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { z } from 'zod';
import { CALENDAR_IDS, calendarFrom } from '../calendar/built-in.js';
import type { Calendar, DayOfYear } from '../calendar/calendar.js';
import { tableSchema } from '../calendar/table-schema.js';
import type { Campaign } from '../campaign/campaign.js';
import { ageOn, type Character } from '../campaign/character.js';
import { inNameOrder } from '../campaign/roster.js';
import { sealOf } from '../campaign/seal.js';
import { LIMITS } from '../limits.js';
import { Refusal, refuse } from '../refusal.js';
import { rulesetFrom } from '../rules/house-rules.js';
import { readJson } from '../text/json-file.js';
import { checked, hasKey, refuseAt } from '../text/schema.js';
import { keyOf } from '../text/typed.js';
import { EXPORT_FORMAT, EXPORT_VERSION, entrySchema, exportSchema, recordSchema } from './export-schema.js';
import type { StoredRecord } from './history.js';

/** A campaign that has no place and no GM yet. */
export type Unplaced = Omit<Campaign, 'id' | 'server' | 'channel' | 'claim' | 'gms'>;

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

function isDayOf({ months }: Calendar, { month, day }: DayOfYear): boolean {
  return day >= (months[month]?.firstDay ?? 0) && day <= (months[month]?.lastDay ?? -1);
}

function faultOf({ calendar, ruleset, today }: Unplaced, character: Character): string | undefined {
  const { fate, revealed, checks, death } = character;
  const dooms = [fate, revealed].flatMap((each) => [each?.rolled, each?.set]);
  const days = [character.birthday, ...dooms.flatMap((doom) => doom?.day ?? [])];
  if (!days.every((day) => isDayOf(calendar, day))) return 'has a day that the calendar lacks';
  if (!ruleset.raceNames.find(character.race)) return 'has a race that the rules lack';
  if (ageOn(calendar, character, today).age < 0) return 'is not born yet';
  if (Boolean(fate) !== Boolean(ruleset.deathAge) || Boolean(checks) !== Boolean(ruleset.fateChecks)) {
    return 'has a fate of a kind that the rules do not use';
  }
  if (checks && character.scores.con === undefined) return 'has no Constitution for fate checks';
  if (!death && (checks?.due ?? today) < today) return 'has a check pending in the past';
  if ((fate && sealOf(fate.opening)) !== character.seal) return 'has a fate that does not match its seal';
  if (fate && !fate.opening.includes(`/age=${fate.rolled.age}/`)) return 'has a death age that does not match its seal';
  return undefined;
}

function checkWhole(campaign: Unplaced): void {
  const { calendar, today, struck, characters } = campaign;
  if (Math.abs(calendar.yearOn(today).year) > LIMITS.year) refuseAt(['today'], 'is out of range.');
  if (!struck.every((day) => isDayOf(calendar, day))) refuseAt(['struck'], 'has a day that the calendar lacks.');
  const seen = new Set<string>();
  characters.forEach((character, index) => {
    const marks = [character.id, `${character.hidden}/${keyOf(character.name)}`];
    const fault = marks.some((mark) => seen.has(mark)) ? 'is listed twice' : faultOf(campaign, character);
    if (fault) refuseAt(['characters', index], `${fault}.`);
    for (const mark of marks) seen.add(mark);
  });
  const hidden = characters.filter((character) => character.hidden).length;
  if (Math.max(hidden, characters.length - hidden) > LIMITS.characters) {
    refuseAt(['characters'], `has more than ${LIMITS.characters} visible or hidden characters.`);
  }
}

async function readHistory(records: readonly unknown[]): Promise<StoredRecord[]> {
  const history: StoredRecord[] = [];
  let read = 0;
  for (const [index, unread] of records.entries()) {
    const { character, actor, entries } = checked(recordSchema, unread, ['history', index]);
    const texts: string[] = [];
    for (const [at, entry] of entries.entries()) {
      texts.push(JSON.stringify(checked(entrySchema, entry, ['history', index, 'entries', at])));
      if (++read % ENTRIES_BETWEEN_YIELDS === 0) await yieldToOthers();
    }
    if (texts.length === 0) refuseAt(['history', index, 'entries'], 'must not be empty.');
    history.push({ character, actor, entries: `[${texts.join(',')}]` });
  }
  return history;
}

async function readContents(json: unknown): Promise<Imported> {
  const { name, key, today, struck, retired, characters, ...file } = checked(exportSchema, json);
  const source = checked(typeof file.calendar === 'string' ? z.enum(CALENDAR_IDS) : tableSchema, file.calendar, [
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
  return { campaign: { ...campaign, characters: inNameOrder(characters) }, history: await readHistory(file.history) };
}

/** Reads and checks a whole export, gzipped or not, without touching the database. */
export async function readExport(bytes: Uint8Array): Promise<Imported> {
  const plain = await unzipped(bytes);
  const json = readJson(plain, Buffer.from(plain).includes(EXPORT_FORMAT) ? MOST_VALUES : MOST_FOREIGN_VALUES);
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
