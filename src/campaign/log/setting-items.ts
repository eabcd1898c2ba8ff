import { isDeepStrictEqual } from 'node:util';
import { mapValues, pick } from '../../common/index.js';
import type { Campaign } from '../campaign.js';
import { clocksOf, withEntry } from '../time/clocks.js';
import type { PastSettings } from './past-change.js';

// Splits the settings into items that can each be restored alone, with keys such as `locked` and `party:1a2b3c`. The
// dates of the clocks and the firing counts of reminders are left out, because they follow from the advances.

const SINGLE_VALUE_SETTINGS = {
  name: ['name'],
  channel: ['channel', 'claim'],
  locked: ['locked'],
  together: ['together'],
  calendar: ['calendar'],
  rules: ['ruleset'],
  struck: ['struck'],
  gms: ['gms'],
} as const satisfies Record<string, readonly (keyof PastSettings)[]>;

function settingsByKey(settings: PastSettings): Map<string, unknown> {
  const { calendar, ruleset, parties, running, reminders, pastReminders } = settings;
  const plain = { ...settings, calendar: calendar.source, ruleset: [ruleset.id, ruleset.houseRules] };
  const whole = mapValues(SINGLE_VALUE_SETTINGS, (fields) => fields.map((field) => plain[field]));
  const items = new Map<string, unknown>(Object.entries(whole));
  for (const { today: _today, ...party } of parties) items.set(`party:${party.id}`, party);
  for (const [clock, schedule] of Object.entries(running)) items.set(`running:${clock}`, schedule);
  for (const { fired: _fired, ...each } of [...reminders, ...pastReminders]) items.set(`reminder:${each.id}`, each);
  return items;
}

export function keysOfChangedSettings(before: PastSettings, after: PastSettings): string[] {
  const [old, now] = [settingsByKey(before), settingsByKey(after)] as const;
  return [...new Set([...old.keys(), ...now.keys()])].filter((key) => !isDeepStrictEqual(old.get(key), now.get(key)));
}

/** Restores the chosen items from an earlier list. Each stays in place, or returns to its old place if removed. */
function restoreInList<Item extends { readonly id: string }>(
  now: readonly Item[],
  earlier: readonly Item[],
  isChosen: (item: Item) => boolean,
): Item[] {
  const list = now.filter((item) => !isChosen(item));
  for (const [index, item] of earlier.entries()) {
    const present = now.findIndex(({ id }) => id === item.id);
    if (isChosen(item)) list.splice(present < 0 ? index : present, 0, item);
  }
  return list;
}

/** Restores some items of the settings from an earlier version. A party that still exists keeps its date. */
export function restoreSettings(campaign: Campaign, earlier: PastSettings, keys: readonly string[]): Campaign {
  const chooses =
    (kind: string) =>
    ({ id }: { readonly id: string }): boolean =>
      keys.includes(`${kind}:${id}`);
  const fields = Object.entries(SINGLE_VALUE_SETTINGS).flatMap(([key, each]) => (keys.includes(key) ? each : []));
  const dates = new Map(campaign.parties.map(({ id, today }) => [id, today]));
  const parties = restoreInList(campaign.parties, earlier.parties, chooses('party')).map((party) => ({
    ...party,
    today: dates.get(party.id) ?? party.today,
  }));
  let { running } = campaign;
  for (const { id } of [...clocksOf(campaign), ...earlier.parties].filter(chooses('running'))) {
    running = withEntry(running, id, earlier.running[id]);
  }
  return {
    ...campaign,
    ...pick(earlier, fields),
    parties,
    running,
    reminders: restoreInList(campaign.reminders, earlier.reminders, chooses('reminder')),
    pastReminders: restoreInList(campaign.pastReminders, earlier.pastReminders, chooses('reminder')),
  };
}
