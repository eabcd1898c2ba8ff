import { takeBackMessages } from '../../src/announce/take-back.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { takeBack } from '../../src/campaign/log/take-back.js';
import { restoreCampaignForUndo } from '../../src/campaign/restore.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuse } from '../../src/refusal.js';
import type { Context } from '../../src/toolkit/context.js';
import type { AnswerWithWrite } from '../../src/toolkit/write.js';
import { describeAction } from '../../src/views/actions.js';
import { campaignJson } from '../../src/views/campaign.js';
import { describeObstacle, questionOfTakeBack } from '../../src/views/change-log.js';

/** Takes back one old change, once the GM has agreed to all that goes with it. */
export function takeBackChange(context: Context, before: Campaign, number: number): AnswerWithWrite {
  const change = takeBack(before, context.archiveOf(before), number);
  if (change.type === 'obstacle') refuse(describeObstacle(before, change.target, change.obstacle));
  const { campaign, plan } = change;
  const [obstacle] = restoreCampaignForUndo(before, campaign, plan.target.action, context.directory).obstacles;
  if (obstacle) refuse(`Change ${number} cannot be taken back whole. ${obstacle}`);

  const question = questionOfTakeBack(before, change);
  context.confirm({ ...question, label: 'Take it back', subject: number, stakes: question.text });
  return {
    write: change,
    messages: takeBackMessages(context, before, change),
    result: { ...campaignJson(tableView(campaign)), undone: describeAction(before.calendar, plan.target.action) },
  };
}
