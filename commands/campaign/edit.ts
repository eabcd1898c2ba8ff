import { updatedCalendar } from '../../src/calendar/newer-export.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import { settingsChange } from '../../src/campaign/change.js';
import { tableView } from '../../src/campaign/table-view.js';
import { settingsWithTogether } from '../../src/campaign/time/advance.js';
import { refuse, shortNameList } from '../../src/common/index.js';
import { type Block, notes } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { channel, file, flag, freeText, secret } from '../../src/toolkit/options.js';
import { toTable } from '../../src/toolkit/outcome.js';
import { calendarBlocks, campaignJson, campaignReply } from '../../src/views/campaign.js';
import { readCalendarFile } from './calendar-file.js';

function titleOfEdit(
  before: Campaign,
  { name, locked, together }: Campaign,
  given: Partial<Record<'name' | 'channel' | 'file' | 'together', unknown>>,
): string {
  if (given.name) return `${before.name} is now ${name}`;
  if (given.channel) return `${name} has moved`;
  if (given.file) return `${name} has a newer calendar`;
  if (given.together !== undefined)
    return together ? `${name} now has one date for the world` : 'Each party keeps its own date';
  return `${name} is ${locked ? 'locked' : 'unlocked'}`;
}

function notesOnSharingOneDate(before: Campaign, after: Campaign): Block[] {
  if (before.together || !after.together) return [];
  const stopped = before.parties.filter(({ id }) => before.running[id]);
  const behind = after.parties.filter(({ today }) => today < after.today);
  return notes(
    stopped.length > 0 &&
      `These no longer run by themselves, since they follow the main clock: ${shortNameList(stopped)}.`,
    behind.length > 0 && `These catch up when the main clock next moves: ${shortNameList(behind)}.`,
  );
}

export const edit: Command = defineCommand({
  name: 'campaign edit',
  description: "Change the campaign's name, channel, calendar file or other settings",
  access: 'gm',
  example: 'name:Return to Saltmarsh',
  options: {
    name: freeText('The new name'),
    channel: channel('The new channel'),
    locked: flag('Only GMs may use magic or edit scores'),
    file: secret(file('A newer export of the same calendar, for its names, eras, weekdays, moons and holidays')),
    together: flag("The main clock is the world's date, and brings along each party that is behind it"),
  },
  run: async (args, { campaign: load, change, directory }) => {
    const { calendar: old } = await load();
    const imported = args.file && (await readCalendarFile(args.file, old.name));
    return change((before) => {
      if ((args.name ?? args.channel ?? args.locked ?? args.file ?? args.together) === undefined)
        refuse('Give a new name:, channel:, locked:, together: or file:.');
      const calendar = imported ? updatedCalendar(before.calendar, imported.calendar, before.today) : before.calendar;
      const { name = before.name, locked = before.locked, together = before.together } = args;
      const place = args.channel ? directory.claimChannel(before, args.channel) : {};
      const campaign = { ...before, name, locked, calendar, ...place, ...settingsWithTogether(before, together) };
      const table = tableView(campaign);
      const reply = campaignReply(table, titleOfEdit(before, campaign, args), [
        ...(imported ? [...calendarBlocks(table, imported.format), ...notes(...imported.notes)] : []),
        ...notesOnSharingOneDate(before, campaign),
      ]);
      const tablesToTell = table.channel === before.channel ? [table] : [tableView(before), table];
      return {
        write: settingsChange(campaign, { type: 'settings' }),
        messages: tablesToTell.map((each) => toTable(each, reply)),
        result: campaignJson(table),
      };
    });
  },
});
