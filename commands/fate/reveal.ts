import { announceFor } from '../../src/app/announce.js';
import type { Context } from '../../src/app/context.js';
import { type Button, buttonId, type Command, defineCommand, refuseStale } from '../../src/app/define.js';
import { characterOption } from '../../src/app/game-options.js';
import { choice, required, user } from '../../src/app/options.js';
import { ask, type Changed, type Outcome, toCaller, toUsers } from '../../src/app/outcome.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import { fateOf, isSecret } from '../../src/campaign/fate.js';
import { findCharacter } from '../../src/campaign/roster.js';
import { foretell, revealFate, revealPart } from '../../src/campaign/set-fate.js';
import { secretReply } from '../../src/views/entries.js';
import { bold } from '../../src/views/reply.js';

/** Enough of a seal to tell it from the one that a change of race would bring. */
function markOf({ seal }: Character): string {
  return seal?.slice(0, 12) ?? '';
}

function openForTable(context: Context, campaign: Campaign, character: Character): Changed {
  const outcome = announceFor(
    context,
    revealFate(campaign, character),
    [character.id],
    `The fate of ${character.name}`,
  );
  return { ...outcome, result: { ...outcome.result, seal: character.seal, opening: fateOf(character).opening } };
}

function whisper(campaign: Campaign, character: Character, to: string, part?: 'age' | 'day'): Outcome {
  const line = [bold(character.name), ` ${foretell(campaign, character, part)}.`];
  const note = { note: 'The seal stays shut, and the table is told nothing.' };
  return {
    messages: [
      toCaller(secretReply(campaign, 'A fate foretold', [['To ', { user: to }, ', by DM:'], line, note])),
      toUsers([to], secretReply(campaign, 'A fate foretold', [line, note])),
    ],
    result: { name: character.name, seal: character.seal },
  };
}

const confirm: Button = {
  name: 'reveal',
  access: 'gm',
  press: ([id, mark], context) =>
    context.change((campaign) => {
      const character = campaign.characters.find((each) => each.id === id && markOf(each) === mark);
      if (!character || character.hidden || !isSecret(character)) refuseStale('that seal is already open, or is gone');
      return openForTable(context, campaign, character);
    }),
};

export const reveal: Command = defineCommand({
  name: 'fate reveal',
  description: 'Open a seal for the table, or tell one person or one part',
  access: 'gm',
  example: 'character:Aldric part:day',
  options: {
    character: required(characterOption('The character')),
    to: user('Tell just this user, by DM'),
    part: choice('Tell just this part', [
      ['age', 'The age'],
      ['day', 'The day'],
    ]),
  },
  buttons: [confirm],
  run: ({ to, part, ...args }, context) =>
    context.change((campaign) => {
      const character = findCharacter(campaign, context.caller.user, args.character);
      const { name, id } = character;
      fateOf(character);
      if (to !== undefined) return whisper(campaign, character, to, part);
      if (part)
        return announceFor(context, revealPart(campaign, character, part), [id], `A glimpse of the fate of ${name}`);
      if (character.hidden || !isSecret(character)) return openForTable(context, campaign, character);
      return ask(
        `Reveal the fate of ${name}?`,
        'The whole table will see the age, the day and the dice. An undo cannot make them forget it.',
        {
          id: buttonId(confirm.name, campaign, id, markOf(character)),
          label: 'Reveal it',
          style: 'danger',
        },
      );
    }),
});
