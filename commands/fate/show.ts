import { type Command, defineCommand } from '../../src/app/command.js';
import { characterOption } from '../../src/app/game-options.js';
import { toCaller } from '../../src/app/outcome.js';
import { findCharacter } from '../../src/campaign/names.js';
import { fateJson, fatesReply } from '../../src/views/fates.js';

export const show: Command = defineCommand({
  name: 'fate show',
  description: 'See the sealed fates, in private',
  access: 'gm',
  options: { character: characterOption('Just this character') },
  run: async (args, context) => {
    const campaign = await context.campaign();
    const asked =
      args.character === undefined
        ? campaign.characters
        : [findCharacter(campaign, context.caller.user, args.character)];
    const fated = asked.filter(({ mortality }) => mortality.kind === 'deathAge');
    return {
      messages: [toCaller(fatesReply(campaign, fated))],
      result: { fates: fated.map((each) => fateJson(campaign, each)) },
    };
  },
});
