import { refuse } from '../common/index.js';
import { fateCheckRules } from '../rules/fate-checks.js';
import { hasFateChecks } from '../rules/way-of-dying.js';
import { type Campaign, isGm } from './campaign.js';
import { characterById } from './cast.js';
import type { Character, UserId } from './character.js';
import type { News } from './events.js';
import { ageOf } from './lifetime.js';
import { isCheckDue, pendingCheck } from './mortality/fate-checks.js';

export function ensurePlayerOrGm(campaign: Campaign, user: UserId, character: Character): void {
  if (character.player !== user && !isGm(campaign, user)) {
    refuse(`${character.name} is not your character. Only its player or a GM can do that.`);
  }
}

/** Refuses a player if their character has a check due, or if a GM has locked magic and scores (`affectsDice`). */
export function ensureMayChange(campaign: Campaign, user: UserId, character: Character, affectsDice: boolean): void {
  ensurePlayerOrGm(campaign, user, character);
  if (isGm(campaign, user)) return;
  if (isCheckDue(campaign, character))
    refuse(`${character.name} has a fate check due. Until it is rolled, only a GM can change them.`);
  if (affectsDice && campaign.locked) refuse(`${campaign.name} is locked, so only a GM can use magic or edit scores.`);
}

/** Refuses a player who would delay their fate checks or make them easier, from the year before the checks begin. */
export function ensureNotDodgingChecks(campaign: Campaign, user: UserId, character: Character, what: string): void {
  if (isGm(campaign, user) || !hasFateChecks(character)) return;
  const from = fateCheckRules(campaign.ruleset).firstAge - 1;
  if (pendingCheck(character) || ageOf(campaign, character).age >= from) {
    refuse(`${character.name} is old enough for fate checks to matter, so only a GM can ${what}.`);
  }
}

/** Whether a fate is kept from a GM. It is if they play that character, and there is another GM who can be told. */
export function isFateHiddenFromGm({ gms }: Campaign, gm: UserId, { player }: Pick<Character, 'player'>): boolean {
  return player === gm && gms.length > 1;
}

/** Drops the news of characters whose fate is kept from this GM, since even asking them to confirm would reveal it. */
export function withoutOwnFates(campaign: Campaign, gm: UserId, news: readonly News[]): News[] {
  return news.filter(({ id }) => !isFateHiddenFromGm(campaign, gm, characterById(campaign, id) ?? { player: null }));
}

const MAX_GMS = 20;

export function addOrRemoveGm(campaign: Campaign, who: string, remove: boolean): string[] {
  if (isGm(campaign, who) !== remove) refuse(remove ? 'That user is not a GM.' : 'That user is already a GM.');
  const gms = remove ? campaign.gms.filter((gm) => gm !== who) : [...campaign.gms, who].sort();
  if (gms.length === 0) refuse('A campaign needs a GM. Appoint another first.');
  if (gms.length > MAX_GMS) refuse(`A campaign has at most ${MAX_GMS} GMs. Remove one first.`);
  return gms;
}
