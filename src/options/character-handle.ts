import type { Campaign } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import { keyedHex } from '../campaign/keyed-dice.js';
import { tableView, type VisibleSheet } from '../campaign/table-view.js';
import { refuseStale } from '../toolkit/button.js';

/** The handle that stands for a character in a button. Their id comes from their first name, which may be a secret. */
export function handleOf(campaign: Campaign, { id }: Pick<Character, 'id'>): string {
  return keyedHex(campaign, `${id}/button`).slice(0, 16);
}

export function sheetWithHandle(campaign: Campaign, handle: string): VisibleSheet {
  return (
    tableView(campaign).sheets.find((sheet) => handleOf(campaign, sheet) === handle) ??
    refuseStale('its character has left the table')
  );
}
