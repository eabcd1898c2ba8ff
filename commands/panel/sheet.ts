import { z } from 'zod';
import { changeCharacter } from '../../src/app/announce.js';
import type { Button } from '../../src/app/button.js';
import { buttonKind, defineButton, defineForm } from '../../src/app/button.js';
import type { Context } from '../../src/app/context.js';
import { taggedSheet, tagOf, withCheckButtons } from '../../src/app/due-checks.js';
import { toCaller } from '../../src/app/outcome.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { isGm } from '../../src/campaign/campaign.js';
import type { VisibleSheet } from '../../src/campaign/table-view.js';
import { tableView } from '../../src/campaign/table-view.js';
import { capitalised } from '../../src/format.js';
import type { PublicReply, ReplyButton } from '../../src/reply.js';
import { CAUSE_YEARS } from '../../src/rules/magic.js';
import { formatScores } from '../../src/rules/scores.js';
import { sheetReply } from '../../src/views/sheet.js';
import { askForRace } from '../character/ask-race.js';
import { edit } from '../character/edit.js';
import { magic } from '../character/magic.js';
import { odds } from '../odds.js';
import { SCORES_BOX, splitScores } from './scores-box.js';

const OF_ONE = { tag: z.string() };
const [MAGIC, SCORES, ODDS, RACE, OFF_AUTO] = [
  buttonKind('magic', OF_ONE),
  buttonKind('scores', OF_ONE),
  buttonKind('odds', OF_ONE),
  buttonKind('race', OF_ONE),
  buttonKind('manual', OF_ONE),
];

/** A character's sheet, with all that their player might do next. */
export function ownSheet(campaign: Campaign, sheet: VisibleSheet): PublicReply {
  const tag = tagOf(campaign, sheet);
  const offers = sheet.death
    ? []
    : ([
        [MAGIC, 'Magic'],
        [SCORES, 'Scores'],
        [ODDS, 'Odds'],
        [RACE, 'Wrong race?'],
        ...(sheet.auto ? [[OFF_AUTO, 'Take off auto'] as const] : []),
      ] as const);
  const buttons = offers.map(
    ([kind, label]): ReplyButton => ({ id: kind.id(campaign, { tag }), label, style: 'plain' }),
  );
  return withCheckButtons(campaign, [sheet], { ...sheetReply(tableView(campaign, sheet.party), sheet), buttons });
}

async function sheetFor({ tag }: { tag: string }, context: Context): Promise<VisibleSheet> {
  return taggedSheet(await context.campaign(), tag);
}

const CAUSES = Object.entries(CAUSE_YEARS).map(([cause, years]) => ({
  value: cause,
  label: `${capitalised(cause)} (${years.startsWith('-') ? years : `+${years}`})`,
}));

export const sheetButtons: readonly Button[] = [
  defineForm(
    MAGIC,
    magic,
    async (state, context) => ({
      title: `Magic on ${(await sheetFor(state, context)).name}`,
      fields: [
        { type: 'menu', name: 'cause', label: 'The spell or potion', options: CAUSES },
        { type: 'text', name: 'years', label: 'Or a number of years', hint: 'Such as 3, -5 or 2d6' },
      ],
    }),
    async (state, context, { cause, years }) =>
      magic.run({ character: (await sheetFor(state, context)).name, cause, years }, context),
  ),
  defineForm(
    SCORES,
    edit,
    async (state, context) => {
      const { name, scores } = await sheetFor(state, context);
      return {
        title: `The scores of ${name}`,
        fields: [{ ...SCORES_BOX, required: true, value: formatScores(scores) }],
      };
    },
    async (state, context, { scores }) =>
      edit.run({ character: (await sheetFor(state, context)).name, ...splitScores(scores) }, context),
  ),
  defineButton(OFF_AUTO, edit.access, async (state, context) =>
    edit.run({ character: (await sheetFor(state, context)).name, auto: false }, context),
  ),
  defineButton(ODDS, 'member', async (state, context) => {
    const { messages } = await odds.run({ character: (await sheetFor(state, context)).name }, context);
    return { messages: messages.map(({ reply }) => toCaller(reply)) };
  }),
  defineForm(
    RACE,
    edit,
    async (state, context) => ({
      title: `The race of ${(await sheetFor(state, context)).name}`,
      fields: [
        {
          type: 'text',
          name: 'race',
          label: 'The right race',
          hint: 'A GM is asked to approve it. The age stays as it is.',
          required: true,
        },
      ],
    }),
    // Sending the form is itself the asking.
    async (state, context, { race }) => {
      const campaign = await context.campaign();
      const { name } = taggedSheet(campaign, state.tag);
      if (isGm(campaign, context.caller.user)) return edit.run({ character: name, race }, context);
      return changeCharacter(context, name, (now, character) =>
        askForRace(context, now, character, String(race ?? '')),
      );
    },
  ),
];
