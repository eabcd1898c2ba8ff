import type { Campaign } from '../../src/campaign/campaign.js';
import type { UserId } from '../../src/campaign/character.js';
import { MAIN_CLOCK } from '../../src/campaign/clocks.js';
import { restoreCampaignForUndo } from '../../src/campaign/restore.js';
import { sealOn, type TableView, tableView } from '../../src/campaign/table-view.js';
import { someNames } from '../../src/format.js';
import { refuse } from '../../src/refusal.js';
import { type Block, notes, type PublicReply } from '../../src/reply.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import { integer, secret } from '../../src/toolkit/options.js';
import { type Message, toAllGms, toTable, toUsers } from '../../src/toolkit/outcome.js';
import { describeAction } from '../../src/views/actions.js';
import { campaignJson } from '../../src/views/campaign.js';
import { publicReply, secretReply } from '../../src/views/frames.js';
import { setBackButton, takeBackChange } from './take-back.js';

const MAX_CHANGE_NUMBER = 2 ** 31 - 1;

function describeUndo(user: UserId, undone: string, obstacles: readonly string[]): { title: string; body: Block[] } {
  if (obstacles.length === 0) {
    return {
      title: 'Undone',
      body: [[{ user }, ` took back ${undone}.`], { note: 'Doing it again gives the same dice.' }],
    };
  }
  const next = { note: 'The next undo takes back the change before it.' };
  return { title: 'Passed over', body: [[{ user }, ` could not wholly take back ${undone}.`], ...obstacles, next] };
}

/** If the undo changes who the GMs are, each of them, old or new, gets a DM as well. */
function toTableAndChangedGms(user: UserId, before: Campaign, table: TableView, reply: PublicReply): Message[] {
  const gmsChanged = before.gms.join() !== table.gms.join();
  const others = [...new Set([...before.gms, ...table.gms])].filter((gm) => gm !== user);
  return [toTable(table, reply), toUsers(gmsChanged ? others : [], reply)];
}

/** Says when an undo brings back an earlier seal, since a player may have written down the one that it replaces. */
function noteOnSeals(before: Campaign, { sheets }: TableView): Block[] {
  const seals = new Map(tableView(before).sheets.map((sheet) => [sheet.id, sealOn(sheet)]));
  const resealed = sheets.filter((sheet) => sealOn(sheet) && (seals.get(sheet.id) ?? sealOn(sheet)) !== sealOn(sheet));
  return notes(resealed.length > 0 && `The earlier seal stands again for ${someNames(resealed)}.`);
}

export const undo: Command = defineCommand({
  name: 'campaign undo',
  description: 'Take back the last change, or an older one by its number',
  access: 'gm',
  options: {
    change: secret(
      integer('The number of a change in /campaign log, to take back just that one', 1, MAX_CHANGE_NUMBER),
    ),
  },
  buttons: [setBackButton],
  run: ({ change }, context) =>
    context.change((before) => {
      if (change !== undefined) return takeBackChange(context, before, change);
      const { user } = context.caller;
      const undoable = context.lastChange(before) ?? refuse('There is nothing to undo.');
      const undone = describeAction(before.calendar, undoable.action);
      if (undoable.actor !== user) {
        const text = `The last change was ${undone}, and it was not yours.`;
        context.confirm({ title: "Undo someone else's change?", text, label: 'Undo it', subject: undoable.id });
      }
      const { campaign: restored, obstacles } = restoreCampaignForUndo(
        before,
        undoable.restored,
        undoable.action,
        context.directory,
      );
      const [wound, another] = restored.parties.filter(({ id, today }) =>
        before.parties.some((old) => old.id === id && old.today !== today),
      );
      const isOfOneParty = wound && !another && restored.today === before.today;
      const table = tableView(restored, isOfOneParty ? wound.id : MAIN_CLOCK);
      const { title, body } = describeUndo(user, undone, obstacles);
      body.push(...noteOnSeals(before, table));
      return {
        write: { type: 'undo', undoable: { ...undoable, restored } },
        messages: undoable.secret
          ? toAllGms(context, restored, secretReply(table, title, body))
          : toTableAndChangedGms(user, before, table, publicReply(table, title, body)),
        result: { ...campaignJson(table), undone },
      };
    }),
});
