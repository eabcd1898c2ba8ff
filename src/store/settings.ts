import { isDeepStrictEqual } from 'node:util';
import { calendarFrom } from '../calendar/built-in.js';
import type { Calendar, CalendarSource } from '../calendar/calendar.js';
import type { Campaign } from '../campaign/campaign.js';
import { memoize } from '../common/index.js';
import { rulesetFrom } from '../rules/house-rules.js';
import type { Ruleset } from '../rules/ruleset.js';

/** The changeable fields of a campaign, except its GMs and characters. New fields are included automatically. */
type CampaignSettings = Omit<Campaign, 'id' | 'revision' | 'server' | 'key' | 'gms' | 'characters'>;

/** The settings as plain data. The calendar and the ruleset are replaced by the data that they are built from. */
export interface StoredSettings extends Omit<CampaignSettings, 'calendar' | 'ruleset' | 'unreachedTargets'> {
  readonly bound: Campaign['unreachedTargets'];
  readonly calendar: CalendarSource;
  readonly rules: Pick<Ruleset, 'id' | 'houseRules'>;
}

// Calendars and rulesets are cached, because building one costs more than a whole command and many campaigns share one.
// Each limit is the total for its whole cache. A calendar's size is measured by its number of months.
const MAX_CACHED_MONTHS = 1000;
const MAX_CACHED_RULES_BYTES = 3_000_000;

const cachedCalendar: (json: string) => Calendar = memoize(
  MAX_CACHED_MONTHS,
  (json: string) => calendarFrom(JSON.parse(json)),
  ({ months }) => Math.max(months.length, 12),
);

const cachedRuleset: (json: string) => Ruleset = memoize(
  MAX_CACHED_RULES_BYTES,
  (json: string) => {
    const { id, houseRules } = JSON.parse(json);
    return rulesetFrom(id, houseRules);
  },
  (_ruleset, json) => json.length + 10_000,
);

export function calendarFromStored(calendar: StoredSettings['calendar']): Calendar {
  return cachedCalendar(JSON.stringify(calendar));
}

export function rulesetFromStored(rules: StoredSettings['rules']): Ruleset {
  return cachedRuleset(JSON.stringify(rules));
}

export function storedSettingsOf(campaign: Campaign): StoredSettings {
  const { id, revision, server, key, gms, characters, ...settings } = campaign;
  const { calendar, ruleset, unreachedTargets, ...plain } = settings;
  return {
    ...plain,
    bound: unreachedTargets,
    calendar: calendar.source,
    rules: { id: ruleset.id, houseRules: ruleset.houseRules },
  };
}

export function settingsFromStored({ calendar, rules, bound, ...plain }: StoredSettings): CampaignSettings {
  return {
    ...plain,
    unreachedTargets: bound,
    calendar: calendarFromStored(calendar),
    ruleset: rulesetFromStored(rules),
  };
}

export function replacedSettings(old: StoredSettings, updated: StoredSettings): Partial<StoredSettings> {
  const differing = Object.entries(old).filter(
    ([key, value]) => !isDeepStrictEqual(value, updated[key as keyof StoredSettings]),
  );
  return Object.fromEntries(differing);
}
