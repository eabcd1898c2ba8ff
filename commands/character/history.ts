import { isGm } from '../../src/campaign/campaign.js';
import { findCharacter } from '../../src/campaign/characters/find.js';
import { disclosesFate, isPublic, isSecretFact, isSecretFate } from '../../src/campaign/event-types.js';
import { type HistoryRecord, type LifeEvent, type PublicEvent, rollStepsOf } from '../../src/campaign/events.js';
import { isFateHiddenFromGm } from '../../src/campaign/permissions.js';
import { isVisible, sheetOf, tableView } from '../../src/campaign/table-view.js';
import { compact } from '../../src/common/index.js';
import { ONE_CHARACTER } from '../../src/options/characters.js';
import { diceInSteps } from '../../src/rules/roll-steps.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { toCaller, toThisChannel } from '../../src/toolkit/outcome.js';
import { sheetJson } from '../../src/views/characters/sheet.js';
import { historyReply, secretHistoryReply } from '../../src/views/news/history.js';

function filterRecords<Event extends LifeEvent>(
  records: readonly HistoryRecord[],
  eventsToKeep: (record: HistoryRecord) => Event[],
): HistoryRecord<Event>[] {
  return records
    .map((record) => ({ ...record, events: eventsToKeep(record) }))
    .filter(({ events }) => events.length > 0);
}

function publicPart({ events, undone }: HistoryRecord): PublicEvent[] {
  return events.filter(isPublic).filter((event) => !(undone && disclosesFate(event)));
}

function secretPart({ events, undone }: HistoryRecord): LifeEvent[] {
  return events.filter((event) => !isPublic(event) || (undone && disclosesFate(event)));
}

export const history: Command = defineCommand({
  name: 'character history',
  description: "Show every die and every change in a character's life, and who made it",
  access: 'member',
  example: 'character:Aldric',
  options: { character: ONE_CHARACTER },
  show: (args, campaign, context) => {
    const { user } = context.caller;
    const character = findCharacter(campaign, user, args.character);
    const sheet = sheetOf(character);
    const isFateHidden = isFateHiddenFromGm(campaign, user, character);
    const records = filterRecords(context.historyOf(campaign, character), ({ events }) =>
      events.filter((event) => !(isFateHidden && isSecretFate(event))),
    );
    const shown = filterRecords(records, publicPart);
    const secrets = sheet.hidden ? records : filterRecords(records, secretPart);
    const active = (sheet.hidden ? records : shown).flatMap(({ undone, events }) => (undone ? [] : events));
    return {
      messages: compact([
        isVisible(sheet) && toThisChannel(historyReply(tableView(campaign), sheet, shown)),
        isGm(campaign, user) && secrets.length > 0 && toCaller(secretHistoryReply(campaign, sheet, secrets)),
      ]),
      result: sheetJson(campaign, sheet, user),
      dice: diceInSteps(active.filter((event) => !isSecretFact(event)).flatMap(rollStepsOf)),
    };
  },
});
