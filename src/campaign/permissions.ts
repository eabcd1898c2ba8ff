import { refuse } from '../refusal.js';
import { type Campaign, isGm } from './campaign.js';
import type { Character, UserId } from './character.js';
import { isDue } from './mortality/fate-checks.js';

export function ensurePlays(campaign: Campaign, user: UserId, character: Character): void {
  if (character.player !== user && !isGm(campaign, user)) {
    refuse(`${character.name} is not your character. Only its player or a GM can do that.`);
  }
}

/** Refuses a player who would tilt a check that is due, or use magic or edit scores in a locked campaign. */
export function ensureMayChange(campaign: Campaign, user: UserId, character: Character, affectsDice: boolean): void {
  ensurePlays(campaign, user, character);
  if (isGm(campaign, user)) return;
  if (isDue(campaign, character))
    refuse(`${character.name} has a fate check due. Until it is rolled, only a GM can change them.`);
  if (affectsDice && campaign.locked) refuse(`${campaign.name} is locked, so only a GM can use magic or edit scores.`);
}
