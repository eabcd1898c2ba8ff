import { z } from 'zod';
import { takeBackMessages } from '../../src/announce/take-back.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { ALL_CLOCKS, clocksOf, MAIN_CLOCK } from '../../src/campaign/clocks.js';
import type { Obstacle } from '../../src/campaign/log/obstacles.js';
import type { TakeBackPlan } from '../../src/campaign/log/plan.js';
import { takeBack } from '../../src/campaign/log/take-back.js';
import { restoreCampaignForUndo } from '../../src/campaign/restore.js';
import { type ClockSetBack, setClocksBack } from '../../src/campaign/set-back.js';
import { tableView } from '../../src/campaign/table-view.js';
import { counted } from '../../src/format.js';
import { isAccepted, RefusalWithControls, refuse } from '../../src/refusal.js';
import type { ReplyButton } from '../../src/reply.js';
import { type Button, buttonKind, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import type { Context } from '../../src/toolkit/context.js';
import type { AnswerWithWrite } from '../../src/toolkit/write.js';
import { describeAction } from '../../src/views/actions.js';
import { campaignJson } from '../../src/views/campaign.js';
import { describeObstacle, questionOfTakeBack } from '../../src/views/take-back.js';

const SET_BACK_BUTTON = buttonKind('setback', { clock: z.string(), from: z.coerce.number(), days: z.coerce.number() });

export const setBackButton: Button = defineButton(SET_BACK_BUTTON, 'gm', async ({ clock, from, days }, context) => {
  const found = clocksOf(await context.campaign()).find(({ id }) => id === (clock === ALL_CLOCKS ? MAIN_CLOCK : clock));
  if (found?.today !== from) refuseStaleButton('the clock has moved since');
  return context.run('time back', { by: `${days}d`, party: clock === ALL_CLOCKS ? ALL_CLOCKS : found.name });
});

/** Makes a button that sets a clock back by the length of an advance, if that would work. */
function buttonToSetBack(
  context: Context,
  campaign: Campaign,
  { target, clocks: [move] }: TakeBackPlan,
): ReplyButton | undefined {
  const clock = clocksOf(campaign).find(({ id }) => id === move?.id);
  if (!move || !clock || move.to < move.from) return undefined;
  const days = move.to - move.from;
  const party = target.action.type === 'advanceAll' && clock.id === MAIN_CLOCK ? ALL_CLOCKS : undefined;
  const goingBack = (party ? clocksOf(campaign) : [clock]).map((each) => ({ ...each, to: each.today - days }));
  const wouldWork = (each: ClockSetBack): boolean =>
    isAccepted(() => setClocksBack(campaign, [each], (character) => context.historyOf(campaign, character)));
  if (!goingBack.every(wouldWork)) return undefined;
  return {
    id: SET_BACK_BUTTON.id(campaign, { clock: party ?? clock.id, from: clock.today, days }),
    label: `Set the clock back ${counted(days, 'day')}`,
    style: 'plain',
    command: `/time back by:${days}d party:${party ?? clock.name}`,
  };
}

function refuseBlocked(context: Context, campaign: Campaign, plan: TakeBackPlan, obstacle: Obstacle): never {
  const button = buttonToSetBack(context, campaign, plan);
  const message = describeObstacle(campaign, plan.target, obstacle, button !== undefined);
  throw new RefusalWithControls(message, { buttons: button && [button] });
}

export function takeBackChange(context: Context, before: Campaign, number: number): AnswerWithWrite {
  const change = takeBack(before, context.archiveOf(before), number);
  if (change.type === 'obstacle') refuseBlocked(context, before, change.plan, change.obstacle);
  const { campaign, plan } = change;
  const [obstacle] = restoreCampaignForUndo(before, campaign, plan.target.action, context.directory).obstacles;
  if (obstacle) refuse(`Change ${number} cannot be taken back whole. ${obstacle}`);

  const question = questionOfTakeBack(before, change, (user) => context.nameOf(before, user));
  context.confirm({ ...question, label: 'Take it back', subject: number, stakes: question.text });
  return {
    write: change,
    messages: takeBackMessages(context, before, change),
    result: { ...campaignJson(tableView(campaign)), undone: describeAction(before.calendar, plan.target.action) },
  };
}
