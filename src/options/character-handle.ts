import type { VisibleSheet } from '../campaign/body.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Character } from '../campaign/character.js';
import { keyedHex } from '../campaign/keyed-dice.js';
import { tableView } from '../campaign/table-view.js';
import { refuseStaleButton } from '../toolkit/button.js';

/**
 * An opaque id for a character in a button. The real id comes from the name that they first had, which may be a secret.
 */
export function handleOf(campaign: Campaign, { id }: Pick<Character, 'id'>): string {
  return keyedHex(campaign, `${id}/button`).slice(0, 16);
}

export function sheetWithHandle(campaign: Campaign, handle: string): VisibleSheet {
  return (
    tableView(campaign).sheets.find((sheet) => handleOf(campaign, sheet) === handle) ??
    refuseStaleButton('its character has left the table')
  );
}
