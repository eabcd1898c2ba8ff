import { z } from 'zod';
import { announce } from '../../src/app/announce.js';
import { type Button, buttonKind, defineButton, refuseStale } from '../../src/app/button.js';
import { type Command, defineCommand } from '../../src/app/command.js';
import type { Context } from '../../src/app/context.js';
import { withCheckButtons } from '../../src/app/due-checks.js';
import { dateOption } from '../../src/app/game-options.js';
import { flag, text } from '../../src/app/options.js';
import type { Changed } from '../../src/app/write.js';
import { addDuration } from '../../src/calendar/arithmetic.js';
import type { Day } from '../../src/calendar/calendar.js';
import { dateJson, formatDate } from '../../src/calendar/format.js';
import { parseComingDate } from '../../src/calendar/parse-date.js';
import { parseDuration } from '../../src/calendar/parse-duration.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { holdsUpClock } from '../../src/campaign/character.js';
import { advanceClock, refuseTooFar } from '../../src/campaign/clock.js';
import { sealsOpened } from '../../src/campaign/mortality/fate.js';
import { isDue } from '../../src/campaign/mortality/fate-checks.js';
import { clipped, listed } from '../../src/format.js';
import { LIMITS } from '../../src/limits.js';
import { refuse } from '../../src/refusal.js';
import type { ReplyButton } from '../../src/reply.js';
import { chronicleReply } from '../../src/views/chronicle.js';

const CONTINUE = buttonKind('advance', { from: z.coerce.number(), target: z.coerce.number(), nonstop: z.stringbool() });

function continueButton(campaign: Campaign, target: Day, nonstop: boolean): ReplyButton {
  const command = `/time advance to:${formatDate(campaign.calendar, target)}${nonstop ? ' nonstop:true' : ''}`;
  return {
    id: CONTINUE.id(campaign, { from: campaign.today, target, nonstop }),
    label: 'Continue',
    style: 'plain',
    command,
  };
}

function namesOf(named: readonly { readonly name: string }[]): string {
  return clipped(listed(named.map(({ name }) => name)), 500);
}

function carryOut(context: Context, before: Campaign, target: Day, nonstop: boolean): Changed {
  const waiting = before.characters.filter(
    (character) => !nonstop && holdsUpClock(character) && isDue(before, character),
  );
  if (waiting.length > 0)
    refuse(`Time waits for a fate check: ${namesOf(waiting)}. Roll it with /fatecheck, or advance with nonstop:true.`);
  const change = advanceClock(before, target, nonstop);
  const { campaign } = change;
  const opened = sealsOpened(before, change.news);
  if (opened.length > 0) {
    context.confirm(before, {
      title: `Advance towards ${formatDate(before.calendar, target)}?`,
      text: `${namesOf(opened)} will die of old age on the way, and the table will see the sealed fate. An undo cannot make them forget it.`,
      label: 'Advance',
      subject: before.today,
      stakes: opened.map(({ id }) => id),
    });
  }
  const buttons = campaign.today < target ? [continueButton(campaign, target, nonstop)] : [];
  const answer = announce(context, change, (table, news) =>
    withCheckButtons(campaign, table.sheets, { ...chronicleReply(table, change, news), buttons }),
  );
  return { ...answer, result: { date: dateJson(campaign.calendar, campaign.today), stopped: change.stop ?? null } };
}

const onward: Button = defineButton(CONTINUE, 'gm', ({ from, target, nonstop }, context) =>
  context.change((campaign) =>
    campaign.today === from ? carryOut(context, campaign, target, nonstop) : refuseStale('the clock has moved since'),
  ),
);

function targetOf({ calendar, today }: Campaign, by: string | undefined, to: string | undefined): Day {
  if (by !== undefined && to !== undefined) refuse('Give by: or to:, not both.');
  if (to !== undefined) return parseComingDate(calendar, to, today);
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
    context.change((campaign) => carryOut(context, campaign, targetOf(campaign, by, to), nonstop)),
});
