import { type Campaign, isGm } from '../campaign/campaign.js';
import { charactersVisibleTo, namesToSuggest } from '../campaign/cast.js';
import type { Character, UserId } from '../campaign/character.js';
import type { VisibleSheet } from '../campaign/character-fields.js';
import {
  type CharacterRefs,
  ensureNoNamesake,
  groupsIn,
  labelOfGroup,
  namesHiddenCharacter,
} from '../campaign/characters/find.js';
import { keyedHex } from '../campaign/keyed-dice.js';
import { tableView } from '../campaign/table-view.js';
import { LIMITS, refuse, requireWorker } from '../common/index.js';
import { MAX_SUGGESTIONS, suggest, suggestLastItem } from '../input/name-lookup.js';
import { lookupKey } from '../input/normalise.js';
import { refuseStaleButton } from '../toolkit/button.js';
import { type Option, required, text } from '../toolkit/options.js';
import { type Caller, ResolvedValue } from '../toolkit/request.js';

const MAX_LIST_LENGTH = 6000;

const MAX_NAMES_WITHOUT_WORKER = 30;
const MAX_GROUPS_SUGGESTED = 8;

/** Autocompletes a list of names. Parties and tags go before characters, so that a large cast cannot crowd them out. */
function suggestSeveral(campaign: Campaign, user: UserId, typed: string, names: readonly string[]): string[] {
  const gm = isGm(campaign, user);
  const groups = groupsIn(campaign, charactersVisibleTo(campaign, user))
    .filter(({ members }) => members.some(({ death, player }) => !death && (gm || player === user)))
    .map(labelOfGroup);
  const ofGroups = suggestLastItem(typed, groups, /,/).slice(0, MAX_GROUPS_SUGGESTED);
  const ofNames = suggestLastItem(typed, names, /,/);
  const startsWithTyped = (suggestion: string): boolean => lookupKey(suggestion).startsWith(lookupKey(typed));
  const all = [...ofGroups, ...ofNames];
  return [...all.filter(startsWithTyped), ...all.filter((each) => !startsWithTyped(each))].slice(0, MAX_SUGGESTIONS);
}

/**
 * An option that names a character. With `own`, a player is offered only their own characters. `several` does that too,
 * and also suggests groups and lists with commas.
 */
export function characterOption(description: string, which: 'any' | 'own' | 'several' = 'any'): Option<CharacterRefs> {
  const option = text(description, {
    maxLength: which === 'several' ? MAX_LIST_LENGTH : undefined,
    suggest: async (typed, context) => {
      const campaign = await context.campaign();
      const { user } = context.caller;
      const gm = isGm(campaign, user);
      const known = charactersVisibleTo(campaign, user);
      const names = namesToSuggest(which === 'any' || gm ? known : known.filter(({ player }) => player === user));
      return which === 'several' ? suggestSeveral(campaign, user, typed, names) : suggest(typed, names);
    },
  });
  return {
    ...option,
    isSecret: (who, campaign) => campaign !== undefined && namesHiddenCharacter(campaign, who),
    ensureUnambiguous: (who, campaign, caller) => {
      const isTyped = typeof who === 'string';
      if ((isTyped ? who.split(',') : who).length > MAX_NAMES_WITHOUT_WORKER) requireWorker();
      if (isTyped && isGm(campaign, caller.user)) ensureNoNamesake(campaign, who);
    },
  };
}

export const ONE_CHARACTER = required(characterOption("The character's name"));
export const SEVERAL_CHARACTERS = characterOption('The character, several with commas, or a party or a tag', 'several');

export function resolvedCharacters(...characters: readonly Pick<Character, 'id'>[]): ResolvedValue {
  return new ResolvedValue(characters.map(({ id }) => ({ id })) satisfies CharacterRefs);
}

export function ensureMayAddCharacter(campaign: Campaign, { frontEnd, user }: Caller): void {
  if (frontEnd.isTrusted || isGm(campaign, user)) return;
  if (tableView(campaign).sheets.filter(({ player }) => player === user).length >= LIMITS.charactersPerPlayer) {
    refuse(
      `A player may have ${LIMITS.charactersPerPlayer} characters in a campaign. A GM can add more for you, or remove some.`,
    );
  }
}

/** An opaque id for a character in a button. The real id is made from their original name, which may be a secret. */
export function buttonHandleOf(campaign: Campaign, { id }: Pick<Character, 'id'>): string {
  return keyedHex(campaign, `${id}/button`).slice(0, 16);
}

export function sheetWithHandle(campaign: Campaign, handle: string): VisibleSheet {
  return (
    tableView(campaign).sheets.find((sheet) => buttonHandleOf(campaign, sheet) === handle) ??
    refuseStaleButton('its character has left the campaign')
  );
}
