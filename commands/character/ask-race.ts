import { z } from 'zod';
import type { Campaign } from '../../src/campaign/campaign.js';
import type { Character } from '../../src/campaign/character.js';
import { ensurePlayerOrGm } from '../../src/campaign/permissions.js';
import { tableView } from '../../src/campaign/table-view.js';
import { refuseField, withRefusalsInField } from '../../src/common/index.js';
import { buttonHandleOf, resolvedCharacters, sheetWithHandle } from '../../src/options/characters.js';
import { type Button, buttonKind, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import { toTable } from '../../src/toolkit/outcome.js';
import { shortHash } from '../../src/toolkit/pages.js';
import { publicReply } from '../../src/views/replies.js';

/** `race` and `from` are hashes of the new and the present race, whose names may not fit in a button's id. */
const APPROVE_RACE_BUTTON = buttonKind('approve', { handle: z.string(), race: z.string(), from: z.string() });

/** Posts a player's request for another race, with a button for the GMs to approve it. It changes nothing. */
export function requestRaceChange(
  context: Context,
  campaign: Campaign,
  character: Character,
  typed: string,
): AnswerWithWrite {
  const { user } = context.caller;
  ensurePlayerOrGm(campaign, user, character);
  const asked = withRefusalsInField('race', () => campaign.ruleset.raceNames.get(typed));
  // The button can name only a race in the rules, so for any other race we ask for the race that it lives as.
  const { name } = asked.borrowed ? asked.livesAs : asked;
  if (name === character.race) refuseField('race', `${character.name} is that already.`);
  context.confirm({
    title: 'Ask the GM?',
    text: 'Only a GM can change a race, and they can approve it with a tap.',
    label: 'Ask the GM',
  });
  const table = tableView(campaign, character.party);
  const body = [
    [{ user }, ` asks for ${character.name} to be ${name}, not ${character.race}.`],
    { note: 'The age stays the same. Changing back later would bring back the same fate.' },
  ];
  const state = { handle: buttonHandleOf(campaign, character), race: shortHash(name), from: shortHash(character.race) };
  const buttons = [APPROVE_RACE_BUTTON.button(campaign, state, 'Approve', 'primary')];
  const reply = { ...publicReply(table, 'A player asks to change a race', body), buttons, ping: campaign.gms };
  return { messages: [toTable(table, reply)] };
}

export const approveButton: Button = defineButton(
  APPROVE_RACE_BUTTON,
  'gm',
  ({ handle, race, from }, campaign, context) => {
    const sheet = sheetWithHandle(campaign, handle);
    if (shortHash(sheet.race) !== from) refuseStaleButton(`${sheet.name} is now ${sheet.race}`);
    const name =
      campaign.ruleset.raceNames.names.find((each) => shortHash(each) === race) ??
      refuseStaleButton('the rules no longer have that race');
    return context.run('character edit', { character: resolvedCharacters(sheet), race: name });
  },
  {
    isObsolete: ({ handle, from }, campaign) =>
      !tableView(campaign).sheets.some(
        (sheet) => shortHash(sheet.race) === from && buttonHandleOf(campaign, sheet) === handle,
      ),
  },
);
