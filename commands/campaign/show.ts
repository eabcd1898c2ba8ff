import { type Command, defineCommand } from '../../src/app/define.js';
import { here } from '../../src/app/outcome.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';

export const show: Command = defineCommand({
  name: 'campaign show',
  description: "Show the campaign's date, rules and GMs",
  access: 'table',
  options: {},
  run: (_args, context) => {
    const campaign = context.campaign();
    return { messages: [here(campaignReply(campaign, campaign.name))], result: campaignJson(campaign) };
  },
});
