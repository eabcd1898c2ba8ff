import { calendarFrom } from '../calendar/built-in.js';
import type { Calendar } from '../calendar/calendar.js';
import type { Campaign } from '../campaign/campaign.js';
import { memoize } from '../memoize.js';
import { rulesetFrom } from '../rules/house-rules.js';
import type { Ruleset } from '../rules/ruleset.js';

/** The parts of a campaign that a change can replace, but for its GMs and characters. */
export type CampaignSettings = Pick<Campaign, Exclude<keyof SettingsRow, 'rules'> | 'ruleset'>;

const JSON_COLUMNS = ['struck', 'retired', 'parties', 'reminders', 'running', 'bound'] as const;

export interface SettingsRow extends Readonly<Record<(typeof JSON_COLUMNS)[number], string>> {
  readonly channel: string | null;
  readonly claim: number;
  readonly name: string;
  readonly today: number;
  readonly locked: number;
  readonly rules: string;
  readonly calendar: string;
}

// Building a calendar or a ruleset costs more than a whole command, and many campaigns share one.
const CACHED_MONTHS = 1000;
const CACHED_RULES_BYTES = 3_000_000;

export const calendarOf: (json: string) => Calendar = memoize(
  CACHED_MONTHS,
  (json: string) => calendarFrom(JSON.parse(json)),
  ({ months }) => Math.max(months.length, 12),
);

export const rulesetOf: (json: string) => Ruleset = memoize(
  CACHED_RULES_BYTES,
  (json: string) => {
    const { id, houseRules } = JSON.parse(json);
    return rulesetFrom(id, houseRules);
  },
  (_ruleset, json) => json.length + 10_000,
);

export function settingsRowOf(settings: CampaignSettings): SettingsRow {
  const { channel, claim, name, today, locked, ruleset } = settings;
  const rules = JSON.stringify({ id: ruleset.id, houseRules: ruleset.houseRules });
  const json = Object.fromEntries(JSON_COLUMNS.map((column) => [column, JSON.stringify(settings[column])]));
  return {
    channel,
    claim,
    name,
    today,
    locked: Number(locked),
    rules,
    calendar: JSON.stringify(settings.calendar.source),
    ...json,
  } as SettingsRow;
}

export function settingsFrom(row: SettingsRow): CampaignSettings {
  const { channel, claim, name, today, locked, rules } = row;
  const parsed = Object.fromEntries(JSON_COLUMNS.map((column) => [column, JSON.parse(row[column])]));
  return {
    channel,
    claim,
    name,
    today,
    locked: locked === 1,
    ruleset: rulesetOf(rules),
    calendar: calendarOf(row.calendar),
    ...parsed,
  } as CampaignSettings;
}
