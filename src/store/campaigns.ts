import { calendarFrom } from '../calendar/built-in.js';
import type { Calendar } from '../calendar/calendar.js';
import type { Campaign, World } from '../campaign/campaign.js';
import type { Character, UserId } from '../campaign/character.js';
import { inNameOrder } from '../campaign/roster.js';
import { memoize } from '../memoize.js';
import { rulesetFrom } from '../rules/house-rules.js';
import type { Ruleset } from '../rules/ruleset.js';
import type { Database } from './database.js';

/** The columns of a campaign that a change can replace. */
export interface Settings {
  readonly channel: string | null;
  readonly claim: number;
  readonly name: string;
  readonly today: number;
  readonly struck: string;
  readonly retired: string;
  readonly rules: string;
}

interface Row extends Settings {
  readonly id: number;
  readonly server: string;
  readonly key: string;
  readonly calendar: string;
}

/** Building a calendar or a ruleset costs more than a whole command, and many campaigns share one. */
const CACHED = 200;
const calendarOf = memoize(CACHED, (json: string): Calendar => calendarFrom(JSON.parse(json)));
const rulesetOf = memoize(CACHED, (json: string): Ruleset => {
  const { id, houseRules } = JSON.parse(json);
  return rulesetFrom(id, houseRules);
});

export function settingsOf({ channel, claim, name, today, struck, retired, ruleset }: Omit<Campaign, 'id'>): Settings {
  const rules = JSON.stringify({ id: ruleset.id, houseRules: ruleset.houseRules });
  return { channel, claim, name, today, struck: JSON.stringify(struck), retired: JSON.stringify(retired), rules };
}

export function isUnchanged(before: Campaign, now: Campaign): boolean {
  const [a, b] = [before, now].map((each) => JSON.stringify([each.id, settingsOf(each), each.gms, each.characters]));
  return a === b;
}

function worldOf({ id, name, today, calendar, rules }: Row): World {
  return { id, name, today, calendar: calendarOf(calendar), ruleset: rulesetOf(rules) };
}

/** The campaign without its characters, which is all that an untracked roll needs. */
export function loadWorld(db: Database, id: number): World | undefined {
  const row = db.get<Row>('SELECT id, name, today, calendar, rules FROM campaigns WHERE id = ?', id);
  return row && worldOf(row);
}

export function loadGms(db: Database, id: number): UserId[] {
  return db.all<{ user: UserId }>('SELECT user FROM gms WHERE campaign = ? ORDER BY user', id).map(({ user }) => user);
}

export function loadCampaign(db: Database, id: number): Campaign | undefined {
  return db.read(() => {
    const row = db.get<Row>('SELECT * FROM campaigns WHERE id = ?', id);
    if (!row) return undefined;
    const { server, channel, claim, key } = row;
    const characters = db.all<{ data: string }>('SELECT data FROM characters WHERE campaign = ?', id);
    return {
      ...worldOf(row),
      server,
      channel,
      claim,
      key,
      struck: JSON.parse(row.struck),
      retired: JSON.parse(row.retired),
      gms: loadGms(db, id),
      characters: inNameOrder(characters.map(({ data }): Character => JSON.parse(data))),
    };
  });
}

export function saveSettings(db: Database, id: number, settings: Settings): void {
  db.run(
    `UPDATE campaigns SET channel = :channel, claim = :claim, name = :name, today = :today, struck = :struck,
       retired = :retired, rules = :rules WHERE id = :id`,
    { ...settings, id },
  );
}

export function saveGms(db: Database, id: number, gms: readonly UserId[]): void {
  db.run('DELETE FROM gms WHERE campaign = ?', id);
  for (const user of gms) db.run('INSERT INTO gms VALUES (?, ?)', id, user);
}

/** Null removes the character. */
export function saveCharacter(db: Database, campaign: number, id: string, character: Character | null): void {
  if (!character) {
    db.run('DELETE FROM characters WHERE campaign = ? AND id = ?', campaign, id);
    return;
  }
  db.run(
    'INSERT INTO characters VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET seen_by = excluded.seen_by, data = excluded.data',
    campaign,
    id,
    character.hidden ? null : character.player,
    JSON.stringify(character),
  );
}

export function createCampaign(db: Database, fresh: Omit<Campaign, 'id'>): Campaign {
  const id = db.run(
    `INSERT INTO campaigns (server, channel, claim, name, today, key, struck, retired, calendar, rules)
     VALUES (:server, :channel, :claim, :name, :today, :key, :struck, :retired, :calendar, :rules)`,
    { ...settingsOf(fresh), server: fresh.server, key: fresh.key, calendar: JSON.stringify(fresh.calendar.source) },
  );
  saveGms(db, id, fresh.gms);
  for (const character of fresh.characters) saveCharacter(db, id, character.id, character);
  return { ...fresh, id };
}

export function deleteCampaign(db: Database, id: number): void {
  db.run('DELETE FROM campaigns WHERE id = ?', id);
}
