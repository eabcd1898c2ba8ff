import { announceFor } from '../../src/app/announce.js';
import { type Context, refuseGmOption } from '../../src/app/context.js';
import { type Button, refuseStale } from '../../src/app/define.js';
import { CHECK_BUTTON } from '../../src/app/due-checks.js';
import { candidatesFor } from '../../src/app/locate.js';
import type { Changed } from '../../src/app/outcome.js';
import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { type Character, isDue, sheetOf, type UserId } from '../../src/campaign/character.js';
import { rollDueCheck } from '../../src/campaign/checks.js';
import { checkPlays, knownTo } from '../../src/campaign/roster.js';
import { clipped, listed } from '../../src/format.js';
import { refuse } from '../../src/refusal.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { campaignsOfUser } from '../../src/store/directory.js';
import { nextCheckJson } from '../../src/views/sheet.js';

export function rollTrackedCheck(context: Context, campaign: Campaign, character: Character, dice?: string): Changed {
  const { user } = context.caller;
  checkPlays(campaign, user, character);
  if (dice !== undefined && !isGm(campaign, user)) refuseGmOption('dice');
  const { survived, chance, ...change } = rollDueCheck(campaign, character, dice);
  const title = `${character.name} ${survived ? 'survives the fate check' : 'dies of old age'}`;
  const outcome = announceFor(context, change, [character.id], title);
  const after = change.campaign.characters.find(({ id }) => id === character.id);
  const next = after && nextCheckJson(campaign, sheetOf(after));
  return { ...outcome, result: { ...outcome.result, survived, chance, next } };
}

/** A GM's own checks are those of the characters with no player. */
function dueFor(campaign: Campaign, user: UserId): Character[] {
  const isOwn = ({ player }: Character): boolean => player === user || (player === null && isGm(campaign, user));
  return knownTo(campaign, user).filter((character) => isOwn(character) && isDue(character, campaign.today));
}

export function onlyDueCheck(campaign: Campaign, user: UserId): Character {
  const [first, ...others] = dueFor(campaign, user);
  if (!first) refuse('That check has just been rolled.');
  if (others.length === 0) return first;
  const names = clipped(listed([first, ...others].map(({ name }) => name)), 500);
  return refuse(`You have checks due for ${names}. Say which with character:.`);
}

/** Whether the caller has a check due in any campaign that a bare /fatecheck could mean. */
export function hasDueCheck(context: Context): boolean {
  const { db, caller } = context;
  const { world, unreadable } = context.surroundings();
  if (unreadable) return false;
  const possible = new Set((world ? [world] : candidatesFor(db, caller)).map(({ id }) => id));
  return campaignsOfUser(db, caller.user).some(({ id }) => {
    const campaign = possible.has(id) && loadCampaign(db, id);
    return campaign && dueFor(campaign, caller.user).length > 0;
  });
}

export const checkButton: Button = {
  name: CHECK_BUTTON,
  access: 'table',
  press: ([id, day], context) =>
    context.change((campaign) => {
      const character = campaign.characters.find((each) => each.id === id && !each.hidden);
      if (!character || !isDue(character, campaign.today) || campaign.today !== Number(day)) {
        refuseStale('that check has been rolled, or is no longer due');
      }
      return rollTrackedCheck(context, campaign, character);
    }),
};
