import { z } from 'zod';
import { withCheckButtons } from '../../src/announce/buttons.js';
import { type Campaign, isGm, raceOf } from '../../src/campaign/campaign.js';
import type { VisibleSheet } from '../../src/campaign/character-fields.js';
import { tableView } from '../../src/campaign/table-view.js';
import { capitalised, compact } from '../../src/common/index.js';
import { type FormField, menuField, requiredField, textField } from '../../src/form.js';
import { MAX_SUGGESTIONS } from '../../src/input/name-lookup.js';
import { buttonHandleOf, resolvedCharacters, sheetWithHandle } from '../../src/options/characters.js';
import type { PublicReply, ReplyButton } from '../../src/reply.js';
import { ageChangingCauses, formatCause } from '../../src/rules/magic.js';
import type { Ruleset } from '../../src/rules/ruleset.js';
import { formatScores } from '../../src/rules/scores.js';
import { diesOfAge } from '../../src/rules/way-of-dying.js';
import { type Button, buttonKind, defineButton, defineForm } from '../../src/toolkit/button.js';
import { toCaller } from '../../src/toolkit/outcome.js';
import type { ResolvedValue } from '../../src/toolkit/request.js';
import { sheetReply } from '../../src/views/characters/sheet.js';
import { SCORES_BOX, splitScores } from './scores-box.js';

const CHARACTER_STATE = { handle: z.string() };
const MAGIC_BUTTON = buttonKind('magic', CHARACTER_STATE);
const SCORES_BUTTON = buttonKind('scores', CHARACTER_STATE);
const ODDS_BUTTON = buttonKind('odds', CHARACTER_STATE);
const RACE_BUTTON = buttonKind('race', CHARACTER_STATE);
const STOP_AUTO_ROLL_BUTTON = buttonKind('manual', CHARACTER_STATE);

export function sheetReplyWithButtons(campaign: Campaign, sheet: VisibleSheet): PublicReply {
  const handle = buttonHandleOf(campaign, sheet);
  const button = (kind: typeof MAGIC_BUTTON, label: string): ReplyButton => kind.button(campaign, { handle }, label);
  const forTheLiving = compact([
    button(MAGIC_BUTTON, 'Magic'),
    button(SCORES_BUTTON, 'Scores'),
    diesOfAge(campaign.ruleset, raceOf(campaign, sheet)) && button(ODDS_BUTTON, 'Odds'),
    button(RACE_BUTTON, 'Wrong race?'),
    sheet.auto && button(STOP_AUTO_ROLL_BUTTON, 'Stop auto-rolling'),
  ]);
  const buttons = sheet.death ? [] : forTheLiving;
  return withCheckButtons(campaign, [sheet], { ...sheetReply(tableView(campaign, sheet.party), sheet), buttons });
}

function characterWithHandle(campaign: Campaign, handle: string): ResolvedValue {
  return resolvedCharacters(sheetWithHandle(campaign, handle));
}

function magicFields(ruleset: Ruleset): FormField[] {
  const options = ageChangingCauses(ruleset)
    .slice(0, MAX_SUGGESTIONS)
    .map((cause) => ({ value: cause.name, label: `${capitalised(cause.name)} (${formatCause(cause)})` }));
  const hint = 'Such as 3, -5 or 2d6';
  if (options.length === 0) return [requiredField(textField('years', 'The number of years', hint))];
  return [menuField('cause', 'The spell or potion', options), textField('years', 'Or a number of years', hint)];
}

export const sheetButtonHandlers: readonly Button[] = [
  defineForm(
    MAGIC_BUTTON,
    'member',
    ({ handle }, campaign) => ({
      title: `Magic on ${sheetWithHandle(campaign, handle).name}`,
      fields: magicFields(campaign.ruleset),
    }),
    ({ handle }, campaign, { run }, { cause, years }) =>
      run('character magic', { cause, years, character: characterWithHandle(campaign, handle) }),
  ),
  defineForm(
    SCORES_BUTTON,
    'member',
    ({ handle }, campaign) => {
      const { name, scores } = sheetWithHandle(campaign, handle);
      return {
        title: `The scores of ${name}`,
        fields: [{ ...SCORES_BOX, required: true, value: formatScores(scores) }],
      };
    },
    ({ handle }, campaign, { run }, { scores }) =>
      run('character edit', { ...splitScores(scores), character: characterWithHandle(campaign, handle) }),
  ),
  defineButton(STOP_AUTO_ROLL_BUTTON, 'member', ({ handle }, campaign, { run }) =>
    run('character edit', { auto: false, character: characterWithHandle(campaign, handle) }),
  ),
  defineButton(ODDS_BUTTON, 'member', async ({ handle }, campaign, { run }) => {
    const { messages } = await run('odds', { character: characterWithHandle(campaign, handle) });
    return { messages: messages.map(({ reply }) => toCaller(reply)) };
  }),
  defineForm(
    RACE_BUTTON,
    'member',
    ({ handle }, campaign) => ({
      title: `The race of ${sheetWithHandle(campaign, handle).name}`,
      fields: [
        requiredField(textField('race', 'The right race', 'A GM is asked to approve it. The age stays as it is.')),
      ],
    }),
    ({ handle }, campaign, { run, caller }, { race = '' }) => {
      // A player who sends the form has already said that they want to ask the GM.
      const confirmed = !isGm(campaign, caller.user);
      return run('character edit', { character: characterWithHandle(campaign, handle), race }, { confirmed });
    },
  ),
];
