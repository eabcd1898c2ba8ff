import { VERIFY_BUTTON } from '../src/announce/buttons.js';
import { isPublic } from '../src/campaign/event-types.js';
import { deathStatedIn, openingMatchesSeal, sealOf } from '../src/campaign/mortality/fate.js';
import { sheetWithHandle } from '../src/options/characters.js';
import { BLANK, type PublicReply } from '../src/reply.js';
import { type Button, defineButton, refuseStaleButton } from '../src/toolkit/button.js';
import { type Command, defineCommand } from '../src/toolkit/command.js';
import { required, text } from '../src/toolkit/options.js';
import { toCaller, toThisChannel } from '../src/toolkit/outcome.js';

function verificationReply(seal: string, opening: string): PublicReply {
  const valid = openingMatchesSeal(seal, opening);
  const death = deathStatedIn(opening);
  const sealed = death
    ? `This seal was made for a death ${death}.`
    : 'This seal was made from this text, which states no fate.';
  const [title, verdict] = valid
    ? [
        'The seal holds',
        `${sealed} To be sure that it was not swapped, check that the seal below begins with the one that was posted when the character joined.`,
      ]
    : ['The seal does not match', 'This opening is not the one that was sealed. Check that both were copied whole.'];
  return { title, body: [verdict, BLANK, `Seal: ${seal}`, `Opening: ${opening}`], tone: valid ? 'life' : 'death' };
}

const button: Button = defineButton(VERIFY_BUTTON, 'member', ({ handle, seal }, campaign, context) => {
  const sheet = sheetWithHandle(campaign, handle);
  const events = context
    .historyOf(campaign, sheet)
    .flatMap(({ undone, events: all }) => (undone ? [] : all.filter(isPublic)));
  const openings = events.filter((event) => event.type === 'opened').map(({ opening }) => opening);
  const opening =
    openings.find((each) => sealOf(each).startsWith(seal)) ?? refuseStaleButton('that seal is shut again');
  const verdict = verificationReply(sealOf(opening), opening);
  return { messages: [toCaller({ ...verdict, title: `${verdict.title} for ${sheet.name}` })] };
});

export const verify: Command = defineCommand({
  name: 'verify',
  description: 'Check a revealed fate against its seal',
  access: 'anywhere',
  example: 'seal:… opening:…',
  options: {
    seal: required(text('The code that was posted when the fate was sealed')),
    opening: required(text('The opening, which /character show gives once the fate is revealed', { maxLength: 4000 })),
  },
  buttons: [button],
  run: ({ seal, opening }) => ({
    messages: [toThisChannel(verificationReply(seal, opening))],
    result: { valid: openingMatchesSeal(seal, opening) },
  }),
});
