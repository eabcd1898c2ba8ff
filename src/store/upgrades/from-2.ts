import { mapValues } from '../../records.js';
import type { Replaced } from '../campaigns.js';
import type { ReplacedV2 } from '../schemas/version-2.js';
import type { TickV3 } from '../schemas/version-3-local.js';

// What each document of format version 2 becomes in version 3.

const JSON_COLUMNS = ['struck', 'retired', 'parties', 'reminders', 'running', 'bound', 'rules', 'calendar'];

function settingFromColumn(value: string | number | null, column: string): unknown {
  if (column === 'locked') return value === 1;
  return JSON_COLUMNS.includes(column) ? JSON.parse(String(value)) : value;
}

function replacedFromV2(replaced: ReplacedV2): Replaced {
  return { ...replaced, settings: mapValues(replaced.settings, settingFromColumn) };
}

function tickFromV2(tick: { owed: number; warned: string[] }): TickV3 {
  return { ...tick, missed: 0 };
}

export const FROM_VERSION_2 = { replaced: replacedFromV2, tick: tickFromV2 };
