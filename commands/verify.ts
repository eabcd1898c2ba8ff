import { type Command, defineCommand } from '../src/app/command.js';
import { required, text } from '../src/app/options.js';
import { here } from '../src/app/outcome.js';
import { deathStatedIn, opens } from '../src/campaign/mortality/seal.js';
import { BLANK, type PublicReply } from '../src/reply.js';

export const verify: Command = defineCommand({
  name: 'verify',
  description: 'Check a revealed fate against its seal',
  access: 'anywhere',
  example: 'seal:… opening:…',
  options: {
    seal: required(text('The 64 characters posted when the fate was sealed')),
    opening: required(text('The line shown when the fate was revealed', { longest: 4000 })),
  },
  run: ({ seal, opening }) => {
    const valid = opens(seal, opening);
    const death = deathStatedIn(opening);
    const sealed = death
      ? `This seal was made for a death ${death}.`
      : 'This seal was made from this text, which states no fate.';
    const [title, verdict] = valid
      ? [
          'The seal holds',
          `${sealed} Compare it with the seal that was first posted for the character: only that shows that the fate was not swapped.`,
        ]
      : ['The seal does not match', 'This opening is not the one that was sealed. Check that both were copied whole.'];
    const reply: PublicReply = {
      title,
      body: [verdict, BLANK, `Seal: ${seal}`, `Opening: ${opening}`],
      tone: valid ? 'life' : 'death',
    };
    return { messages: [here(reply)], result: { valid } };
  },
});
