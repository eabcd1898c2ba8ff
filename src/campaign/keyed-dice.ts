import { hash } from 'node:crypto';
import { type Roller, seededRoller } from '../dice/roller.js';
import type { Campaign } from './campaign.js';

/**
 * Derives 128 bits from the campaign's key and a purpose. An HMAC is much slower and is not needed, as the key has a
 * fixed length and halving the hash stops length-extension attacks. Stored campaigns depend on this never changing.
 */
export function keyedHex({ key }: Pick<Campaign, 'key'>, purpose: string): string {
  return hash('sha256', key + purpose).slice(0, 32);
}

/** Returns dice seeded from the campaign's key. One purpose always gets the same dice, so an undo is no reroll. */
export function keyedRoller(campaign: Campaign, characterId: string, purpose: string): Roller {
  return seededRoller(keyedHex(campaign, `${characterId}/${purpose}`));
}

/** A short value that tells one campaign's key from another's, without revealing either. */
export function fingerprintOf(campaign: Pick<Campaign, 'key'>): string {
  return keyedHex(campaign, 'fingerprint').slice(0, 12);
}
