import { announce, visibleSheets } from '../../src/app/announce.js';
import type { Context } from '../../src/app/context.js';
import { type Button, buttonId, type Command, defineCommand, refuseStale } from '../../src/app/define.js';
import { withCheckButtons } from '../../src/app/due-checks.js';
import { dateOption } from '../../src/app/game-options.js';
import { flag, text } from '../../src/app/options.js';
import { ask, type Changed } from '../../src/app/outcome.js';
import { addDuration } from '../../src/calendar/arithmetic.js';
import type { Day } from '../../src/calendar/calendar.js';
import { dateJson, formatDate } from '../../src/calendar/format.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { parseDuration } from '../../src/calendar/parse-duration.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { advanceClock, refuseTooFar } from '../../src/campaign/clock.js';
import { clipped, listed } from '../../src/format.js';
import { LIMITS } from '../../src/limits.js';
import { refuse } from '../../src/refusal.js';
import { chronicleReply } from '../../src/views/chronicle.js';
import type { ReplyButton } from '../../src/views/reply.js';

interface Plan {
  readonly target: Day;
  readonly nonstop: boolean;
  /** The GM has agreed to make a sealed fate public. */
  readonly confirmed: boolean;
}

function planId(campaign: Campaign, { target, nonstop, confirmed }: Plan): string {
  return buttonId(onward.name, campaign, campaign.today, target, Number(nonstop), Number(confirmed));
}

function continueButton(campaign: Campaign, plan: Plan): ReplyButton {
  const command = `/time advance to:${formatDate(campaign.calendar, plan.target)}${plan.nonstop ? ' nonstop:true' : ''}`;
  return { id: planId(campaign, { ...plan, confirmed: false }), label: 'Continue', style: 'plain', command };
}

async function carryOut(context: Context, before: Campaign, plan: Plan): Promise<Changed> {
  const change = await advanceClock(before, plan.target, plan.nonstop);
  const { campaign, spoiled } = change;
  if (spoiled.length > 0 && !plan.confirmed) {
    const warning =
      `${clipped(listed(spoiled), 500)} will die of old age on the way, and the table will see the sealed fate. ` +
      'An undo cannot make them forget it.';
    const confirm: ReplyButton = {
      id: planId(before, { ...plan, confirmed: true }),
      label: 'Advance',
      style: 'danger',
    };
    return ask(`Advance towards ${formatDate(before.calendar, plan.target)}?`, warning, confirm);
  }
  const sheets = visibleSheets(campaign);
  const buttons = campaign.today < plan.target ? [continueButton(campaign, plan)] : [];
  const outcome = announce(context, change, (told) =>
    withCheckButtons(campaign, sheets, { ...chronicleReply(campaign, change, sheets, told), buttons }),
  );
  return { ...outcome, result: { date: dateJson(campaign.calendar, campaign.today), stopped: change.stop ?? null } };
}

const onward: Button = {
  name: 'advance',
  access: 'gm',
  press: ([from, target, nonstop, confirmed], context) =>
    context.changeAtLeisure((campaign) => {
      if (campaign.today !== Number(from)) refuseStale('the clock has moved since');
      return carryOut(context, campaign, {
        target: Number(target),
        nonstop: nonstop === '1',
        confirmed: confirmed === '1',
      });
    }),
};

function targetOf({ calendar, today }: Campaign, by: string | undefined, to: string | undefined): Day {
  if (by !== undefined && to !== undefined) refuse('Give by: or to:, not both.');
  if (to !== undefined) return parseDate(calendar, to);
  const duration = parseDuration(by ?? refuse('How far? Give by:, such as 3 months or 10d, or to: with a date.'));
  // Checked before the arithmetic, which cannot go millions of years.
  if (duration.years + duration.months / calendar.trueMonths.length > LIMITS.yearsAtOnce) refuseTooFar();
  return addDuration(calendar, today, duration);
}

export const advance: Command = defineCommand({
  name: 'time advance',
  description: 'Move the clock, settling every birthday, check and death on the way',
  access: 'gm',
  example: 'by:3 years 2 months',
  options: {
    by: text('How long, such as 10d or 3 years 2 months'),
    to: dateOption('Or the date to reach, such as 25 July 1653'),
    nonstop: flag('Roll the checks and go all the way, without stopping for a death'),
  },
  buttons: [onward],
  run: ({ by, to, nonstop = false }, context) =>
    context.changeAtLeisure((campaign) =>
      carryOut(context, campaign, { target: targetOf(campaign, by, to), nonstop, confirmed: false }),
    ),
});
