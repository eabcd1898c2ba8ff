import { randomBytes } from 'node:crypto';
import { type Command, defineCommand } from '../../src/app/command.js';
import { calendarOption, dateOption, rulesOption } from '../../src/app/game-options.js';
import { file, freeText, required, secret } from '../../src/app/options.js';
import { toTable } from '../../src/app/outcome.js';
import { readUpload } from '../../src/app/upload.js';
import { CALENDARS } from '../../src/calendar/built-in.js';
import { importCalendar } from '../../src/calendar/import/index.js';
import { parseDate } from '../../src/calendar/parse-date.js';
import { refuse } from '../../src/refusal.js';
import { BLANK, code, notes } from '../../src/reply.js';
import { RULESETS } from '../../src/rules/rulesets/index.js';
import { calendarBlocks, campaignJson, campaignReply } from '../../src/views/campaign.js';

export const start: Command = defineCommand({
  name: 'campaign start',
  description: 'Start a campaign in this channel, with you as its GM',
  access: 'member',
  example: 'name:Saltmarsh rules:myworld date:1 March 1650',
  options: {
    name: required(freeText("The campaign's name")),
    rules: required(rulesOption('How old age takes a character')),
    date: dateOption("Today in the game, such as 1 March 1650 (default: the file's date)", false),
    calendar: calendarOption('A built-in calendar (default: Gregorian)'),
    // An export may hold the GM's secret notes.
    file: secret(file('A calendar exported from Fantasy-Calendar or Simple Calendar')),
  },
  run: async (args, context) => {
    await context.directory.findHome();
    if (args.file && args.calendar) refuse('Give calendar: or file:, not both. The file is a calendar of its own.');
    const imported = args.file && importCalendar(await readUpload(args.file));
    const calendar = imported?.calendar ?? CALENDARS[args.calendar ?? 'gregorian'];
    const today = args.date === undefined ? imported?.today : parseDate(calendar, args.date);
    if (today === undefined && imported) refuse("The file's current date is not a day of its own calendar. Add date:.");
    if (today === undefined) refuse("A campaign needs today's date. Add date:, or a calendar export as file:.");

    const empty = {
      key: randomBytes(32).toString('hex'),
      locked: false,
      struck: [],
      retired: [],
      characters: [],
      parties: [],
      reminders: [],
      running: {},
      bound: {},
    };
    const campaign = { ...empty, name: args.name, today, calendar, ruleset: RULESETS[args.rules] };
    const more = [
      ...(imported ? [...calendarBlocks(calendar, imported.format), ...notes(...imported.notes)] : []),
      BLANK,
      ['Next: ', code('/character add'), ' for each character, then ', code('/time advance'), ' as time passes.'],
    ];
    return context.create({ campaign, history: [] }, (table) => ({
      messages: [toTable(table, campaignReply(table, `${table.name} begins`, more))],
      result: campaignJson(table),
    }));
  },
});
