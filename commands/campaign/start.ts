import { PANEL_BUTTON, START_BUTTON } from '../../src/announce/panel.js';
import { CALENDARS } from '../../src/calendar/built-in.js';
import type { ImportedCalendar } from '../../src/calendar/import/index.js';
import { parseFirstDay } from '../../src/calendar/partial-dates.js';
import { emptyCampaign, type NewCampaign } from '../../src/campaign/campaign.js';
import { compact, refuse } from '../../src/common/index.js';
import { type Form, fileField, type MenuOption, menuField, requiredField, textField } from '../../src/form.js';
import { calendarOption, dateOption } from '../../src/options/dates.js';
import { rulesOption } from '../../src/options/rules.js';
import { BLANK, type Block, notes, withBackticksAsCode, withButtons } from '../../src/reply.js';
import { builtInRuleset } from '../../src/rules/rulesets/index.js';
import type { Button } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { file, freeText, required, secret } from '../../src/toolkit/options.js';
import { toTable } from '../../src/toolkit/outcome.js';
import { calendarBlocks, campaignJson, campaignReply } from '../../src/views/campaign.js';
import { readCalendarFile } from './calendar-file.js';
import { whyCannotPost } from './cannot-post.js';

function startForm(): Form {
  const choicesOf = (option: string): readonly MenuOption[] => start.options[option]?.choices ?? [];
  return {
    title: 'Start a campaign',
    fields: [
      requiredField(textField('name', 'Name')),
      requiredField(menuField('rules', 'The rules for ages and for dying of old age', choicesOf('rules'))),
      textField('date', 'Today in the game', 'Such as 1 March 1650. Needed, unless you attach a calendar file.'),
      menuField('calendar', 'Calendar', choicesOf('calendar'), 'Gregorian, unless you choose another'),
      fileField('file', 'Or a calendar of your own', 'The JSON export from your calendar program'),
    ],
  };
}

/** This does not use `defineForm`, because there is no campaign to load yet. */
const startButton: Button = {
  name: START_BUTTON.name,
  access: 'member',
  press: async (_parts, context, values) => {
    if (values) return context.run('campaign start', values);
    await context.directory.locationForNewCampaign();
    return { messages: [], form: startForm() };
  },
};

const NEXT_STEPS_HINT = withBackticksAsCode(
  'Next, use `/character add` for each character, or `/roster import` for a spreadsheet of them. Then use `/time advance` as time passes.',
);

function describeCalendarImport(
  campaign: NewCampaign,
  imported: ImportedCalendar | undefined,
  hasDate: boolean,
): Block[] {
  if (!imported) return [];
  const startsAtNewYear = imported.hasOnlyYear && !hasDate;
  return [
    ...calendarBlocks(campaign, imported.format),
    ...notes(
      ...imported.notes,
      startsAtNewYear &&
        'The file has no current day, so the campaign starts on the first day of its year. To start on another, give date:.',
    ),
  ];
}

export const start: Command = defineCommand({
  name: 'campaign start',
  description: 'Start a campaign in this channel, with you as its GM',
  access: 'member',
  needsChannel: true,
  buttons: [startButton],
  example: 'name:Saltmarsh rules:myworld date:1 March 1650',
  options: {
    name: required(freeText("The campaign's name")),
    rules: required(rulesOption('The rules for ages and for dying of old age')),
    date: dateOption('Today in the game, such as 1 March 1650. Needed, unless you attach a calendar file', false),
    calendar: calendarOption('A built-in calendar (default: Gregorian)'),
    // A calendar file may hold the GM's secret notes, so the table must not see it attached.
    file: secret(file("A calendar program's JSON export, such as Fantasy-Calendar's or Calendarium's")),
  },
  run: async (args, context) => {
    await context.directory.locationForNewCampaign();
    if (args.file && args.calendar) refuse('Give calendar: or file:, not both. The file is a calendar of its own.');
    const imported = args.file && (await readCalendarFile(args.file, args.name));
    const calendar = imported?.calendar ?? CALENDARS[args.calendar ?? 'gregorian'];
    const today = args.date === undefined ? imported?.today : parseFirstDay(calendar, args.date);
    if (today === undefined && imported)
      refuse('The file has no current date, or one that is not a day of its own calendar. Add date:.');
    if (today === undefined) refuse("A campaign needs today's date. Add date:, or a calendar export as file:.");

    const campaign = emptyCampaign({ name: args.name, today, calendar, ruleset: builtInRuleset(args.rules) });
    const more = [
      ...describeCalendarImport(campaign, imported, args.date !== undefined),
      BLANK,
      NEXT_STEPS_HINT,
      ...notes(
        context.caller.frontEnd.hasButtons &&
          'Or post the panel, which is a pinned message with the date and with buttons for all of that.',
      ),
    ];
    return context.create({ campaign, history: [] }, (table) => {
      const body = compact([...more, whyCannotPost(context, table.channel)]);
      const reply = campaignReply(table, `${table.name} begins`, body);
      const button = PANEL_BUTTON.button(table, {}, 'Post the panel (GM)', 'primary');
      return { messages: [toTable(table, withButtons(reply, button))], result: campaignJson(table) };
    });
  },
});
