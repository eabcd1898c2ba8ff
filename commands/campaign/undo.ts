import { z } from 'zod';
import { takeBackMessages } from '../../src/announce/take-back.js';
import type { Campaign } from '../../src/campaign/campaign.js';
import type { UserId } from '../../src/campaign/character.js';
import type { TakeBackPlan } from '../../src/campaign/log/log.js';
import type { Obstacle } from '../../src/campaign/log/obstacles.js';
import { takeBack } from '../../src/campaign/log/take-back.js';
import { restoreCampaignForUndo } from '../../src/campaign/restore.js';
import { sealOfSheet, type TableView, tableView } from '../../src/campaign/table-view.js';
import { ALL_CLOCKS, clocksOf, MAIN_CLOCK } from '../../src/campaign/time/clocks.js';
import { type ClockSetBack, setClocksBack } from '../../src/campaign/time/set-back.js';
import { isAccepted, pluralise, RefusalWithControls, refuse, shortNameList } from '../../src/common/index.js';
import { type Block, notes, type PublicReply, type ReplyButton } from '../../src/reply.js';
import { type Button, buttonKind, defineButton, refuseStaleButton } from '../../src/toolkit/button.js';
import { type Command, defineCommand } from '../../src/toolkit/command.js';
import type { AnswerWithWrite, Context } from '../../src/toolkit/context.js';
import { integer, secret } from '../../src/toolkit/options.js';
import { type Message, toAllGms, toTable, toUsers } from '../../src/toolkit/outcome.js';
import { campaignJson } from '../../src/views/campaign.js';
import { describeAction } from '../../src/views/log/actions.js';
import { describeObstacle, questionOfTakeBack } from '../../src/views/log/take-back.js';
import { publicReply, secretReply } from '../../src/views/replies.js';

const SET_BACK_BUTTON = buttonKind('setback', { clock: z.string(), from: z.coerce.number(), days: z.coerce.number() });

const setBackButton: Button = defineButton(SET_BACK_BUTTON, 'gm', ({ clock, from, days }, campaign, context) => {
  const found = clocksOf(campaign).find(({ id }) => id === (clock === ALL_CLOCKS ? MAIN_CLOCK : clock));
  if (found?.today !== from) refuseStaleButton('the clock has moved since');
  return context.run('time back', { by: `${days}d`, party: clock === ALL_CLOCKS ? ALL_CLOCKS : found.name });
});

function offerToSetClockBack(
  context: Context,
  campaign: Campaign,
  { target, clocks: [move] }: TakeBackPlan,
): ReplyButton | undefined {
  const clock = clocksOf(campaign).find(({ id }) => id === move?.id);
  if (!move || !clock || move.to < move.from) return undefined;
  const days = move.to - move.from;
  const party = target.action.type === 'advanceAll' && clock.id === MAIN_CLOCK ? ALL_CLOCKS : undefined;
  const goingBack = (party ? clocksOf(campaign) : [clock]).map((each) => ({ ...each, to: each.today - days }));
  const wouldWork = (each: ClockSetBack): boolean =>
    isAccepted(() => setClocksBack(campaign, [each], (character) => context.historyOf(campaign, character)));
  if (!goingBack.every(wouldWork)) return undefined;
  const state = { clock: party ?? clock.id, from: clock.today, days };
  return {
    ...SET_BACK_BUTTON.button(campaign, state, `Set the clock back ${pluralise(days, 'day')}`),
    command: `/time back by:${days}d party:${party ?? clock.name}`,
  };
}

function refuseBlockedTakeBack(context: Context, campaign: Campaign, plan: TakeBackPlan, obstacle: Obstacle): never {
  const button = offerToSetClockBack(context, campaign, plan);
  const message = describeObstacle(campaign, plan.target, obstacle, button !== undefined);
  throw new RefusalWithControls(message, { buttons: button && [button] });
}

function takeBackChange(context: Context, before: Campaign, number: number): AnswerWithWrite {
  const change = takeBack(before, context.archiveOf(before), number);
  if (change.type === 'obstacle') refuseBlockedTakeBack(context, before, change.plan, change.obstacle);
  const { campaign, plan } = change;
  const [obstacle] = restoreCampaignForUndo(before, campaign, plan.target.action, context.directory).obstacles;
  if (obstacle) refuse(`Change ${number} cannot be fully taken back. ${obstacle}`);

  const question = questionOfTakeBack(before, change, (user) => context.nameOf(before, user));
  context.confirm({ ...question, label: 'Take it back', subject: number, stakes: question.text });
  return {
    write: change,
    messages: takeBackMessages(context, before, change),
    result: { ...campaignJson(tableView(campaign)), undone: describeAction(before.calendar, plan.target.action) },
  };
}

const MAX_CHANGE_NUMBER = 2 ** 31 - 1;

function describeUndo(user: UserId, undone: string, obstacles: readonly string[]): { title: string; body: Block[] } {
  const sameDice = { note: 'If you do it again, the dice will come out the same.' };
  if (obstacles.length === 0) return { title: 'Undone', body: [[{ user }, ` took back ${undone}.`], sameDice] };
  const next = { note: 'The next undo takes back the change before it.' };
  return { title: 'Partly undone', body: [[{ user }, ` could take back only part of ${undone}.`], ...obstacles, next] };
}

/** If the undo changes who the GMs are, each of them, old or new, gets a DM as well. */
function publicUndoMessages(user: UserId, before: Campaign, table: TableView, reply: PublicReply): Message[] {
  const gmsChanged = before.gms.join() !== table.gms.join();
  const others = [...new Set([...before.gms, ...table.gms])].filter((gm) => gm !== user);
  return [toTable(table, reply), toUsers(gmsChanged ? others : [], reply)];
}

/** Says so if an undo brings back an earlier seal, since a player may have written down the newer seal. */
function noteOnSeals(before: Campaign, { sheets }: TableView): Block[] {
  const seals = new Map(tableView(before).sheets.map((sheet) => [sheet.id, sealOfSheet(sheet)]));
  const resealed = sheets.filter(
    (sheet) => sealOfSheet(sheet) && (seals.get(sheet.id) ?? sealOfSheet(sheet)) !== sealOfSheet(sheet),
  );
  return notes(resealed.length > 0 && `The earlier seal applies again for ${shortNameList(resealed)}.`);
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
  change: ({ change }, before, context) => {
    if (change !== undefined) return takeBackChange(context, before, change);
    const { user } = context.caller;
    const undoable = context.lastChange(before) ?? refuse('There is nothing to undo.');
    const undone = describeAction(before.calendar, undoable.action);
    if (undoable.actor !== user) {
      const text = `The last change was ${undone}, and it was not yours.`;
      context.confirm({ title: "Undo someone else's change?", text, label: 'Undo it', subject: undoable.id });
    }
    const { action, restored: earlier } = undoable;
    const { campaign: restored, obstacles } = restoreCampaignForUndo(before, earlier, action, context.directory);
    const [rewound, another] = restored.parties.filter(({ id, today }) =>
      before.parties.some((old) => old.id === id && old.today !== today),
    );
    const isOfOneParty = rewound && !another && restored.today === before.today;
    const table = tableView(restored, isOfOneParty ? rewound.id : MAIN_CLOCK);
    const { title, body } = describeUndo(user, undone, obstacles);
    body.push(...noteOnSeals(before, table));
    return {
      write: { type: 'undo', undoable: { ...undoable, restored } },
      messages: undoable.secret
        ? toAllGms(context, restored, secretReply(table, title, body))
        : publicUndoMessages(user, before, table, publicReply(table, title, body)),
      result: { ...campaignJson(table), undone },
    };
  },
});
