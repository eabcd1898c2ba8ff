import { type Command, defineCommand } from '../../src/app/define.js';
import { campaignOfChannel, candidatesFor } from '../../src/app/locate.js';
import { required, text } from '../../src/app/options.js';
import { toCaller } from '../../src/app/outcome.js';
import { refuseUnknown, suggest } from '../../src/input/glossary.js';
import { keyOf } from '../../src/input/normalise.js';
import { loadCampaign } from '../../src/store/campaigns.js';
import { chooseCampaign } from '../../src/store/directory.js';
import { campaignJson, campaignReply } from '../../src/views/campaign.js';
import { notes } from '../../src/views/reply.js';

export const use: Command = defineCommand({
  name: 'campaign use',
  description: 'Choose the campaign that your commands mean in DMs and in other channels',
  access: 'table',
  example: 'name:Saltmarsh',
  options: {
    name: required(
      text("The campaign's name", {
        suggest: (typed, { db, caller }) =>
          suggest(
            typed,
            candidatesFor(db, caller).map(({ name }) => name),
          ),
      }),
    ),
  },
  run: ({ name }, { db, caller, write }) =>
    write(() => {
      const candidates = candidatesFor(db, caller);
      const chosen = candidates.find((candidate) => keyOf(candidate.name) === keyOf(name));
      const campaign =
        (chosen && loadCampaign(db, chosen.id)) ??
        refuseUnknown(
          'campaign',
          name,
          candidates.map((each) => each.name),
        );
      chooseCampaign(db, caller.user, campaign);
      const overruled = (campaignOfChannel(db, caller) ?? campaign.id) !== campaign.id;
      const remark = notes(
        overruled && 'This channel has a campaign of its own, and commands typed here still mean that one.',
      );
      return {
        messages: [toCaller(campaignReply(campaign, `You are using ${campaign.name}`, remark))],
        result: campaignJson(campaign),
      };
    }),
});
