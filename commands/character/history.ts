import { about, diceIn } from '../../src/app/announce.js';
import { type Command, defineCommand } from '../../src/app/define.js';
import { characterOption } from '../../src/app/game-options.js';
import { required } from '../../src/app/options.js';
import { toCaller } from '../../src/app/outcome.js';
import { type Entry, isGm, isShown } from '../../src/campaign/campaign.js';
import { sheetOf } from '../../src/campaign/character.js';
import { findCharacter } from '../../src/campaign/roster.js';
import { type HistoryRecord, historyOf } from '../../src/store/history.js';
import { historyBlocks, historyReply, secretReply } from '../../src/views/entries.js';
import { sheetJson } from '../../src/views/sheet.js';

function keeping(records: readonly HistoryRecord[], keep: (entry: Entry) => boolean): HistoryRecord[] {
  return records
    .map(({ actor, entries }) => ({ actor, entries: entries.filter(keep) }))
    .filter(({ entries }) => entries.length > 0);
}

export const history: Command = defineCommand({
  name: 'character history',
  description: "Show every die and every change in a character's life, and who made it",
  access: 'table',
  example: 'character:Aldric',
  options: { character: required(characterOption('The character')) },
  run: (args, context) => {
    const { db, caller } = context;
    const campaign = context.campaign();
    const character = findCharacter(campaign, caller.user, args.character);
    const sheet = sheetOf(character);
    const records = historyOf(db, campaign.id, character.id);
    const shown = keeping(records, (entry) => isShown(entry, character.hidden));
    const secrets = isGm(campaign, caller.user) ? keeping(records, (entry) => !isShown(entry, character.hidden)) : [];
    const forGms = secretReply(
      campaign,
      `The secret history of ${sheet.name}`,
      historyBlocks(campaign.calendar, secrets),
    );
    return {
      messages: [
        about(character, historyReply(campaign, sheet, shown)),
        ...(secrets.length > 0 ? [toCaller(forGms)] : []),
      ],
      result: sheetJson(campaign, sheet),
      dice: diceIn(shown.flatMap(({ entries }) => entries)),
    };
  },
});
