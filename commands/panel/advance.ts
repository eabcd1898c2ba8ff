import { z } from 'zod';
import { withCheckButtons } from '../../src/announce/buttons.js';
import { ADVANCE_BUTTON } from '../../src/announce/panel.js';
import { formatDate } from '../../src/calendar/format.js';
import { parseBirthday } from '../../src/calendar/parse-date.js';
import { parseDuration } from '../../src/calendar/parse-duration.js';
import type { Campaign, World } from '../../src/campaign/campaign.js';
import { isCheckDue } from '../../src/campaign/mortality/fate-checks.js';
import { tableView } from '../../src/campaign/table-view.js';
import { ALL_CLOCKS, clockOf, clocksOf } from '../../src/campaign/time/clocks.js';
import { isAccepted, refuse } from '../../src/common/index.js';
import { requiredField, textField } from '../../src/form.js';
import { chosenClock } from '../../src/options/parties.js';
import type { PublicReply } from '../../src/reply.js';
import { type Button, buttonKind, defineButton, defineForm } from '../../src/toolkit/button.js';
import type { Context } from '../../src/toolkit/context.js';
import { type Answer, toCaller } from '../../src/toolkit/outcome.js';
import { shortHash } from '../../src/toolkit/pages.js';
import { dueSection } from '../../src/views/news/advance.js';

/** `from` is a hash of the game date. A press is refused once that date has changed, so a double tap counts once. */
const ADVANCE_BY_BUTTON = buttonKind('stride', { clock: z.string(), by: z.string(), from: z.string() });
const CUSTOM_ADVANCE_BUTTON = buttonKind('length', { clock: z.string() });

function hashOfDate(world: World, clock: string): string {
  const meant = clocksOf(world).filter(({ id }) => clock === ALL_CLOCKS || id === clock);
  return shortHash(meant.map(({ today }) => today).join());
}

function askHowFarToAdvance(campaign: Campaign, clock: string): PublicReply {
  const table = tableView(campaign);
  const clocks = clocksOf(table);
  const from = hashOfDate(table, clock);
  const buttons = [
    ...['day', 'week', 'month', 'year'].map((by) =>
      ADVANCE_BY_BUTTON.button(table, { clock, by, from }, `A ${by}`, 'primary'),
    ),
    CUSTOM_ADVANCE_BUTTON.button(table, { clock }, 'Other…'),
  ];
  const options = [
    ...clocks.map(({ id, name }) => ({ value: id, label: name })),
    { value: ALL_CLOCKS, label: 'Every clock' },
  ];
  const menu =
    clocks.length > 1
      ? { id: ADVANCE_BUTTON.id(table, {}), placeholder: 'The party', options, chosen: clock }
      : undefined;
  const due = table.sheets.filter((sheet) => isCheckDue(table, sheet) && [ALL_CLOCKS, sheet.party].includes(clock));
  const body = ['Choose how much game time passes. The bot posts what happens on the way.', ...dueSection(table, due)];
  return withCheckButtons(campaign, due.slice(0, 5), { title: 'How far?', body, tone: 'plain', buttons, menu });
}

function advanceBy(context: Context, campaign: Campaign, clock: string, typed: string, from?: string): Promise<Answer> {
  const party = clock === ALL_CLOCKS ? ALL_CLOCKS : clockOf(campaign, clock).name;
  const isDate = !isAccepted(() => parseDuration(typed)) && isAccepted(() => parseBirthday(campaign.calendar, typed));
  const precondition = (present: Campaign): void => {
    if (from === undefined || from === hashOfDate(present, clock)) return;
    const now =
      clock === ALL_CLOCKS
        ? 'The clocks have'
        : `It is now ${formatDate(present.calendar, clockOf(present, clock).today)}. The date has`;
    refuse(
      `${now} moved since that button was shown, so this press added nothing. To go further, use the buttons below.`,
    );
  };
  return context.run('time advance', { party, [isDate ? 'to' : 'by']: typed }, { precondition });
}

export const advanceButtons: readonly Button[] = [
  defineButton(ADVANCE_BUTTON, 'gm', (_state, campaign, context, values) => {
    const clock = values ? String(values.choice) : chosenClock(campaign, context.caller).id;
    return { messages: [toCaller(askHowFarToAdvance(campaign, clock))], replaces: values !== undefined };
  }),
  defineButton(
    ADVANCE_BY_BUTTON,
    'gm',
    ({ clock, by, from }, campaign, context) => advanceBy(context, campaign, clock, `1 ${by}`, from),
    {
      renew: (state, campaign) => ({ ...state, from: hashOfDate(campaign, state.clock) }),
    },
  ),
  defineForm(
    CUSTOM_ADVANCE_BUTTON,
    'gm',
    () => {
      const length = textField('by', 'How long, or to what date?', 'Such as 10 days, 3 years 2 months, or a date');
      return { title: 'Advance', fields: [requiredField(length)] };
    },
    ({ clock }, campaign, context, { by }) => advanceBy(context, campaign, clock, String(by ?? '')),
  ),
];
