import { type Campaign, isGm } from '../campaign/campaign.js';
import { charactersKnownTo, labelsOf } from '../campaign/cast.js';
import type { Character, UserId } from '../campaign/character.js';
import { ensureNoNamesake, findCharacter, namesHiddenCharacter, type Who } from '../campaign/find-characters.js';
import { groupsIn, labelOfGroup } from '../campaign/groups.js';
import { tableView } from '../campaign/table-view.js';
import { MOST_SUGGESTIONS, suggest, suggestLast } from '../input/name-lookup.js';
import { keyOf } from '../input/normalise.js';
import { LIMITS } from '../limits.js';
import { refuse } from '../refusal.js';
import type { Context } from '../toolkit/context.js';
import { type Option, text } from '../toolkit/options.js';
import type { Answer } from '../toolkit/outcome.js';
import { type Caller, Chosen } from '../toolkit/request.js';
import type { AnswerWithWrite } from '../toolkit/write.js';
import { requireWorker } from '../workload.js';

const LONGEST_LIST = 6000;

const LONGEST_LIGHT_LIST = 30;
const MOST_GROUPS_SUGGESTED = 8;

/** Suggests names for a list. Groups come first, so that a long list of characters does not crowd them out. */
function suggestSeveral(campaign: Campaign, user: UserId, typed: string, names: readonly string[]): string[] {
  const gm = isGm(campaign, user);
  const groups = groupsIn(campaign, charactersKnownTo(campaign, user))
    .filter(({ members }) => members.some(({ death, player }) => !death && (gm || player === user)))
    .map(labelOfGroup);
  const ofGroups = suggestLast(typed, groups, /,/).slice(0, MOST_GROUPS_SUGGESTED);
  const ofNames = suggestLast(typed, names, /,/);
  const isBegun = (suggestion: string): boolean => keyOf(suggestion).startsWith(keyOf(typed));
  const all = [...ofGroups, ...ofNames];
  return [...all.filter(isBegun), ...all.filter((each) => !isBegun(each))].slice(0, MOST_SUGGESTIONS);
}

/** `own` suggests only the characters that the caller may change; `several` also takes a list with commas, and groups. */
export function characterOption(description: string, which: 'any' | 'own' | 'several' = 'any'): Option<Who> {
  const option = text(description, {
    longest: which === 'several' ? LONGEST_LIST : undefined,
    suggest: async (typed, context) => {
      const campaign = await context.campaign();
      const { user } = context.caller;
      const gm = isGm(campaign, user);
      const known = charactersKnownTo(campaign, user);
      const names = labelsOf(which === 'any' || gm ? known : known.filter(({ player }) => player === user));
      return which === 'several' ? suggestSeveral(campaign, user, typed, names) : suggest(typed, names);
    },
  });
  return {
    ...option,
    isSecret: (who, campaign) => campaign !== undefined && namesHiddenCharacter(campaign, who),
    ensureClear: (who, campaign, caller) => {
      const isTyped = typeof who === 'string';
      if ((isTyped ? who.split(',') : who).length > LONGEST_LIGHT_LIST) requireWorker();
      if (isTyped && isGm(campaign, caller.user)) ensureNoNamesake(campaign, who);
    },
  };
}

export const SEVERAL_CHARACTERS = 'The character, several with commas, or a party or a tag';

export function chosenCharacters(...characters: readonly Pick<Character, 'id'>[]): Chosen {
  return new Chosen(characters.map(({ id }) => ({ id })) satisfies Who);
}

export function changeCharacter(
  context: Context,
  who: Who,
  work: (campaign: Campaign, character: Character) => AnswerWithWrite,
): Promise<Answer> {
  return context.change((campaign) => work(campaign, findCharacter(campaign, context.caller.user, who)));
}

export function ensureMayAdd(campaign: Campaign, { frontEnd, user }: Caller): void {
  if (frontEnd.isTrusted || isGm(campaign, user)) return;
  if (tableView(campaign).sheets.filter(({ player }) => player === user).length >= LIMITS.charactersPerPlayer) {
    refuse(
      `A player may have ${LIMITS.charactersPerPlayer} characters in a campaign. A GM can add more for you, or remove some.`,
    );
  }
}
