import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import type { Campaign, NewCampaign } from '../../src/campaign/campaign.js';
import { LIMITS } from '../../src/common/limits.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import type { Database } from '../../src/store/database.js';
import { loadRecord, recordSizes, splitByUndone } from '../../src/store/history.js';
import { exportFile } from '../../src/store/transfer/export.js';
import { readExport } from '../../src/store/transfer/import.js';

/** As plain data, so that a key which is undefined is the same as one which is missing. */
function plain(value: unknown) {
  return JSON.parse(JSON.stringify(value));
}

/** Every field of a campaign that an undo must restore. A new field is among them by itself. */
export function stateOf({ id: _id, revision: _revision, calendar, ruleset, ...fields }: Campaign) {
  return plain({ ...fields, calendar: calendar.source, rules: [ruleset.id, ruleset.houseRules] });
}

/** Every field that an export must carry. What is left out here says only where the campaign is, and who runs it. */
export function portableStateOf(campaign: Campaign | NewCampaign) {
  const parties = campaign.parties.map((party) => ({ ...party, channel: null, claim: 0 }));
  const place = { server: null, channel: null, claim: 0, gms: [], running: {}, unreachedTargets: {} };
  return stateOf({ ...campaign, ...place, parties });
}

/** Each character's history, without regard to which command wrote what, or to what was undone. */
export function livesIn(db: Database, campaign = 1) {
  const events = recordSizes(db, campaign)
    .flatMap(({ id }) => splitByUndone(loadRecord(db, id)))
    .flatMap(({ character, undone, events }) => (undone ? [] : events.map((event) => ({ character, ...event }))))
    .filter(({ type }) => type !== 'undone' && type !== 'imported');
  return events.sort((a, b) => a.character.localeCompare(b.character));
}

/** As `toEqual`, but quick where the two are the same. */
export function expectSame(actual: unknown, expected: unknown, what: string) {
  if (!isDeepStrictEqual(actual, expected)) expect(actual, what).toEqual(expected);
}

export function expectEveryCampaignToRestore(db: Database) {
  for (const { id } of db.all('SELECT id FROM campaigns')) {
    const campaign = loadCampaign(db, id);
    const imported = readExport(exportFile(db, campaign, LIMITS.uploadBytes).bytes);
    expectSame(portableStateOf(imported.campaign), portableStateOf(campaign), `campaign ${id}, exported and imported`);
  }
}
