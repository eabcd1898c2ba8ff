import { addDuration, type Duration } from '../../src/calendar/arithmetic.js';
import type { Calendar, Day } from '../../src/calendar/calendar.js';
import { formatDate, missingEraHint } from '../../src/calendar/format.js';
import {
  findRepeatingDay,
  type NamedDay,
  namedDayHint,
  parseFutureDay,
  refuseNeverOccurs,
} from '../../src/calendar/named-days.js';
import { type Campaign, isGm, type Reminder } from '../../src/campaign/campaign.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { clockOf, MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { addReminder, isSecretReminder } from '../../src/campaign/time/reminders.js';
import { suggest } from '../../src/input/name-lookup.js';
import { foldNumbers, quoted } from '../../src/input/normalise.js';
import { characterOption } from '../../src/options/characters.js';
import { futureDayOption, parseLength, repeatOption } from '../../src/options/dates.js';
import { chosenClock, isInChannelOf, PARTY_HINT, partyOption } from '../../src/options/parties.js';
import { isAccepted, readField, refuse, refuseField } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { Context } from '../../src/toolkit/context.js';
import { flag, forGm, freeText, required, secret, text } from '../../src/toolkit/options.js';
import { leapDayNote } from '../../src/views/time/reminders.js';
import { announceReminder } from './tell.js';

const INTERVAL_WORDS: Readonly<Record<string, string>> = {
  daily: 'day',
  weekly: 'week',
  monthly: 'month',
  yearly: 'year',
  annually: 'year',
};

const WAYS_TO_REPEAT = 'Give a length such as 2 weeks, or full moon, a weekday, a holiday or 1st.';

/** Reads a length between repeats. "month" and "monthly" both mean every 1 month. */
function parseInterval(calendar: Calendar, typed: string): Duration {
  const word = foldNumbers(typed).replace(/^(every|each) /, '');
  return parseLength(
    calendar,
    /^[a-z]+$/.test(word) ? `1 ${Object.hasOwn(INTERVAL_WORDS, word) ? INTERVAL_WORDS[word] : word}` : word,
  );
}

/** Parses how a reminder repeats: after a length of time, or on a named day such as each full moon. */
function parseRepeat(calendar: Calendar, typed: string): Pick<NamedDay, 'every' | 'next'> & { isNamedDay: boolean } {
  if (!isAccepted(() => parseInterval(calendar, typed))) {
    const namedDay = findRepeatingDay(calendar, typed);
    if (namedDay) {
      const next = namedDay.nextRepeat ?? namedDay.next;
      return { every: namedDay.every, next: (after) => next(after) ?? refuseNeverOccurs(typed), isNamedDay: true };
    }
    const isDay = (day: string): boolean =>
      findRepeatingDay(calendar, day) !== undefined || suggest(day, calendar.definition.week?.names ?? []).length > 0;
    const days = typed.split(/\band\b|[,&+/]/i).filter((day) => day.trim());
    if (days.length > 1 && days.every((day) => isDay(day.trim()))) {
      refuse('A reminder repeats on one day. Set one reminder for each day.');
    }
    const hint = namedDayHint(calendar, typed) ?? WAYS_TO_REPEAT;
    if (!/\d/.test(typed)) refuse(`${quoted(typed)} is not a way to repeat. ${hint}`);
  }
  const every = parseInterval(calendar, typed);
  return { every, next: (after) => addDuration(calendar, after, every), isNamedDay: false };
}

function parseFirstReminderDay(calendar: Calendar, today: Day, typed: { on?: string; in?: string }): Day | undefined {
  const wait = readField('in', typed.in, (length) => parseLength(calendar, length));
  const day = readField('on', typed.on, (date) => parseFutureDay(calendar, date, today));
  if (day !== undefined && day <= today) {
    refuseField('on', `must be after today, ${formatDate(calendar, today)}.${missingEraHint(calendar, today)}`);
  }
  return wait ? addDuration(calendar, today, wait) : day;
}

/** A reminder first fires on its start date, or one repeat from today. A named day waits for its next turn. */
function scheduleOf(
  calendar: Calendar,
  today: Day,
  typed: { on?: string; in?: string; every?: string },
): Pick<Reminder, 'first' | 'every'> {
  const repeat = readField('every', typed.every, (words) => parseRepeat(calendar, words));
  const start = parseFirstReminderDay(calendar, today, typed);
  const every = repeat?.every ?? null;
  if (start !== undefined && !repeat?.isNamedDay) return { first: start, every };
  const first = repeat?.next(start === undefined ? today : start - 1);
  return { first: first ?? refuse('When? Give on: with a date, in: with a length of time, or every:.'), every };
}

/** Asks first if a public reminder is typed where the rest of the table cannot see it. */
function confirmIfTypedInPrivate(context: Context, campaign: Campaign): void {
  const { caller } = context;
  if (!caller.frontEnd.hasChannels || (isInChannelOf(campaign, caller) && !caller.isInPrivateThread)) return;
  const otherwise = isGm(campaign, caller.user) ? ' To keep it for the GMs, add secret:true.' : '';
  context.confirm({
    title: 'Set it for everyone to see?',
    text: `A reminder is not private. The whole campaign will be able to read it.${otherwise}`,
    label: 'Set it',
  });
}

export const add: Command = defineCommand({
  name: 'remind add',
  description: 'Be reminded of something when the clock reaches it',
  access: 'member',
  example: 'text:Pay the henchmen every:1 month',
  options: {
    text: required(freeText('What to be reminded of')),
    on: futureDayOption('The date, or full moon, a holiday, a weekday, tomorrow or 1st'),
    in: text('Or how long from today, such as 3 weeks'),
    every: repeatOption('How often it repeats, such as 1 month, full moon, a weekday or 1st'),
    party: partyOption(PARTY_HINT),
    character: characterOption("Or a character, whose party's clock it follows"),
    secret: secret(forGm(flag('Only GMs see it (default: true in a DM)'))),
    stop: forGm(flag('The clock stops on the day')),
  },
  change: (args, campaign, context) => {
    const { calendar } = campaign;
    const { caller } = context;
    if (args.on !== undefined && args.in !== undefined) refuse('Give on: or in:, not both.');
    if (args.party !== undefined && args.character !== undefined)
      refuse("Give party: or character:, not both. It follows the character's party.");
    const character = args.character === undefined ? undefined : findCharacter(campaign, caller.user, args.character);
    const { id, today } = character ? clockOf(campaign, character.party) : chosenClock(campaign, caller, args.party);

    const where = character ? { party: MAIN_CLOCK, character: character.id } : { party: id, character: null };
    const how = {
      secret: args.secret ?? (caller.server === null && isGm(campaign, caller.user)),
      stops: args.stop === true,
    };
    const [change, reminder] = addReminder(campaign, {
      text: args.text,
      by: caller.user,
      ...scheduleOf(calendar, today, args),
      ...where,
      ...how,
    });
    if (args.secret === undefined && !isSecretReminder(campaign, reminder)) confirmIfTypedInPrivate(context, campaign);
    const note = leapDayNote(calendar, reminder);
    return announceReminder(context, campaign, change, 'A reminder is set', reminder, note);
  },
});
