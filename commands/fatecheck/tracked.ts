import { announceCharacterChange } from '../../src/announce/announce.js';
import { AUTO_BUTTON, CHECK_BUTTON, rollButtons, withCheckButtons } from '../../src/announce/buttons.js';
import type { Day } from '../../src/calendar/calendar.js';
import { type Campaign, isGm } from '../../src/campaign/campaign.js';
import { characterById, charactersVisibleTo } from '../../src/campaign/cast.js';
import type { Character, UserId } from '../../src/campaign/character.js';
import { todayOf } from '../../src/campaign/lifetime.js';
import { isCheckDue, rollDueCheck } from '../../src/campaign/mortality/fate-checks.js';
import { ensurePlayerOrGm } from '../../src/campaign/permissions.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import {
  formatList,
  ignoreRefusal,
  namesOf,
  RefusalWithControls,
  refuse,
  shortNameList,
  truncate,
} from '../../src/common/index.js';
import { buttonHandleOf, resolvedCharacters } from '../../src/options/characters.js';
import { BLANK, type PublicReply } from '../../src/reply.js';
import { type Button, type ButtonKind, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import { refuseGmOption } from '../../src/toolkit/options.js';
import type { Answer } from '../../src/toolkit/outcome.js';
import type { OptionValues } from '../../src/toolkit/request.js';
import { nextCheckJson } from '../../src/views/characters/sheet.js';

function refuseWithRollButtons(campaign: Campaign, due: readonly Character[], message: string): never {
  const sheets = due.map(sheetOf).filter(isVisible);
  throw new RefusalWithControls(message, { buttons: rollButtons(campaign, sheets) });
}

export function rollTrackedCheck(
  context: Context,
  campaign: Campaign,
  character: Character,
  { dice, label, con }: { dice?: string; label?: string; con?: number },
): AnswerWithWrite {
  const { user } = context.caller;
  ensurePlayerOrGm(campaign, user, character);
  if (dice !== undefined && !isGm(campaign, user)) refuseGmOption('dice');
  const { check, ...change } = rollDueCheck(campaign, character, dice, label);
  const { survived, chance } = check;
  if (con !== undefined && con !== character.scores.con) {
    const message = `${character.name} has a check due, with Constitution ${character.scores.con} on the sheet and not ${con}. Nothing was rolled. Leave out con: to roll it, or ask a GM to correct the sheet.`;
    refuseWithRollButtons(campaign, [character], message);
  }
  const title = `${character.name} ${survived ? 'survives the fate check' : 'dies of old age'}`;
  const answer = announceCharacterChange(context, change, title);
  const after = characterById(change.campaign, character.id);
  const next = after && nextCheckJson(campaign, sheetOf(after));
  return { ...answer, result: { ...answer.result, survived, chance, next } };
}

/** The due checks of the caller's own characters. A GM's own are those with no player. */
function ownDueChecks(campaign: Campaign, user: UserId): Character[] {
  const isOwn = ({ player }: Character): boolean => player === user || (player === null && isGm(campaign, user));
  return charactersVisibleTo(campaign, user).filter((character) => isOwn(character) && isCheckDue(campaign, character));
}

export function onlyDueCheck(campaign: Campaign, user: UserId): Character {
  const due = ownDueChecks(campaign, user);
  if (due.length <= 1) return due[0] ?? refuse('That check has just been rolled.');
  const names = truncate(formatList(namesOf(due)), 500);
  return refuseWithRollButtons(campaign, due, `You have checks due for ${names}. Say which with character:.`);
}

/** After a check that is rolled for no character, warns that it does not count for any character's due check. */
export async function withDueCheckWarning(context: Context, answer: Answer): Promise<Answer> {
  const { world } = context.currentWorld();
  if (!world) return answer;
  const campaign = await context.campaign().catch(ignoreRefusal);
  if (!campaign) return answer;
  const { user } = context.caller;
  const due = tableView(campaign).sheets.filter(
    (sheet) => (sheet.player === user || isGm(campaign, user)) && isCheckDue(world, sheet),
  );
  if (due.length === 0) return answer;
  const warning = `This roll does not count for ${shortNameList(due, 3)}, whose check is still due.`;
  const noted = (reply: PublicReply): PublicReply =>
    withCheckButtons(campaign, due, { ...reply, body: [...reply.body, BLANK, warning] });
  return {
    ...answer,
    messages: answer.messages.map((message) =>
      message.to === 'here' || message.to === 'roller' ? { ...message, reply: noted(message.reply) } : message,
    ),
  };
}

const MAX_CAMPAIGNS_SEARCHED = 10;

/** Whether the caller has a check due in any campaign that they can still use, and that /fatecheck could mean. */
export async function hasDueCheck(context: Context): Promise<boolean> {
  const { world, unreadable } = context.currentWorld();
  if (unreadable) return false;
  const possible = context.directory.joinedByCaller().filter((id) => id === (world?.id ?? id));
  for (const id of possible.slice(-MAX_CAMPAIGNS_SEARCHED)) {
    const campaign = await context.forCampaign(id).campaign().catch(ignoreRefusal);
    if (campaign && ownDueChecks(campaign, context.caller.user).length > 0) return true;
  }
  return false;
}

interface CheckState {
  readonly handle: string;
  readonly day: Day;
}

/** Finds the character that a button names, if they still have a check due on the day that the button holds. */
function characterStillDue(campaign: Campaign, { handle, day }: CheckState): Character | undefined {
  const due = campaign.characters.filter(
    (each) => !each.hidden && isCheckDue(campaign, each) && todayOf(campaign, each) === day,
  );
  return due.find((each) => handle === buttonHandleOf(campaign, each));
}

function dueCheckButton(kind: ButtonKind<CheckState>, command: string, options: OptionValues): Button {
  const press = (state: CheckState, campaign: Campaign, context: Context): Promise<Answer> => {
    const character = characterStillDue(campaign, state);
    if (!character) refuseStaleButton('that check has been rolled, or is no longer due');
    return context.run(command, { ...options, character: resolvedCharacters(character) });
  };
  return defineButton(kind, 'member', press, { isObsolete: (state, campaign) => !characterStillDue(campaign, state) });
}

export const checkButton: Button = dueCheckButton(CHECK_BUTTON, 'fatecheck', {});
export const autoButton: Button = dueCheckButton(AUTO_BUTTON, 'character edit', { auto: true });
