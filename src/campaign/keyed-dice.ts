import { hash } from 'node:crypto';
import { type Roller, seededRoller } from '../dice/roller.js';
import type { Campaign } from './campaign.js';

/**
 * 128 bits that only the campaign's key can give for a purpose. The key has a fixed length and the hash is cut to half,
 * so it cannot be extended, and it is much cheaper than an HMAC. Stored campaigns depend on this never changing.
 */
export function keyedHex({ key }: Pick<Campaign, 'key'>, purpose: string): string {
  return hash('sha256', key + purpose).slice(0, 32);
}

/**
 * Dice seeded from the campaign's key. The same purpose always gets the same dice, so an undo or another stride is no
 * reroll.
 */
export function keyedRoller(campaign: Campaign, characterId: string, purpose: string): Roller {
  return seededRoller(keyedHex(campaign, `${characterId}/${purpose}`));
}

/** Tells one key from another, and gives nothing of either away. */
export function fingerprintOf(campaign: Pick<Campaign, 'key'>): string {
  return keyedHex(campaign, 'fingerprint').slice(0, 12);
}
