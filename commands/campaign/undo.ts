import type { Context } from '../../src/app/context.js';
import { type Button, buttonId, type Command, defineCommand, refuseStale } from '../../src/app/define.js';
import { ask, type Outcome, toCaller, toTable, toUsers } from '../../src/app/outcome.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { refuse } from '../../src/refusal.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { lastStep, type UndoStep, undoStep } from '../../src/store/changes.js';
import { campaignJson, noticeReply } from '../../src/views/campaign.js';

function takeBack({ db, caller }: Context, before: Campaign, step: UndoStep): Outcome {
  undoStep(db, before, step, caller.user);
  const campaign = loadCampaign(db, before.id) ?? before;
  const reply = noticeReply(campaign, 'Undone', [{ user: caller.user }, ` took back ${step.summary}.`], {
    note: 'Doing it again gives the same dice.',
  });
  const gmsChanged = before.gms.join() !== campaign.gms.join();
  const everyGm = [...new Set([...before.gms, ...campaign.gms])].filter((gm) => gm !== caller.user);
  return {
    messages: [
      step.secret ? toCaller({ ...reply, tone: 'secret' }) : toTable(campaign, reply),
      toUsers(gmsChanged ? everyGm : [], reply),
    ],
    result: { ...campaignJson(campaign), undone: step.summary },
  };
}

const confirm: Button = {
  name: 'undo',
  access: 'gm',
  press: ([id], context) =>
    context.write(() => {
      const campaign = context.campaign();
      const step = lastStep(context.db, campaign.id);
      if (step?.id !== Number(id)) refuseStale('that is no longer the last change');
      return takeBack(context, campaign, step);
    }),
};

export const undo: Command = defineCommand({
  name: 'campaign undo',
  description: 'Take back the last change',
  access: 'gm',
  options: {},
  buttons: [confirm],
  run: (_args, context) =>
    context.write(() => {
      const campaign = context.campaign();
      const step = lastStep(context.db, campaign.id) ?? refuse('There is nothing to undo.');
      if (step.actor === context.caller.user) return takeBack(context, campaign, step);
      return ask("Undo someone else's change?", `The last change was ${step.summary}, and it was not yours.`, {
        id: buttonId(confirm.name, campaign, step.id),
        label: 'Undo it',
        style: 'danger',
      });
    }),
});
