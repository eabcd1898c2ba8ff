import { addDuration, type Duration } from '../../src/calendar/arithmetic.js';
import type { Calendar, Day } from '../../src/calendar/calendar.js';
import { bareYearHint, formatDate } from '../../src/calendar/format.js';
import { parseComingDate } from '../../src/calendar/parse-date.js';
import { clockOf, MAIN } from '../../src/campaign/clocks.js';
import { findCharacter } from '../../src/campaign/find-characters.js';
import { addReminder } from '../../src/campaign/reminders.js';
import { foldNumbers } from '../../src/input/normalise.js';
import { characterOption } from '../../src/options/characters.js';
import { dateOption, parseLength } from '../../src/options/dates.js';
import { ensureHasJoined } from '../../src/options/joining.js';
import { clockMeant, partyOption, WHICH_PARTY } from '../../src/options/parties.js';
import { readField, refuse, refuseField } from '../../src/refusal.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { flag, forGm, freeText, required, secret, text } from '../../src/toolkit/options.js';
import { announceReminder } from './tell.js';

const ADVERBS: Readonly<Record<string, string>> = {
  daily: 'day',
  weekly: 'week',
  monthly: 'month',
  yearly: 'year',
  annually: 'year',
};

/** Reads how often a reminder repeats. "month" and "monthly" both mean every 1 month. */
function parseRepeat(calendar: Calendar, typed: string): Duration {
  const word = foldNumbers(typed).replace(/^(every|each) /, '');
  return parseLength(
    calendar,
    /^[a-z]+$/.test(word) ? `1 ${Object.hasOwn(ADVERBS, word) ? ADVERBS[word] : word}` : word,
  );
}

/** The day given by `on`, or else so long from today as `in` says, or else one repeat from today. */
function firstDayOf(calendar: Calendar, today: Day, typed: { on?: string; in?: string }, every: Duration | null): Day {
  const wait = readField('in', typed.in, (length) => parseLength(calendar, length)) ?? every;
  const day = readField('on', typed.on, (date) => parseComingDate(calendar, date, today));
  if (day === undefined) {
    if (!wait) refuse('When? Give on: with a date, in: with a length of time, or every:.');
    return addDuration(calendar, today, wait);
  }
  if (day <= today)
    refuseField('on', `must be after today, ${formatDate(calendar, today)}.${bareYearHint(calendar, today)}`);
  return day;
}

export const add: Command = defineCommand({
  name: 'remind add',
  description: 'Be reminded of something when the clock reaches it',
  access: 'member',
  example: 'text:Pay the henchmen every:1 month',
  options: {
    text: required(freeText('What to be reminded of')),
    on: dateOption('The date; with no year, its next coming'),
    in: text('Or how long from today, such as 3 weeks'),
    every: text('How often it repeats, such as 1 month'),
    party: partyOption(WHICH_PARTY),
    character: characterOption("Or a character, whose party's clock it follows"),
    secret: secret(forGm(flag('Only GMs see it'))),
    stop: forGm(flag('The clock stops on the day')),
  },
  run: (args, context) =>
    context.change((campaign) => {
      const { calendar } = campaign;
      const { caller } = context;
      ensureHasJoined(campaign, caller);
      if (args.on !== undefined && args.in !== undefined) refuse('Give on: or in:, not both.');
      if (args.party !== undefined && args.character !== undefined)
        refuse("Give party: or character:, not both. It follows the character's party.");
      const character = args.character === undefined ? undefined : findCharacter(campaign, caller.user, args.character);
      const { id, today } = character ? clockOf(campaign, character.party) : clockMeant(campaign, caller, args.party);

      const every = readField('every', args.every, (typed) => parseRepeat(calendar, typed)) ?? null;
      const first = firstDayOf(calendar, today, args, every);
      const where = character ? { party: MAIN, character: character.id } : { party: id, character: null };
      const how = { secret: args.secret === true, stops: args.stop === true };
      const [change, reminder] = addReminder(campaign, {
        text: args.text,
        by: caller.user,
        first,
        every,
        ...where,
        ...how,
      });
      return announceReminder(context, campaign, change, 'A reminder is set', reminder);
    }),
});
